"""Ships that Voidhelm keeps itself, in game systems that have none."""

from playwright.sync_api import expect

from tests.bridge.sheets.shapes import DARK_HERESY, SMUGGLER_SKILLS, VEHRKA, uuid_of
from tests.browser.sheets.steps import add_loss, open_from_fleet, shows, skills_of, until_stored


def test_a_black_crusade_ship_sails_with_a_picked_officer_and_a_typed_one(lay_table):
    table = lay_table(world=DARK_HERESY.world(), seed="seed-150")
    gm, player = table.join_paired(), table.join("Player")
    open_from_fleet(gm, "New ship")
    shows(gm, {"officers.0.role": "navigator"} | skills_of(0, {"navigation_warp": 55, "psyniscience": 60}))
    gm.fill({"ship.name": "Unkept Oath", "ship.hull": 30, "officers.1.sheet": uuid_of("Champion")})
    shows(gm, skills_of(1, {"command": 55}))
    gm.fill({"officers.1.role": "captain", "officers.2.name": "Heretek", "officers.2.skills.tech_use": 48})
    gm.fill({"officers.2.corruption": 10})
    gm.submit()

    open_from_fleet(player, "Navigate")
    shows(player, {"ship.hull": 30, "officers.1.sheet": uuid_of("Champion"), "officers.1.role": "captain"})
    shows(player, skills_of(1, {"command": 55}) | skills_of(2, {"tech_use": 48}))
    player.submit({"route.base_days": 20, "orders.ritual": "psyniscience"})
    until_stored(table, "Navigator", {"corruption": 4})

    for track, amount in (("hull", 6), ("wounds@1", 3), ("corruption@2", 5)):
        add_loss(gm, track, amount)
    until_stored(table, "Champion", {"wounds.value": 3})
    open_from_fleet(gm, "Sheet")
    shows(gm, {"ship.hull": 24, "ship.hull_max": 30, "officers.2.corruption": 15})

    gm.submit({"ship.hull": 28})
    add_loss(gm, "hull", 1)
    expect(player.chat).to_contain_text("Hull 28 → 27")


def test_a_star_wars_ship_is_kept_and_its_pilot_spends_points_from_their_sheet(lay_table):
    table = lay_table(world=VEHRKA.world(), seed="seed-399")
    gm = table.join_paired()
    open_from_fleet(gm, "New ship")
    shows(gm, skills_of(0, SMUGGLER_SKILLS))
    gm.submit({"ship.name": "Late Delivery", "ship.hyperdrive": "x2"})

    open_from_fleet(gm, "Navigate")
    gm.submit({"route.base_hours": 16, "route.hours_saved": 3})
    gm.press("Spend a Character Point")
    expect(gm.chat).to_contain_text("Missed by 5")
    gm.press("Spend a Character Point")
    gm.decide("Approve")
    gm.decide("Nav computer")
    expect(gm.chat).to_contain_text("Lightly damaged")
    until_stored(table, "Smuggler", {"characterPoints": 0, "forcePoints": 1})
    open_from_fleet(gm, "Sheet")
    shows(gm, {"ship.damage": "light", "ship.damaged.0": "Nav computer"})

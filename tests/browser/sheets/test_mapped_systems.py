from playwright.sync_api import expect

from tests.bridge.sheets.shapes import NAVIGATOR_SKILLS, SHIP, WORLDBUILDING, uuid_of
from tests.bridge.tabs import BREAKERS_SEED, ROUTE
from tests.browser.sheets.steps import add_loss, open_from_fleet, shows, skills_of, until_stored


def test_the_gm_maps_simple_worldbuilding_and_a_voyage_writes_to_it(lay_table):
    table = lay_table(world=WORLDBUILDING.world(), seed=BREAKERS_SEED)
    gm, player = table.join_paired(), table.join("Player")
    open_from_fleet(gm, "Map")
    gm.fill({"ship.actor": uuid_of(SHIP)})
    shows(
        gm, {"ship.hull": "attributes.hull.value", "ship.armour": "attributes.armor.value", "ship.crew": ""}
    )
    gm.fill({"ship.crew": "attributes.sols"})
    expect(gm.dialog).to_contain_text(f"{SHIP} has no such field")
    gm.fill({"ship.crew": "system.attributes.souls", "ship.manoeuvrability": "attributes.handling.value"})
    expect(gm.dialog.locator('[data-key="ship.manoeuvrability"]')).to_contain_text("Now: +20")
    table.foundry.edit_actor(SHIP, {"system.attributes.handling.value": "20"})
    gm.fill({"ship.components": "item", "character.actor": uuid_of("Navigator")})
    expect(gm.dialog.locator('[data-key="ship.manoeuvrability"]')).to_contain_text("Now: 20")
    gm.submit(
        {"character.wounds": "health", "character.wounds_max": "health.max", "character.counts_down": True}
    )
    expect(gm.fleet.locator(".voidhelm-berth")).to_have_text([f"{SHIP} Make port Navigate"])

    player.navigate()
    shows(player, {"ship.crew": 100, "ship.manoeuvrability": 20} | skills_of(0, NAVIGATOR_SKILLS))
    player.submit(ROUTE)
    add_loss(gm, "wounds@0", 5)
    gm.decide("Approve")
    struck = {"attributes.hull.value": 27, "attributes.souls.value": "92", "attributes.morale.value": 92}
    until_stored(table, SHIP, struck)
    until_stored(table, "Navigator", {"health.value": 7})

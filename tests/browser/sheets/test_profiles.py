"""Each game system, from its own shape to its sheet after a voyage."""

import pytest
from playwright.sync_api import expect

from tests.bridge.sheets.shapes import LEDGER, NAVIGATOR_SKILLS, OPEND6, SHIP, SMUGGLER_SKILLS, WARHAMMER
from tests.bridge.tabs import BREAKERS_SEED, ROUTE
from tests.browser.sheets.steps import add_loss, shows, skills_of, until_stored
from tests.browser.standin.worlds import Token, item
from tests.browser.stories import choose_rules
from voidhelm_rules.dotted import put

STATS = {f"ship.{key}": value for key, value in LEDGER.items() if not isinstance(value, list)}
CLOSE_CALL_SEED = "seed-399"
HASTY_JUMP = {"route.base_hours": 16, "route.hours_saved": 3}

NOTE_UPDATE_OPTIONS = """() => {
  window.updateOptions = {};
  Hooks.on("updateActor", (actor, changes, options) => Object.assign(updateOptions, options));
}"""


def run_the_breakers(gm):
    """Hull, Crew and Morale each lose 8."""
    gm.decide("Approve")
    expect(gm.chat).to_contain_text("Keeping watch")
    gm.press("Let it stand")


def depart_for_the_breakers(gm, fields=None):
    gm.submit(ROUTE | (fields or {}))
    gm.press("Let it stand")
    expect(gm.window).to_contain_text("Breakers")


@pytest.mark.parametrize("key", WARHAMMER)
def test_a_voidship_and_her_navigator_are_read_and_written(lay_table, key):
    shape = WARHAMMER[key]
    table, paths = lay_table(world=shape.world(), seed=BREAKERS_SEED), shape.paths
    gm = table.join_paired()
    gm.navigate()
    shows(gm, STATS | skills_of(0, NAVIGATOR_SKILLS) | skills_of(1, {"pilot": 50, "navigation_warp": ""}))
    shows(gm, {"officers.0.role": "navigator", "ship.weapons.0.damage": "1d10+2"})
    expect(gm.dialog).to_contain_text("Taken for: Warp Sextant")
    expect(gm.field("ship.components.3")).to_have_count(0)
    before = table.foundry.actor(SHIP)["system"]
    depart_for_the_breakers(gm)

    gm.page.evaluate(NOTE_UPDATE_OPTIONS)
    for track, amount in (("wounds@0", 14), ("corruption@0", 3), ("fate@0", 1)):
        add_loss(gm, track, amount)
    navigator = {paths["wounds"]: 12 if key in ("LR", "NF") else 0, paths["corruption"]: 3, paths["fate"]: 1}
    until_stored(table, "Navigator", navigator | ({paths["critical"]: 2} if paths["critical"] else {}))
    assert gm.page.evaluate("'roguetraderSkipCorruptionAutomation' in updateOptions") == (key == "SH")

    run_the_breakers(gm)
    struck = {paths["hull"]: 27, paths["crew"]: 92, paths["morale"]: 92}
    until_stored(table, SHIP, struck)
    for path, value in struck.items():
        put(before, path, value)
    assert table.foundry.actor(SHIP)["system"] == before


@pytest.mark.parametrize("key", WARHAMMER)
def test_they_are_read_and_written_by_the_core_rulebook_too(lay_table, key):
    shape = WARHAMMER[key]
    world, paths = shape.world(), shape.paths
    world.actor("Navigator")["items"].append(item("Foreshadowing", "talent"))
    table = lay_table(world=world, seed=BREAKERS_SEED)
    gm = table.join_paired()
    choose_rules(
        gm, {"ruleset": "rogue-trader-core", "rulings_of.rogue-trader-core.abilities_from_sheets": True}
    )
    gm.navigate()
    used = {path: value for path, value in STATS.items() if path not in ("ship.armour", "ship.void_shields")}
    shows(gm, used | skills_of(0, NAVIGATOR_SKILLS) | skills_of(1, {"pilot": 50}))
    expect(gm.field("officers.0.on_sheet.foreshadowing")).to_be_checked()
    gm.submit({"route.destination": "Footfall", "route.base_days": 7, "pace": "rolls"})
    expect(gm.window).to_contain_text("against 65")  # The Warpsbane Hull adds 10.

    losses = {"hull": 3, "crew": 4, "morale": 5, "corruption@0": 2}
    for track, amount in losses.items():
        add_loss(gm, track, amount)
    until_stored(table, SHIP, {paths["hull"]: 32, paths["crew"]: 96, paths["morale"]: 95})
    until_stored(table, "Navigator", {paths["corruption"]: 2})


def test_wh_takes_a_loss_from_the_morale_that_its_sheet_shows(lay_table):
    world = WARHAMMER["WH"].world()
    world.actor(SHIP)["items"].append(
        item("Pressed-crew Quarters", "shipComponent", {"modifiers": {"morale": -2}})
    )
    table = lay_table(world=world, seed=BREAKERS_SEED)
    gm = table.join_paired()
    gm.navigate()
    shows(gm, {"ship.morale": 98, "ship.morale_max": 98})
    depart_for_the_breakers(gm)
    run_the_breakers(gm)
    until_stored(table, SHIP, {"crew.morale": {"value": 90, "max": 100}})


@pytest.mark.parametrize(
    ("key", "damage", "points"),
    [
        ("OD1", "OD6S.DAMAGE_LIGHT", "0"),
        ("OD2", "OD6S.DAMAGE_LIGHT", 0),
        ("OD3", "NONEX_IST_OD6S.DAMAGE_LIGHT", 0),
    ],
)
def test_a_starship_and_her_crew_are_read_and_written(lay_table, key, damage, points):
    table = lay_table(world=OPEND6[key].world(), seed=CLOSE_CALL_SEED)
    gm = table.join_paired()
    gm.navigate()
    shows(gm, {"ship.hyperdrive": 2, "ship.damage": "none", "officers.1.role": "navigator"})
    shows(gm, skills_of(1, SMUGGLER_SKILLS) | skills_of(0, {"astrogation": "3D", "repair": ""}))
    gm.submit(HASTY_JUMP)

    gm.press("Spend a Character Point")
    expect(gm.chat).to_contain_text("Missed by 5")
    gm.press("Spend a Character Point")
    expect(gm.window).to_contain_text("Coming up")
    add_loss(gm, "force_points@1", 1)
    gm.decide("Approve")
    gm.decide("Nav computer")
    until_stored(table, SHIP, {"damage.value": damage})
    until_stored(table, "Smuggler", {"characterpoints.value": points, "fatepoints.value": points})


def test_an_unlinked_token_takes_the_loss_and_its_base_actor_does_not(lay_table):
    world = WARHAMMER["NF"].world()
    world.tokens.append(token := Token("Second Ledger", SHIP, {"system": {"hullIntegrity": {"value": "30"}}}))
    table = lay_table(world=world, seed=BREAKERS_SEED)
    gm = table.join_paired()
    gm.page.locator(".token", has_text=token.name).dblclick()
    gm.page.locator(".voidhelm-navigate").click()
    shows(gm, {"ship.name": token.name, "ship.hull": 30})
    depart_for_the_breakers(gm)
    run_the_breakers(gm)
    until_stored(table, token.uuid, {"hullIntegrity.value": "22", "crewCount.value": 92})
    assert (table.stored(SHIP, "hullIntegrity.value"), table.stored(SHIP, "crewCount.value")) == (35, 100)


def test_a_new_ship_is_asked_for_its_numbers_and_they_go_on_its_sheet(lay_table):
    world = WARHAMMER["NF"].world()
    ship = world.actor(SHIP)["system"]
    for key in ("hullIntegrity", "crewCount", "crewMorale", "crewSkill"):
        del ship[key]
    table = lay_table(world=world, seed=BREAKERS_SEED)
    gm = table.join_paired()
    gm.navigate()
    gm.fill(ROUTE)
    expect(gm.dialog).to_contain_text("what is this ship’s hull integrity?")
    expect(gm.dialog).to_contain_text("gives no crew rating")
    depart_for_the_breakers(gm, {"ship.hull": 35, "ship.crew": 100, "ship.morale": 100})
    until_stored(
        table, SHIP, {"hullIntegrity": {"value": 35, "max": 35}, "crewMorale": {"value": 100, "max": 100}}
    )

from copy import deepcopy

from tests.bridge.sheets.shapes import SHIP, WORLDBUILDING, uuid_of
from tests.browser.sheets.steps import open_from_fleet, shows

BUTTONS = """name => {
  const buttons = [];
  Hooks.callAll("getActorSheetHeaderButtons", { actor: game.actors.getName(name) }, buttons);
  return buttons.map((button) => button.class);
}"""


def test_after_mapping_only_ships_have_the_button_and_translated_parts_count(lay_table):
    shape = deepcopy(WORLDBUILDING)
    shape.ship["items"][0] |= {"name": "Sextante", "flags": {"babele": {"originalName": "Warp Sextant"}}}
    table = lay_table(world=shape.world())
    gm = table.join_paired()
    open_from_fleet(gm, "Map")
    gm.fill({"ship.actor": uuid_of(SHIP)})
    gm.submit({"ship.components": "item", "character.actor": uuid_of("Navigator")})
    table.until(
        lambda: [gm.page.evaluate(BUTTONS, name) for name in (SHIP, "Navigator")],
        [["voidhelm-navigate", "voidhelm-port"], []],
    )

    gm.navigate()
    shows(gm, {"ship.components.0": "Sextante (Warp Sextant)"})

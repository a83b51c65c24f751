"""Pictures of the GM's own encounters, for `scripts/screenshots`."""

from playwright.sync_api import expect

from tests.bridge.tabs import ROUTE
from tests.bridge.writing import GHOST_SHIP
from tests.browser.encounters import PICTURE, Encounters


def ghost_ship(table, gm, player, shoot):
    encounters = Encounters(gm)
    encounters.open()
    shoot("encounters-empty", encounters.window)
    encounters.press("New event")
    shoot("event-new", gm.dialog)
    gm.fill(GHOST_SHIP | {"picture": PICTURE})
    shoot("event", gm.dialog)
    gm.submit()
    encounters.drop_table()
    gm.fill({"kind": "region", "region": "The Maw", "chance": 50})
    shoot("deck", gm.dialog)
    gm.submit()
    encounters.press("Play next", GHOST_SHIP["name"])
    expect(encounters.window).to_contain_text("In The Maw")
    shoot("encounters", encounters.window)
    gm.close(encounters.window)

    player.navigate()
    player.submit(ROUTE)
    expect(gm.window).to_contain_text("Sail on")
    gm.decide("Improvise an event")
    shoot("event-played", gm.page)

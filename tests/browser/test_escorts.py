"""Sailing with an escort."""

from copy import deepcopy

from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED, ROUTE
from tests.browser.stories import world_without_fate
from tests.browser.table import SHIP

SWORD = "sword00000000000"


def test_the_gm_picks_an_escort_sees_her_odds_is_asked_about_her_crew_and_her_sheet_is_damaged(lay_table):
    world = world_without_fate()
    sister = deepcopy(world.actor(SHIP)) | {"_id": SWORD, "name": "Sword of Drusus"}
    sister["system"]["engineering"] |= {"armour": 10, "maneuverability": -60}
    world.actors.append(sister)
    table = lay_table(world=world, seed=BREAKERS_SEED, odds=True)
    gm = table.join_paired()
    gm.navigate()
    gm.fill(ROUTE | {"escorts.0.ship": f"Actor.{SWORD}"})
    expect(gm.dialog.locator("[data-escort]")).to_contain_text("Sword of Drusus arrives too", timeout=60_000)
    gm.submit({"escorts.0.pilot": 5})

    expect(gm.window).to_contain_text("would be aboard both the Patient Ledger and the Sword of Drusus")
    gm.decide("Let it depart")
    gm.decide("Approve")
    expect(gm.chat).to_contain_text("Sword of Drusus’s Hull")
    (loss,) = (change for change in table.events("change") if change["track"] == "hull#0")
    table.until(lambda: table.tracks("Sword of Drusus")[0], loss["after"])
    expect(gm.window).to_contain_text(f"In formation · Hull {loss['after']}")

"""The sheet of a ship that Voidhelm keeps."""

import pytest

from tests.bridge.sheets.worlds import ListedFoundry, launch, notes, problems, values
from tests.bridge.tabs import GM, NAVIGATOR, PILOT, PLAYER, ROUTE, SHIP, STRANGER, refusal

OATH = {"ship.name": "Unkept Oath", "ship.hull": "30"}


@pytest.fixture
def gm(server):
    return server.paired_tab(ListedFoundry(party=[NAVIGATOR]))


def kept_ships(gm, sender=GM):
    return [berth["subject"] for berth in gm.ask({"do": "look"}, sender)["fleet"] if berth["kept"]]


def sheet(gm, subject, edits=None):
    return gm.form("ship", edits, submit=False, subject=subject)


def test_a_new_ship_needs_only_a_name_and_a_hull(gm):
    assert not problems(sheet(gm, ""))
    assert list(problems(gm.form("ship"))) == ["ship.name", "ship.hull"]
    shown = values(sheet(gm, launch(gm)), "ship.crew", "ship.morale", "ship.crew_rating", "officers.0.role")
    assert shown == ("100", "100", "30", "navigator")


def test_only_the_gm_makes_ships_and_only_their_owners_see_or_change_them(gm):
    assert refusal(gm.form("ship", OATH, PLAYER)) == "not_your_ship"
    assert refusal(sheet(gm, SHIP)) == "no_such_ship"
    ship = launch(gm, {"owners.1": False})
    assert (kept_ships(gm, PLAYER), kept_ships(gm, STRANGER)) == ([ship], [])
    assert refusal(gm.form("ship", {"ship.hull": "1"}, STRANGER, subject=ship)) == "not_your_ship"

    gm.form("ship", {"ship.hull": "25", "owners.1": True, "scrap": True}, PLAYER, subject=ship)
    assert values(sheet(gm, ship), "ship.hull", "owners.1") == ("25", False)


def test_a_picked_officer_follows_their_sheet_and_can_be_replaced_by_a_typed_one(gm):
    ship = launch(gm, {"officers.1.sheet": PILOT})
    gm.foundry.actors[PILOT]["prepared"]["skills"]["pilot_spacecraft"]["value"] = 60
    assert values(sheet(gm, ship), "officers.1.sheet", "officers.1.skills.pilot") == (PILOT, "60")

    gm.form("ship", {"officers.1.sheet": "", "officers.1.name": "Understudy"}, subject=ship)
    shown = values(sheet(gm, ship), "officers.1.sheet", "officers.1.name", "officers.1.skills.pilot")
    assert shown == ("", "Understudy", "")


def test_a_picked_officer_who_has_been_deleted_is_mentioned(gm):
    ship = launch(gm, {"officers.1.sheet": PILOT})
    del gm.foundry.actors[PILOT]
    assert "has no sheet any more" in notes(sheet(gm, ship))


def test_a_players_character_stays_ashore_until_picked_again(gm):
    ship = launch(gm, {"officers.0.name": ""})
    assert values(sheet(gm, ship), "officers.0.name") == ("",)
    gm.form("ship", {"officers.0.sheet": NAVIGATOR}, subject=ship)
    assert values(sheet(gm, ship), "officers.0.name", "officers.1.name") == ("Navigator", "")


def test_losses_outlast_a_restart_and_a_ship_is_deleted_only_in_port(gm, server):
    ship = launch(gm, {"ship.components.0": "Warpsbane Hull", "ship.components.1": "Warp Sextant"})
    gm.depart(ROUTE, subject=ship)
    gm.form("loss", {"track": "hull", "amount": "6"}, voyage=gm.voyage)
    server.restart()
    voyage, gm = gm.voyage, server.paired_tab(gm.foundry)
    assert values(sheet(gm, ship), "ship.hull", "ship.hull_max") == ("24", "30")

    assert refusal(gm.form("ship", {"scrap": True}, subject=ship)) == "under_way"
    gm.ask({"do": "act", "voyage": voyage, "action": "abandon"})
    gm.form("ship", {"scrap": True}, subject=ship)
    assert not kept_ships(gm)


def test_typed_officers_keep_their_own_tracks_through_a_rename_and_beside_a_namesake(gm):
    armsmen = {"officers.1.name": "Armsman", "officers.1.wounds": "1"}
    ship = launch(gm, armsmen | {"officers.2.name": "Armsman", "officers.2.wounds": "6"})
    gm.depart(ROUTE | {"pace": "rolls"}, subject=ship)
    gm.form("loss", {"track": "wounds@2", "amount": "2"}, voyage=gm.voyage)
    assert values(sheet(gm, ship), "officers.1.wounds", "officers.2.wounds") == ("1", "8")

    refused = gm.form("ship", {"officers.1.name": ""}, subject=ship)["form"]
    assert "Armsman is on the voyage under way" in refused["problems"][0]["en"]
    gm.form("ship", {"officers.2.name": "Sergeant"}, subject=ship)
    gm.form("loss", {"track": "wounds@2", "amount": "1"}, voyage=gm.voyage)
    assert values(sheet(gm, ship), "officers.2.name", "officers.2.wounds") == ("Sergeant", "9")


def test_who_may_sail_it_takes_effect_under_way(gm):
    gm.depart(ROUTE | {"pace": "rolls"}, subject=(ship := launch(gm, {"owners.1": False})))
    assert refusal(gm.order("pace", STRANGER, pace="rolls")) == "not_your_ship"
    gm.form("ship", {"owners.1": True, "ship.hull": "12"}, subject=ship)
    assert gm.view["gauges"][0]["level"] == 12
    assert not refusal(gm.order("pace", STRANGER, pace="rolls"))


def test_saving_under_another_ruleset_keeps_what_the_first_knew(gm):
    priest = {"name": "Priest", "role": "missionary", "skills.charm": "45", "wounds": "3"}
    edits = {f"officers.1.{key}": value for key, value in priest.items()}
    edits |= {"officers.1.other_roles.0": "healer", "officers.0.skills.charm": "33", "ship.armour": "18"}
    ship = launch(gm, edits)
    gm.form("settings", {"ruleset": "star-wars-d6"})
    assert values(sheet(gm, ship), "officers.1.role") == ("",)
    jump = {"ship.hyperdrive": "2", "officers.1.skills.astrogation": "4D", "officers.1.role": "navigator"}
    assert not gm.form("ship", jump, subject=ship)["form"]

    gm.form("settings", {"ruleset": "rogue-trader"})
    assert values(sheet(gm, ship), *edits, "officers.0.role") == (*edits.values(), "navigator")
    gm.form("ship", subject=ship)
    gm.form("settings", {"ruleset": "star-wars-d6"})
    assert values(sheet(gm, ship), *jump) == ("2.0", "4D", "navigator")

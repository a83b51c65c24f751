"""Every track of everyone aboard has one home, and the dialog shows what is there."""

import pytest

from tests.bridge.sheets.shapes import OPEND6
from tests.bridge.sheets.worlds import ListedFoundry, fields, launch, values
from tests.bridge.tabs import GM, NAVIGATOR, PILOT, ROUTE, SHIP

SLOWLY = ROUTE | {"pace": "rolls"}


@pytest.fixture
def gm(server):
    return server.paired_tab(ListedFoundry(party=[NAVIGATOR]))


def sail(gm, edits=None, losses=None, subject=SHIP, route=SLOWLY):
    assert not gm.depart(route | (edits or {}), GM, subject)["form"]
    for track, amount in (losses or {}).items():
        assert not gm.form("loss", {"track": track, "amount": str(amount)}, voyage=gm.voyage)["refusal"]
    gm.order("act", action="abandon")


def dialog(gm, edits=None, subject=SHIP):
    return gm.form("voyage", edits, submit=False, subject=subject)


def test_a_track_that_a_characters_sheet_lacks_is_kept_and_goes_with_them(gm):
    del gm.foundry.actors[NAVIGATOR]["source"]["corruption"]
    sail(gm, losses={"corruption@0": 4})
    assert values(dialog(gm), "officers.0.corruption") == ("4",)
    assert "officers.0.wounds" not in fields(dialog(gm))

    sail(gm, {"officers.0.name": "", "officers.1.role": "navigator"})
    sail(gm, losses={"corruption@0": 1}, subject=launch(gm))
    assert values(dialog(gm), "officers.0.corruption") == ("5",)


def test_on_an_actors_ship_namesakes_and_the_renamed_keep_their_own_tracks(gm):
    armsmen = {"officers.2.name": "Armsman", "officers.2.wounds": "1"}
    sail(gm, armsmen | {"officers.3.name": "Armsman", "officers.3.wounds": "6"}, {"wounds@3": 2})
    sail(gm, {"officers.3.name": "Sergeant"}, {"wounds@3": 1})
    shown = values(dialog(gm), "officers.2.wounds", "officers.3.name", "officers.3.wounds")
    assert shown == ("1", "Sergeant", "9")


@pytest.mark.parametrize("order", [1, -1])
def test_another_name_in_an_actors_row_is_another_person(gm, order):
    gm.foundry.edit("fate.value", 3, PILOT)
    typed = [("officers.1.name", "Stand-in"), ("officers.1.skills.charm", "40"), ("officers.1.fate", "2")]
    sail(gm, dict(typed[::order]), {"fate@1": 1})
    assert gm.foundry.value("fate.value", PILOT) == 3
    paths = ("1.name", "2.name", "2.role", "2.fate", "2.skills.charm", "2.skills.pilot")
    shown = values(dialog(gm), *(f"officers.{path}" for path in paths))
    assert shown == ("Void-master", "Stand-in", "pilot", "1", "40", "")


def test_a_character_picked_twice_is_aboard_once(gm):
    gm.foundry.edit("crew.namedCrew.masterHelmsman.actor", None)
    sail(gm, {"officers.1.sheet": PILOT, "officers.2.sheet": PILOT})
    assert len(gm.server.stored(gm.voyage).plan.officers) == 2


def test_an_embedded_pilots_points_are_kept(server):
    foundry = ListedFoundry.storing(OPEND6["OD2"])
    gm, ship = server.paired_tab(foundry), "Actor.Patient Ledger"
    for path, value in {"crewmembers": [], "embedded_pilot.value": True, "attributes.mec.base": 12}.items():
        foundry.edit(path, value, ship)
    jump = {"route.base_hours": "4", "pace": "rolls"}
    sail(gm, {"officers.0.character_points": "5"}, {"character_points@0": 2}, ship, jump)
    assert values(dialog(gm, subject=ship), "officers.0.character_points", "officers.1.name") == ("3", "")

    foundry.edit("embedded_pilot.value", False, ship)
    assert values(dialog(gm, subject=ship), "officers.0.name") == ("",)


def test_a_post_ends_when_the_sheet_takes_it_away(gm):
    gm.foundry.party.append(PILOT)
    gm.foundry.edit("crew.namedCrew.confessor.actor", "pilot")
    sail(gm)
    for post in ("confessor", "masterHelmsman"):
        gm.foundry.edit(f"crew.namedCrew.{post}.actor", None)
    assert values(dialog(gm), "officers.1.role") == ("",)
    assert "officers.1.other_roles.0" not in fields(dialog(gm))


def test_a_character_taken_off_the_ships_sheet_under_way_still_keeps_their_losses(gm):
    del gm.foundry.actors[PILOT]["source"]["corruption"]
    ship = launch(gm, {"officers.1.sheet": PILOT})
    gm.depart(SLOWLY, GM, ship)
    gm.form("ship", {"officers.1.name": ""}, subject=ship)
    gm.form("loss", {"track": "corruption@1", "amount": "2"}, voyage=gm.voyage)
    assert values(gm.form("ship", submit=False, subject=ship), "officers.1.name") == ("",)
    assert values(dialog(gm), "officers.1.corruption") == ("2",)

"""What people change in the Navigate dialog is on the first card, and lasts as the manual says."""

import pytest

from tests.bridge.sheets.worlds import ListedFoundry, launch, values
from tests.bridge.tabs import GM, NAVIGATOR, PLAYER, ROUTE, SHIP


@pytest.fixture
def gm(server):
    return server.paired_tab(ListedFoundry(party=[NAVIGATOR]))


def told(gm, kind):
    return [line["event"] for line in gm.foundry.lines(kind) if line["card"] == 0]


def corrections(gm):
    keys = ("corrected", "corrected_by", "brought", "replaced")
    notes = (note for note in told(gm, "note") if note["text"]["key"].endswith(keys))
    return {note["text"]["en"]: note["tone"] for note in notes}


@pytest.mark.parametrize(("sender", "by", "tone"), [(PLAYER, ", by Player", "plain"), (GM, "", "gm")])
def test_a_correction_says_whose_it_is(gm, sender, by, tone):
    gm.depart(ROUTE | {"ship.armour": "0", "officers.1.role": "captain", "ship.void_shields": "1"}, sender)
    assert corrections(gm) == {
        f"Not as on the sheet{by}. Ship, Armour: 15 → 0": tone,
        f"Not as on the sheet{by}. Void-master, Post: Pilot → Captain": tone,
    }


def test_a_kept_ship_takes_only_tracks_and_gaps_from_the_dialog(gm):
    bosun = {"officers.1.name": "Bosun", "officers.1.skills.command": "35", "officers.2.name": "Cook"}
    ship = launch(gm, bosun | {"ship.armour": "12"})
    passing = {
        "ship.name": "Fast Oath",
        "ship.armour": "99",
        "ship.components.0": "Runecaster",
        "officers.1.skills.command": "95",
        "officers.2.name": "",
    }
    lasting = {
        "ship.hull": "25",
        "officers.1.fate": "1",
        "officers.1.skills.charm": "40",
        "officers.3.name": "Guide",
    }
    gm.depart(ROUTE | {"pace": "rolls"} | passing | lasting, PLAYER, ship)

    assert gm.server.stored(gm.voyage).plan.ship.armour == 99
    assert [text.partition("by Player. ")[2] or text for text in corrections(gm)] == [
        "Ship, Name: Unkept Oath → Fast Oath",
        "Ship, Armour: 12 → 99",
        "Components, Component: – → Runecaster",
        "Bosun, Command: 35 → 95",
        "Bosun, Charm: – → 40",
        "Cook, Name: Cook → –",
        "Player brought Guide aboard.",
    ]
    assert [
        (each["track"], each["before"], each["after"], each["cause"]["en"]) for each in told(gm, "change")
    ] == [
        ("hull", 30, 25, "corrected at departure by Player"),
        ("fate@1", 0, 1, "corrected at departure by Player"),
    ]
    sheet = gm.form("ship", submit=False, subject=ship)
    assert values(sheet, *passing) == ("Unkept Oath", "12", "", "35", "Cook")
    assert values(sheet, *lasting) == tuple(lasting.values())


@pytest.mark.parametrize(("sender", "next_time"), [(PLAYER, ("45", "35", "Cook")), (GM, ("70", "95", ""))])
def test_what_is_remembered_for_an_actors_ship_is_only_the_gms_to_change_for_good(gm, sender, next_time):
    gm.foundry.edit("crew.skill", "")
    paths = ("ship.crew_rating", "officers.2.skills.command", "officers.3.name")
    for who, typed in ((PLAYER, ("45", "35", "Cook")), (sender, ("70", "95", ""))):
        gm.depart(
            ROUTE | {"pace": "rolls", "officers.2.name": "Bosun"} | dict(zip(paths, typed, strict=True)), who
        )
        gm.order("act", action="abandon")
    assert values(gm.form("voyage", submit=False, subject=SHIP), *paths) == next_time
    assert any("Crew rating: 45 → 70" in text for text in corrections(gm))

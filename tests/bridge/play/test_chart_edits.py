"""The GM's edits, and taking them back."""

import pytest

from tests.bridge.charting import names
from tests.bridge.tabs import PLAYER, SHIP, refusal
from voidhelm_bridge.state import chart, chart_history
from voidhelm_rules.places import Position


def test_a_drawn_chart_outlasts_a_restart_with_its_undo(charting):
    port, reach = charting.add("Port"), charting.add("Reach", 10, 5)
    charting.join(port, reach)
    charting.edit("link_journal", place=port, journal="JournalEntry.a")
    charting.put_ship(port)
    charting.edit("move_place", place=reach, x=20, y=-3)
    before = charting.shown
    charting.after_a_restart()

    assert charting.shown == before
    assert before["places"][port]["journal"] == "JournalEntry.a"
    assert [(ship["name"], ship["position"]["place"]) for ship in before["ships"]] == [
        ("Patient Ledger", port)
    ]
    assert before["undo"]["en"] == "Move Reach"
    charting.edit("undo")
    assert charting.named("Reach").x == 10


def test_only_a_gm_edits_and_a_click_counts_once(charting):
    order = {"do": "edit_chart", "change": {"edit": "add_place", "x": 0, "y": 0}}
    assert refusal(charting.privately(order, PLAYER)) == "gm_only"
    for _ in range(2):
        charting.privately(order, request_id="twice")
    assert names(charting.shown) == ["New place"]


def test_no_two_places_share_a_name(charting):
    for name in ("Port", " port ", "", "", "x" * 200):
        charting.add(name)
    assert names(charting.shown) == ["New place", "New place 2", "Port", "port 2", "x" * 110]


def test_what_cannot_be_done_says_why(charting, monkeypatch):
    port, reach = charting.add("Port"), charting.add("Reach")
    charting.join(port, reach)
    assert charting.edit("add_lane", start=reach, end=port) == "lane_exists"
    assert charting.edit("add_lane", start=port, end=port) == "lane_to_itself"
    assert charting.edit("add_lane", start=port, end="gone") == "not_on_chart"
    assert charting.edit("remove", id="gone") == "not_on_chart"
    assert charting.edit("put_ship", ship="Ship.scrapped", place=port) == "no_such_ship"
    assert charting.edit("redo") == "nothing_to_undo"
    monkeypatch.setattr(chart, "MOST_PLACES", 2)
    assert charting.edit("add_place", x=0, y=0) == "chart_full"


def test_a_place_goes_with_its_lanes_and_comes_back_with_them(charting):
    port, reach = charting.add("Port"), charting.add("Reach")
    lane = charting.join(port, reach)
    charting.edit("remove", id=reach)
    assert sorted(charting.last_update["public"]["removed"]) == sorted([reach, lane])
    charting.edit("undo")
    assert list(charting.shown["lanes"]) == [lane]
    assert charting.shown["redo"]["en"] == "Remove Reach"
    charting.edit("redo")
    assert (names(charting.shown), charting.shown["lanes"]) == (["Port"], {})


@pytest.mark.parametrize(("doomed", "why"), [("Port", "ship_is_there"), ("Reach", "ship_is_bound")])
def test_a_place_that_a_ship_needs_stays(charting, doomed, why):
    port, reach = charting.add("Port"), charting.add("Reach")
    with charting.world() as world:
        ship = world.ships[SHIP]
        ship.position, ship.ahead = Position(place=port), [reach]
        world.ships.put(ship)
    assert charting.edit("remove", id=charting.named(doomed).id) == why
    assert charting.edit("undo") == "ship_is_bound"
    assert names(charting.shown) == ["Port", "Reach"]


def test_undo_keeps_what_play_has_changed_since(charting):
    port = charting.add("Port")
    charting.edit("hide", id=port)
    charting.edit("move_place", place=port, x=9, y=9)
    with charting.world() as world:
        world.chart.reveal([port, "", "gone"])
    charting.edit("undo")
    assert (charting.named("Port").x, charting.named("Port").hidden) == (0, False)


def test_undo_puts_a_ship_back_unless_it_has_sailed_since(charting):
    port, reach, isle = charting.add("Port"), charting.add("Reach"), charting.add("Isle")
    charting.put_ship(port)
    charting.put_ship(reach, adrift=True)
    charting.edit("undo")
    assert charting.shown["ships"][0]["position"] == Position(place=port).model_dump()
    with charting.world() as world:
        world.chart.ships.move({SHIP: Position(place=isle)})
    charting.edit("undo")
    assert charting.shown["ships"][0]["position"]["place"] == isle


def test_only_the_latest_edits_are_kept_and_a_new_one_ends_redo(charting, monkeypatch):
    monkeypatch.setattr(chart_history, "EDITS_KEPT", 3)
    for name in "ABCDE":
        charting.add(name)
    assert [charting.edit("undo") for _ in range(4)] == [None, None, None, "nothing_to_undo"]
    charting.add("F")
    assert (names(charting.shown), charting.shown["redo"]) == (["A", "B", "F"], None)
    with charting.world() as world:
        assert len(world.documents.every(chart_history.Step)) == 1

"""The chart, tied to a scene."""

import pytest

from tests.bridge.charting import Cartographer, names
from tests.bridge.sailing import ChartedTab
from tests.bridge.tabs import SHIP

SCENE = {"scene": "Scene.a", "name": "Expanse", "src": "maps/expanse.webp", "width": 4000, "height": 2000}
NOTES = [
    {"name": "Port", "across": 0.25, "down": 0.5, "journal": "JournalEntry.port"},
    {"name": "Lair", "across": 0.75, "down": 0.25, "hidden": True},
    {"name": "Port", "across": 0.5, "down": 1},
]


def token_moves(tab):
    moves = [chore["task"] for chore in tab.chores if chore["task"]["do"] == "token"]
    tab.work()
    return [(move["ship"], move["across"], move["down"]) for move in moves]


def test_its_picture_and_notes_come_in_as_one_edit(charting):
    for _ in range(2):
        charting.edit("tie_scene", **SCENE, notes=NOTES)
    assert (names(charting.shown), names(charting.public)) == (["Lair", "Port", "Port 2"], ["Port", "Port 2"])
    port = charting.named("Port")
    assert (port.x, port.y, port.journal) == (1000, 1000, "JournalEntry.port")
    assert charting.public["background"] == {
        "src": SCENE["src"],
        "x": 0,
        "y": 0,
        "width": 4000,
        "height": 2000,
    }
    assert charting.shown["scene"] == "Scene.a"

    charting.edit("untie_scene")
    assert (charting.last_update["public"]["background"], len(charting.chart.places)) == (None, 3)
    charting.edit("undo")
    assert charting.shown["scene"] == "Scene.a"
    charting.edit("undo")
    assert (charting.shown["scene"], charting.shown["places"]) == ("", {})


def test_the_picture_is_fitted_around_a_chart_and_a_note_moves_its_namesake(charting):
    port = charting.add("port", -40, 0)
    charting.add("Reach", 40, 10)
    charting.edit("tie_scene", **SCENE)
    fitted = {"src": SCENE["src"], "x": -50, "y": -20, "width": 100, "height": 50}
    assert charting.public["background"] == pytest.approx(fitted)
    charting.edit("move_place", place=port, x=-400, y=0)
    charting.edit("tie_scene", **SCENE | {"src": "new.webp"}, notes=NOTES[:1])
    assert charting.public["background"] == pytest.approx(fitted | {"src": "new.webp"})
    assert (charting.chart.places[port].x, charting.chart.places[port].y) == pytest.approx((-25, 5))


def test_a_token_follows_its_ship_but_never_to_a_hidden_place(charting):
    charting.edit("tie_scene", **SCENE, notes=NOTES)
    port, lair = charting.named("Port").id, charting.named("Lair").id
    charting.put_ship(port)
    assert token_moves(charting) == [(SHIP, 0.25, 0.5)]
    charting.add("Elsewhere")
    assert token_moves(charting) == []
    charting.edit("tie_scene", **SCENE)
    assert token_moves(charting) == [(SHIP, 0.25, 0.5)]
    charting.edit("move_place", place=port, x=-500, y=500)
    assert token_moves(charting) == [(SHIP, 0, 0.25)]
    charting.put_ship(lair)
    assert token_moves(charting) == []
    charting.edit("reveal", id=lair)
    assert token_moves(charting) == [(SHIP, 0.75, 0.25)]


def test_only_the_last_move_waits_and_a_missing_token_is_not_asked_for_again(server, charting):
    charting.edit("tie_scene", **SCENE, notes=NOTES)
    for name in ("Port", "Port 2"):
        charting.put_ship(charting.named(name).id)
    charting.after_a_restart()
    (chore,) = charting.chores
    assert (chore["task"]["across"], chore["task"]["down"]) == (0.5, 1)
    charting.send({"type": "ack", "id": chore["id"], "revision": chore["revision"], "outcome": "missing"})
    assert server.store.outbox.owed("koronus") == []


def test_an_old_module_is_given_no_token_to_move(server):
    old, charting = Cartographer(server, features=()), Cartographer(server)
    charting.edit("tie_scene", **SCENE, notes=NOTES)
    charting.put_ship(charting.named("Port").id)
    assert old.chores == []


def test_a_token_goes_along_the_lane_as_the_voyage_does(server):
    tab = ChartedTab(server)
    tab.privately({"do": "edit_chart", "change": {"edit": "tie_scene"} | SCENE})
    tab.alter("first", route={"charts": "best", "distance": "across", "crossed": 10})
    tab.sail_a_leg({"chart.to": "wick", "pace": "rolls", "officers.0.skills.navigation_warp": "90"})

    tasks = [frame["task"] for frame in tab.frames if frame["type"] == "chore"]
    with tab.world() as world:
        xs = [
            world.chart.head.cover.scene.on_chart(each["across"], 0)[0] for each in tasks if "across" in each
        ]
    assert (xs[0], xs[-1]) == pytest.approx((0, 40))
    assert len(xs) > 2
    assert xs == sorted(set(xs))

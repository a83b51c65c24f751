"""A very long voyage is played, sent and written up a little at a time."""

import msgpack
import pytest

from tests.bridge.tabs import GM, Foundry, GmTab
from voidhelm_bridge.hub import chore_feed
from voidhelm_bridge.play import publishing
from voidhelm_bridge.state.voyage import StoredVoyage
from voidhelm_bridge.store.outbox import Owed

SLICE = 200
LONG = {
    "route.destination": "heathen_stars",
    "route.distance": "across",
    "route.crossed": "20",
    "route.charts": "best",
    "officers.0.skills.navigation_warp": "160",
    "pace": "orders",
}


@pytest.fixture
def sailing(gm, monkeypatch):
    monkeypatch.setattr(StoredVoyage, "SLICE", SLICE)
    gm.form("settings", {"rulings.degrees_add_successes": False})
    gm.idle = True
    gm.depart(LONG, GM)
    return gm


def lines(server, gm):
    return server.stored(gm.voyage).state.lines


def test_one_click_plays_one_slice_and_the_rest_follows_the_cards(server, sailing, monkeypatch):
    monkeypatch.setattr(publishing, "LINES_AN_ENTRY", 150)
    server.hub.tick()
    assert lines(server, sailing) < 1.2 * SLICE
    assert (sailing.view["turn"], sailing.view["ending"]) == (None, None)

    sailing.work()
    whole = list(range(lines(server, sailing)))
    assert len(whole) > 2 * SLICE and sailing.view["ending"]["en"] == "Safe harbour"
    assert [line["number"] for line in sailing.foundry.lines()] == whole
    entries = sailing.foundry.journal.values()
    assert [line["number"] for entry in entries for line in entry["lines"]] == whole
    assert max(len(entry["lines"]) for entry in entries) == 150
    assert not server.store.voyages.open_in("koronus")


def test_it_goes_on_after_a_restart(server, sailing):
    server.restart()
    again = GmTab(server, sailing.foundry, token=sailing.token)
    again.work()
    assert again.view["ending"]["en"] == "Safe harbour"


def test_it_can_be_abandoned_between_slices(server, sailing):
    sailing.order("act", action="abandon")
    sailing.work()
    assert lines(server, sailing) < 1.2 * SLICE and sailing.view["ending"]


def test_a_huge_outbox_is_sent_in_order_as_it_is_acknowledged(server, gm, monkeypatch):
    monkeypatch.setattr(chore_feed, "MOST_BYTES_AHEAD", 10_000)
    gm.leave()
    ids = [f"card{number}" for number in range(100)]
    card = {"voyage": "voyage", "number": 0, "ruleset": "", "ship": "x" * 950, "lines": []}
    task = {"do": "card", "card": card, "create": True}
    for chore in ids:
        frame = {"type": "chore", "id": chore, "revision": 1, "task": task}
        server.store.outbox.put("koronus", Owed(chore, 1, "card voyage", msgpack.packb(frame)))

    again, most_ahead = GmTab(server, Foundry(), token=gm.token), 0
    while again.chores:
        most_ahead = max(most_ahead, len(again.chores))
        again.send(again.foundry.do(again.chores.pop(0)))
    assert (list(again.foundry.cards), most_ahead) == (ids, 10)
    assert len([frame for frame in again.frames if frame["type"] == "chore"]) == len(ids)

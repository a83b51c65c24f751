import pytest

from tests.bridge.sailing import TO_LANTERN, ChartedTab
from tests.bridge.tabs import GM, PLAYER, refusal
from voidhelm_rules.places import Position


@pytest.fixture
def tab(server):
    charted = ChartedTab(server)
    charted.form("settings", {"approve_departures": True})
    return charted


def test_no_die_is_thrown_until_the_gm_approves(tab):
    tab.depart(TO_LANTERN | {"pace": "orders"})
    assert tab.prompt["detail"]["en"] == "Its way: Tollgate → Candlewick → Saint's Rest → Last Lantern"
    assert refusal(tab.answer("approve", PLAYER)) == "not_your_turn"
    for sender in (PLAYER, GM):
        tab.order("pace", sender, pace="orders")
    tab.after_a_restart()
    tab.server.hub.tick()
    tab.work()
    assert tab.prompt["key"] == "departure" and not tab.foundry.lines("test")

    assert not tab.answer("approve")["refusal"]
    assert refusal(tab.order("answer", prompt=0, answer={"option": "refuse"})) == "already_answered"
    tab.finish()
    tab.steer()
    assert tab.journey["leg"] == 1 and (tab.prompt or {}).get("key") != "departure"


def test_a_refused_ship_stays_where_it_was(tab):
    tab.depart(TO_LANTERN)
    tab.answer("refuse")
    assert tab.view["ending"] and not (tab.prompt or tab.view["gm"]["clock"] or tab.foundry.lines("test"))
    assert (tab.ship.position, tab.ship.ahead) == (Position(place="toll"), [])


def test_the_gms_own_departure_needs_no_approval(tab):
    tab.depart(TO_LANTERN | {"pace": "rolls"}, GM)
    assert tab.prompt["key"] != "departure"

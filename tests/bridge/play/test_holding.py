import pytest

from tests.bridge.sailing import TO_LANTERN, ChartedTab
from tests.bridge.tabs import PLAYER, ROUTE, Foundry, refusal


@pytest.fixture
def held(gm):
    gm.depart(ROUTE | {"pace": "rolls"})
    gm.set_aside = gm.prompt
    assert not refusal(gm.order("act", action="hold_voyage"))
    return gm


def latest_turn(gm):
    return list(gm.foundry.cards.values())[-1]["turn"]


def test_the_gm_holds_at_any_question_and_it_comes_back_unchanged(server, held):
    assert latest_turn(held)["waiting"]["en"] == "The voyage holds for a scene"
    assert latest_turn(held)["prompt"] is None
    assert not held.view["gm"]["may_hold"]
    server.restart()
    assert server.stored(held.voyage).state.on_hold
    gm = server.paired_tab(held.foundry)
    gm.answer("sail_on")
    assert gm.prompt == held.set_aside
    (line,) = list(gm.foundry.cards.values())[-1]["lines"]
    assert line["event"]["text"]["en"] == "The voyage goes on."
    assert latest_turn(gm)["prompt"]["number"] == gm.prompt["number"]


def test_nothing_that_a_player_clicks_moves_a_held_voyage(held):
    lines, late = len(held.foundry.lines()), {"option": held.set_aside["standing"]}
    assert refusal(held.order("answer", PLAYER, prompt=held.set_aside["number"], answer=late)) == "on_hold"
    assert refusal(held.answer("sail_on", PLAYER)) == "not_your_turn"
    held.order("pace", PLAYER, pace="orders")
    held.order("pace", pace="orders")
    assert (held.prompt["key"], len(held.foundry.lines())) == ("hold.by_gm", lines)


def test_only_the_gm_holds_and_only_once(held):
    assert refusal(held.order("act", PLAYER, action="hold_voyage")) == "gm_only"
    assert refusal(held.order("act", action="hold_voyage")) == "no_such_option"


def test_ending_it_there_leaves_nothing_waiting(held):
    held.answer("end_here")
    assert (held.view["ending"]["en"], held.view["turn"]) == ("The voyage is abandoned", None)
    assert refusal(held.order("act", action="hold_voyage")) == "voyage_over"


def test_a_scene_holds_a_new_world_even_under_standing_orders(server):
    gm = server.paired_tab(Foundry(new=True))
    gm.depart(ROUTE | {"pace": "orders"}, sender=PLAYER)
    gm.order("pace", pace="orders")
    while gm.prompt["kind"] != "approval":
        gm.answer()
    gm.answer("incursion")
    assert gm.prompt["key"] == "hold.incursion"
    assert latest_turn(gm)["waiting"]["en"] == "The voyage holds for a scene"


def test_shortcuts_last_from_leg_to_leg(server):
    gm = ChartedTab(server)
    gm.depart(TO_LANTERN | {"pace": "rolls"})
    with gm.world() as world:
        voyage = world.voyages[gm.voyage]
        voyage.save.controls.sparing, voyage.save.controls.waved_for_now = [0], ["storm"]
        world.voyages.touch(voyage)
    gm.finish()
    first = gm.voyage
    gm.order("journey", action="sail_on")
    controls = server.stored(gm.updates[first]["private"]["journey"]["next_voyage"]).save.controls
    assert (controls.sparing, controls.waved_for_now) == ([0], ["storm"])

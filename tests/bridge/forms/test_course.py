import json
from unittest.mock import Mock

import pytest

from tests.bridge.sailing import TO_LANTERN, ChartedTab, fields_of, ids
from tests.bridge.tabs import CALM_SEED, GM, PLAYER, ROUTE, SHIP
from voidhelm_bridge.forms import found_ways
from voidhelm_rules.places import Position

ROUND = ["toll", "wick", "rest", "lantern"]


@pytest.fixture
def tab(server):
    return ChartedTab(server)


def ways(form):
    return {tuple(ids(way["places"])): way for way in form["course"]["ways"]}


def chosen(form):
    course = form["course"]
    return next(ids(way["places"]) for way in course["ways"] if way["key"] == course["chosen"])


def test_the_dialog_starts_where_the_ship_is_and_asks_for_no_route(tab):
    form = tab.dialog()
    assert form["course"]["start"] == {"id": "toll", "name": "Tollgate"}
    assert not [path for path in fields_of(form) if path.startswith("route.")]
    assert not (form["odds"] or form["problems"] or form["course"]["ways"])
    assert [each["en"] for each in tab.depart({})["form"]["problems"]] == ["Choose a place to sail to."]


def test_a_way_is_searched_for_again_only_if_the_question_has_changed(tab, monkeypatch):
    monkeypatch.setattr(found_ways, "find_ways", search := Mock(wraps=found_ways.find_ways))
    tab.dialog(TO_LANTERN | {"ship.armour": "1"})
    tab.dialog(TO_LANTERN)
    assert search.call_count == 2
    assert tab.depart(TO_LANTERN | {"chart.way": "fewest-legs"})["view"]
    assert search.call_count == 2


def test_moving_a_ship_keeps_what_was_found_and_editing_the_chart_does_not(tab, monkeypatch):
    monkeypatch.setattr(found_ways, "find_ways", search := Mock(wraps=found_ways.find_ways))
    tab.dialog(TO_LANTERN)
    for place in ("wick", "toll"):
        change = {"edit": "put_ship", "ship": SHIP, "place": place}
        assert not tab.ask({"do": "edit_chart", "change": change})["refusal"]
    assert (chosen(tab.dialog(TO_LANTERN)), search.call_count) == (ROUND, 1)
    with tab.world() as world:
        world.chart.change(remove=["wick"])
    assert (chosen(tab.dialog(TO_LANTERN)), search.call_count) == (["toll", "lantern"], 2)


def test_the_safest_way_is_chosen_until_another_is(tab):
    form = tab.dialog(TO_LANTERN)
    direct = ways(form)["toll", "lantern"]
    assert chosen(form) == ROUND and form["odds"] and "fewest-legs" in direct["best_for"]
    for wish in (direct["key"], "fewest-legs"):
        assert chosen(tab.dialog({"chart.to": "last lantern", "chart.way": wish})) == ["toll", "lantern"]


def test_a_stop_is_passed_through_and_an_avoided_place_is_not(tab):
    found = ways(tab.dialog(TO_LANTERN | {"chart.stops": "rest"}))
    assert found and all("rest" in way for way in found)
    assert list(ways(tab.dialog(TO_LANTERN | {"chart.avoid": "wick"}))) == [("toll", "lantern")]


def test_with_no_lane_it_says_why_and_offers_to_sail_uncharted(tab):
    course = tab.dialog({"chart.to": "isle"})["course"]
    assert course["no_way"] and course["chosen"] == "uncharted"
    assert not tab.dialog({"chart.to": "lantern", "chart.stops": "isle"})["course"]["ways"]
    assert tab.dialog({"chart.to": "toll"})["course"]["no_way"]["en"] == "The ship is already at Tollgate."


def test_the_straight_way_is_offered_on_request_where_the_lanes_go_round(tab):
    assert fields_of(tab.dialog({"chart.to": "rest"}))["chart.uncharted"] is False
    assert chosen(tab.dialog({"chart.to": "rest", "chart.uncharted": True})) == ["toll", "rest"]
    assert "chart.uncharted" not in fields_of(tab.dialog({"chart.to": "wick"}))


@pytest.mark.parametrize("path", ["chart.to", "chart.stops", "chart.avoid"])
@pytest.mark.parametrize("sender", [PLAYER, GM])
def test_a_hidden_place_is_answered_just_as_one_that_does_not_exist(tab, path, sender):
    nowhere = tab.dialog(TO_LANTERN | {path: "nowhere"}, sender)
    assert nowhere["course"]["no_way"] and not nowhere["course"]["ways"]
    for guess in ("door", "Smuggler's Door"):
        assert tab.dialog(TO_LANTERN | {path: guess}, sender) == nowhere


def test_only_in_private_is_the_gm_told_that_a_place_is_hidden(tab):
    form = tab.privately({"do": "form", "form": "voyage", "subject": SHIP, "edits": {"chart.to": "door"}})[
        "form"
    ]
    assert form["course"]["no_way"]["en"].startswith("Smuggler's Door is hidden")


def test_a_ship_at_a_hidden_place_gives_nothing_away(server):
    form = ChartedTab(server, at="door").dialog(TO_LANTERN)
    assert form["course"]["no_way"]["key"].endswith("unknown_position")
    assert "door" not in json.dumps(form).casefold()


def test_a_ship_that_is_nowhere_is_asked_where_it_is(server):
    tab = ChartedTab(server, at="")
    assert tab.dialog()["course"]["may_set_start"]
    assert [each["en"] for each in tab.depart(TO_LANTERN)["form"]["problems"]] == ["Say where the ship is."]
    tab.sail_a_leg({"chart.from": "rest", "chart.to": "wick"})
    assert tab.ship.position == Position(place="wick")


def test_only_the_gm_may_start_from_somewhere_else(tab):
    edits = TO_LANTERN | {"chart.from": "rest"}
    assert [tab.dialog(edits, who)["course"]["start"]["id"] for who in (PLAYER, GM)] == ["toll", "rest"]


def test_a_way_that_changed_while_the_dialog_was_open_is_not_sailed(tab):
    shown = tab.dialog(TO_LANTERN)
    tab.alter("second", hidden=True)
    order = {"do": "form", "form": "voyage", "subject": SHIP, "edits": TO_LANTERN, "basis": shown["basis"]}
    form = tab.ask(order | {"submit": True}, PLAYER)["form"]
    assert form["problems"][0]["key"].endswith("form.changed") and chosen(form) == ["toll", "lantern"]


def test_a_fault_in_the_ship_is_shown_beside_its_field(tab):
    for edits in ({}, TO_LANTERN):
        form = tab.dialog(edits | {"ship.hull": "many"})
        faulty = [field["path"] for each in form["sections"] for field in each["fields"] if field["problem"]]
        assert faulty == ["ship.hull"] and not (form["odds"] or form["problems"])


def test_a_module_or_a_macro_that_knows_no_charts_still_sails(server, tab):
    old = server.paired_tab(tab.foundry).form("voyage", submit=False, subject=SHIP)["form"]
    assert old["course"] is None and "route.destination" in fields_of(old)
    tab.sail_a_leg(ROUTE)
    assert tab.journey is None and tab.ship.position == Position(place="toll")


def test_a_chart_that_the_gm_is_still_preparing_in_secret_leaves_the_dialog_plain(tab):
    for place in ("wick", "rest", "lantern", "isle"):
        tab.alter(place, hidden=True)
    assert tab.dialog()["course"] is None


def test_the_next_dialog_remembers_the_last_choices(tab):
    choices = {"orders.house_rituals": True, "pace": "orders"}
    tab.sail_a_leg(choices | {"chart.to": "wick", "chart.avoid": "rest"})
    form = tab.dialog()
    assert choices.items() <= fields_of(form).items()
    assert (form["course"]["start"]["id"], form["course"]["goal"]) == ("wick", None)
    assert ids(form["course"]["avoid"]) == ["rest"]


def test_with_no_chart_the_last_destination_becomes_the_origin(server, gm):
    server.seed = CALM_SEED
    gm.depart({"route.destination": "heathen_stars", "route.system": "Footfall", "route.charts": "best"})
    gm.finish()
    assert fields_of(gm.form("voyage", submit=False, subject=SHIP)["form"])["route.origin"] == "Footfall"

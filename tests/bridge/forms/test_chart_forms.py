"""The GM's windows for a place, a lane and the whole chart."""

import json

import pytest

from tests.bridge.charting import names
from tests.bridge.tabs import GM, PLAYER, refusal


def fields_of(form):
    return {field["path"]: field for section in form["sections"] for field in section["fields"]}


@pytest.fixture
def lane(charting):
    return charting.join(charting.add("Port"), charting.add("Reach", 100, 0))


def test_a_place_takes_what_is_typed_and_its_notes_stay_with_the_gm(charting, lane):
    port, notes = charting.named("Port").id, "Smugglers.\n" + "x" * 1500
    charting.edit("move_place", place=port, x=7, y=7)
    typed = {"name": " Port <Wander> ", "region": "the maw", "port": True, "text": "Busy", "notes": notes}
    assert charting.fill("place", port, typed) is None

    place = charting.chart.places[port]
    assert (place.name, place.region, place.port, place.notes, place.x) == (
        "Port <Wander>",
        "The Maw",
        True,
        notes,
        7,
    )
    assert charting.public["places"][port]["text"] == "Busy"
    assert "Smugglers" not in json.dumps([charting.public, charting.last_update["public"]])
    assert charting.last_update["public"]["regions"]["The Maw"]["key"]
    assert [each["id"] for each in charting.last_update["public"]["lanes"]] == [lane]
    charting.fill("place", port, {"notes": ""})
    assert charting.chart.places[port] == place.model_copy(update={"notes": ""})


@pytest.mark.parametrize(
    ("name", "problem"), [("reach", "another place’s"), ("  ", "needed"), ("x" * 121, "120")]
)
def test_a_bad_name_is_turned_back(charting, lane, name, problem):
    form = charting.fill("place", charting.named("Port").id, {"name": name})
    assert problem in fields_of(form)["name"]["problem"]["en"]
    assert names(charting.shown) == ["Port", "Reach"]


def test_the_forms_open_only_in_a_gms_own_paired_tab(charting, lane):
    for form, subject in {"place": charting.named("Port").id, "lane": lane, "chart": ""}.items():
        order = {"do": "form", "form": form, "subject": subject}
        assert refusal(charting.ask(order, GM)) == "pair_first"
        assert refusal(charting.privately(order, PLAYER)) == "gm_only"
    charting.edit("remove", id=lane)
    assert refusal(charting.privately({"do": "form", "form": "lane", "subject": lane})) == "not_on_chart"


def test_a_lane_has_its_rulesets_fields_and_can_run_one_way(charting, lane):
    port, reach = charting.named("Port").id, charting.named("Reach").id
    wrong = charting.fill("lane", lane, {"route.distance": "across", "route.crossed": "many"})
    assert fields_of(wrong)["route.crossed"]["problem"]
    charting.fill("lane", lane, {"route.charts": "best", "route.distance": "across", "route.crossed": "3"})
    assert charting.chart.lanes[lane].route == {"charts": "best", "distance": "across", "crossed": 3}
    assert charting.public["lanes"][lane]["look"]["charted"] == 3

    charting.fill("lane", lane, {"route.distance": "within", "only_from": reach})
    edited = charting.chart.lanes[lane]
    assert (edited.start, edited.end, edited.one_way) == (reach, port, True)
    assert edited.route == {"charts": "best", "distance": "within"}
    assert charting.edit("add_lane", start=reach, end=port) == "lane_exists"
    way_back = charting.join(port, reach)
    assert charting.chart.lanes[way_back].one_way


def test_another_ruleset_redraws_the_lanes_and_keeps_the_first_ones_keys(charting, lane):
    charting.fill("lane", lane, {"route.charts": "best"})
    charting.form("settings", {"ruleset": "star-wars-d6"})
    update = charting.last_update["public"]
    assert (update["ruleset"], [each["id"] for each in update["lanes"]]) == ("star-wars-d6", [lane])

    charting.fill("lane", lane, {"route.base_hours": "40"})
    assert charting.chart.lanes[lane].route == {"charts": "best", "base_hours": 40, "familiarity": "known"}
    half_as_long = charting.join(charting.named("Port").id, charting.add("Isle", 0, 50))
    assert charting.chart.lanes[half_as_long].route == {"base_hours": 20}


def test_the_chart_is_renamed_erased_and_brought_back_with_its_ship(charting, lane):
    charting.put_ship(charting.named("Port").id)
    charting.fill("chart", edits={"name": "The Reach"})
    before = charting.public
    charting.fill("chart", edits={charting.fill("chart")["danger"]["path"]: True})
    assert (charting.shown["places"], charting.shown["ships"], charting.shown["name"]) == ({}, [], "")
    charting.edit("undo")
    assert charting.public | {"revision": 0} == before | {"revision": 0, "name": "The Reach"}


def test_the_gm_can_start_again_from_a_starter_chart(charting, lane):
    _, koronus = fields_of(charting.fill("chart"))["starter"]["choices"]
    charting.fill("chart", edits={"starter": koronus["key"]})
    assert charting.shown["name"] == "The Koronus Expanse"
    assert "Footfall" in names(charting.public)
    charting.edit("undo")
    assert names(charting.shown) == ["Port", "Reach"]

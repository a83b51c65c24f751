"""Each ruleset's own lane rules."""

from itertools import product

import pytest

from tests.charts import RULES
from tests.rules.chart.sketch import BC, RT, SW, lane, ship, sketch, ways
from tests.rules.scripted import Scripted, example
from voidhelm_rules.chart.search import find_ways, plans_of, uncharted
from voidhelm_rules.forecast import sample
from voidhelm_rules.form import Form

REGIONS = {"A": "The Maw", "B": "maw", "C": "Cauldron", "D": "The Cauldron", "E": "Calixis", "F": "Calixis"}


def plan_between(chart, rules, ends, given=None):
    given = given or ship(rules)
    return plans_of(find_ways(chart, rules, given, *ends)[0], rules, given)[0]


@pytest.mark.parametrize(
    ("ends", "route", "region", "distance", "heading"),
    [
        ("AB", {}, "maw", None, "B (The Maw)"),
        ("BA", {}, "maw", None, "A (The Maw)"),
        ("BC", {}, "cauldron", "adjacent", "C (The Cauldron)"),
        ("CB", {}, "cauldron", "adjacent", "B"),
        ("CD", {}, "cauldron", "within", "D (The Cauldron)"),
        ("CD", {"crossed": 2}, "cauldron", "across", "D (The Cauldron)"),
        ("DE", {}, "cauldron", "adjacent", "E"),
        ("EF", {}, "winterscales_realm", "within", "F"),
        ("EC", {"destination": "The Maw"}, "maw", None, "C"),
    ],
)
def test_a_rogue_trader_leg_goes_by_the_regions_of_its_ends(ends, route, region, distance, heading):
    chart = sketch(
        RT, lane(sorted(ends), **route), **{key: {"region": name} for key, name in REGIONS.items()}
    )
    plan = plan_between(chart, RT, ends)
    assert (plan.region, plan.route.distance, plan.bound_for(RT.lanes.say).en) == (region, distance, heading)


def test_a_ship_that_only_passes_does_not_run_in_and_its_log_holds():
    voyage = example("prepared")
    voyage["route"]["run_in"] = False
    sailed = Scripted(voyage, [], beat="leaving")
    assert sailed.told("leaving.passing")
    assert sailed.figures["system_days"] == 0
    assert not list(RT.ruleset.check_ending(sailed.of_kind("ending")[0], sailed.events, {}))


@pytest.mark.parametrize("rules", [RT, BC], ids=["rogue-trader", "black-crusade"])
def test_charting_never_worsens_a_lane(rules):
    qualities = list(rules.tables.charts)
    for old, new in product(qualities, repeat=2):
        improved = rules.lanes.improve({"charts": old, "other": 1}, {"charts": new, "origin": "A"})
        assert improved == {"charts": max(old, new, key=qualities.index), "other": 1}


def test_a_charted_route_holds_both_ways():
    found = {"origin": "A", "system": "B", "distance": "adjacent", "charts": "good"}
    assert RT.lanes.improve(None, found | {"destination": "cauldron"}) == {
        "distance": "adjacent",
        "charts": "good",
    }
    assert RT.lanes.improve(None, {"destination": "maw"}) == {"destination": "maw"}


def test_a_chart_aboard_counts_by_itself_where_it_is_the_better():
    given = ship(BC)
    given["ship"]["charts"] = [{"name": "Stolen", "quality": "good", "systems": ["a", "c", "d", "e"]}]
    lanes = [lane(ends, base_days=9, charts="none") for ends in ("AB", "BD", "AC", "CD")]
    chart = sketch(BC, *lanes, lane("DE", base_days=9, charts="best"))
    assert list(ways(chart, BC, "AD", given)) == ["ACD"]
    assert [plan_between(chart, BC, ends, given).charts for ends in ("AB", "CA", "DE")] == [
        "none",
        "good",
        "best",
    ]
    assert plans_of(uncharted(chart, BC, "A", "E"), BC, given)[0].chart.name == "Stolen"


@pytest.mark.parametrize(
    ("rules", "route", "look"),
    [
        (
            RT,
            {"charts": "best"},
            (2, 3, "Surly route; Astronomican Shrouded · Best charts · To the next sub-sector"),
        ),
        (BC, {"base_days": 40, "charts": "none"}, (2, 0, "40 days · Uncharted")),
        (SW, {"base_hours": 4, "difficulty": 8}, (0, 2, "4 hours at ×1 · Difficulty 8 · Known")),
    ],
)
def test_a_lane_looks_the_same_from_both_ends(rules, route, look):
    places = list(sketch(rules, A={"region": "Heathen Stars"}, B={"region": "Cauldron"}).places.values())
    for ends in (places, places[::-1]):
        danger, charted, text = rules.lanes.look(route, *ends)
        assert (danger, charted, text.en) == look


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_what_a_lanes_form_shows_can_be_saved_at_any_length(rules):
    for span in (0, 1, 2.5, 7, 1e9):
        form = Form(rules.lanes.say, {"route": rules.lanes.from_distance(span)})
        form.section("route")
        rules.lanes.form(form)
        typed = {
            field.path.removeprefix("route."): field.value for field in form.sections[0].fields if field.value
        }
        assert rules.lanes.check(typed).items() >= rules.lanes.from_distance(span).items()


@pytest.mark.parametrize(
    ("name", "route"),
    [
        ("prepared", {"destination": "foundling_worlds", "distance": "adjacent", "charts": "common"}),
        ("prepared", {"destination": "heathen_stars", "distance": "within", "charts": "poor"}),
        ("reckless", {"destination": "heathen_stars", "distance": "within", "charts": "common"}),
        ("maw", {"destination": "maw", "charts": "common"}),
        ("black-crusade", {"base_days": 40, "charts": "none"}),
        ("black-crusade", {"base_days": 200, "charts": "best"}),
        ("star-wars", {"base_hours": 4, "difficulty": 25}),
        ("star-wars", {"base_hours": 100, "difficulty": 18, "hasty": True}),
    ],
)
def test_an_estimate_keeps_near_the_forecast(name, route):
    rules = RULES[example(name)["ruleset"]]
    plan = rules.plan(example(name) | {"route": route})
    forecast, _ = sample(rules.ruleset, plan, 500, "1").share("arrived")
    assert rules.lanes.estimator(plan)(route).chance == pytest.approx(forecast, abs=0.08)

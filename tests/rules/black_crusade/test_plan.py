import pytest

from tests.rules.black_crusade.ship import voyage
from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.errors import BadInput

RULESET = RULESETS["black-crusade"]
SAY = RULESET.phrasebook


def charted(origin, destination, house_rules=None, **route):
    ship = example("charted-lanes")
    ship["route"] |= {"origin": origin, "destination": destination, **route}
    return plan_of(ship, house_rules)


@pytest.mark.parametrize(
    ("origin", "destination", "modifier"),
    [
        ("Karlack", "Castobel", ("The Karlack lane", 10)),
        ("eleusis", " CALISI", ("The Karlack lane", 10)),
        ("Xylan", "Castobel", ("The Xylan run", 20)),
        ("Karlack", "Xylan", ("charts", 0)),
        ("", "Xylan", ("charts", 0)),
    ],
)
def test_a_chart_counts_when_it_covers_both_ends(origin, destination, modifier):
    assert charted(origin, destination).course.charts == modifier


def test_the_route_s_own_quality_overrides_a_chart():
    assert charted("Xylan", "Castobel", charts="none").course.charts == ("charts", -20)


def test_the_best_chart_counts_whether_the_ship_or_the_house_rules_give_it():
    rules = {"star_charts": {"skin": {"name": "Skin", "quality": "Best", "systems": ["Alphos", "Calisi"]}}}
    assert charted("Calisi", "Alphos", rules).course.charts == ("Skin", 20)


def test_a_misspelt_system_is_pointed_out():
    assert [warning.en for warning in charted("Karlak", "Calisi").warnings(SAY)][1:] == [
        "“Karlak” is on no chart, but “Karlack” is."
    ]


def test_the_crew_s_rating_stands_in_with_a_warning():
    plan = plan_of(voyage(skills={"navigation_warp": 50, "awareness": 40}, orders={"ritual": "willpower"}))
    assert [warning.values["skill"].en for warning in plan.warnings(SAY)] == ["Perception", "Willpower"]


def test_the_dialog_s_strings_are_read_and_a_stored_plan_reads_back():
    plan = charted("Xylan", "Castobel", base_days=" 12")
    assert plan.route.base_days == 12
    assert type(plan).model_validate_json(plan.model_dump_json()).model_dump() == plan.model_dump()


@pytest.mark.parametrize(
    ("changes", "key", "cause"),
    [
        ({"route": {"base_days": 0}}, "route.base_days", "at least 1"),
        ({"route": {"base_days": 3651}}, "route.base_days", "at most 3650"),
        ({"route": {"base_days": "a week"}}, "route.base_days", "whole number"),
        ({"route": {"charts": "poor"}}, "route.charts", "not known"),
        ({"orders": {"ritual": "command"}}, "orders.ritual", "not known"),
        ({"rulings": {"duration_test": "stearing"}}, "rulings.duration_test", "“steering”"),
        (
            {"ship": {"charts": [{"name": "A", "quality": "bets", "systems": []}]}},
            "ship.charts.0.quality",
            "best",
        ),
        ({"ship": {"charts": [{"name": "A", "quality": "best"}]}}, "ship.charts.0.systems", "missing"),
    ],
)
def test_a_bad_plan_names_the_key_and_the_cause(changes, key, cause):
    with pytest.raises(BadInput) as bad:
        plan_of(voyage(**changes))
    assert [(each.key, cause in each.cause) for each in bad.value.problems] == [(key, True)]


@pytest.mark.parametrize(
    ("orders", "rituals", "clan"),
    [({}, 4, 0), ({"ritual": "willpower"}, 3, 1), ({"ritual": "willpower", "clan_ritual": True}, 3, 0)],
)
def test_precautions_are_those_not_yet_taken(orders, rituals, clan):
    plan = plan_of(voyage(route={"charts": "good"}, orders=orders))
    changes = [key for each in RULESET.precautions(plan, SAY) for key in each.changes]
    assert changes == ["route.charts", *["orders.ritual"] * rituals, *["orders.clan_ritual"] * clan]


@pytest.mark.parametrize("rules", [None, {"encounters": {"disaster": {"losses": {"crew": 2}}}}])
def test_a_forecast_says_what_calamity_and_disaster_cost(rules):
    *_, last = RULESET.assumptions(plan_of(voyage(), rules), SAY)
    assert ("carry no figures" in last.en, "house rules" in last.en) == (True, bool(rules))

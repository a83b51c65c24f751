"""Correcting the figures with house rules, and what is refused."""

import tomllib

import pytest

from tests.rules.black_crusade.ship import targets
from tests.rules.rogue_trader_core.ship import NO_EVENTS, RULESET, last_leg, rows_met, stage, voyage
from tests.rules.scripted import plan_of
from voidhelm_rules.engine import Rules
from voidhelm_rules.errors import BadInput


def test_every_figure_of_the_stages_can_be_corrected():
    house = tomllib.loads("""
        difficulties = { astronomican = 0, charting = -5, steering = 5 }
        beacon = { lost_at = 1, lost = -30 }
        durations = { failed = [150] }
        encounter_rolls = { days = 2, charted = 60 }
        passages.open.steering = 0
    """)
    run = stage("astronomican", [55, 1, 88, 10], house_rules=house | NO_EVENTS)
    assert (targets(run), run.state["duration"]) == ([45, 15, 25], 30)
    assert (rows_met(run), run.state["day"]) == (["whispers"], 2)


def test_a_row_may_lie_beyond_the_die():
    house = NO_EVENTS | {"encounters": {"tailwind": {"low": 101, "high": 120, "name": "Tailwind"}}}
    assert rows_met(last_leg([81], state={"charted": True}, house_rules=house)) == ["tailwind"]


def test_a_row_that_is_taken_out_takes_its_events():
    tables = Rules.of(RULESET, {"encounters": {"whispers": False, "alls_well": {"low": 68}}}).tables
    assert all(
        tables.events[key].row != "whispers" for row in tables.encounters for key in tables.events_of(row)
    )


def test_one_figure_of_an_event_is_corrected_by_its_name_and_stored_with_the_voyage():
    key, event = next((key, each) for key, each in RULESET.stock_tables.events.items() if each.test)
    plan = plan_of(voyage(), {"events": {event.name: {"test": {"difficulty": "-55"}}}})
    stored = RULESET.plan_type.model_validate_json(plan.model_dump_json())
    changed = event.model_copy(update={"test": event.test.model_copy(update={"difficulty": -55})})
    assert stored.tables.events == RULESET.stock_tables.events | {key: changed}


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ("durations.passed = []", "durations.passed: needs at least one percentage"),
        ("encounter_rolls.days = 0", "encounter_rolls.days: should be at least 1"),
        ("difficulties.leavng = 0", "did you mean “leaving”"),
        ("beacon.lost = false", "beacon.lost: is missing"),
        ("charts.heirloom = 40", "charts.heirloom: is not among the “charts” of any row of “passages”"),
        ("charts.common = false", "charts.common: is the default"),
        ("encounters.alls_well.high = 95", "gap at 96–100"),
        ("encounters.shoals.escorts.fate = 1", "encounters.shoals.escorts.fate: unknown key"),
        ("components.sextant.bonuses.steerng = 1", "did you mean “steering”"),
        ('events.x = { row = "storm", name = "X", text = "Y" }', "events.x.row: “storm” is not known"),
        ('events.x = { row = "shoals", name = "X" }', "events.x.text: is missing"),
        ('rulings.round = "sideways"', "rulings.round: “sideways” is not known"),
    ],
)
def test_a_mistake_is_named(house, message):
    with pytest.raises(BadInput, match=message):
        Rules.of(RULESET, tomllib.loads(house))


@pytest.mark.parametrize(
    ("route", "message"),
    [
        ({"base_days": 0}, "route.base_days: should be at least 1"),
        ({"passage": "opne"}, "route.passage: .*“open”"),
        ({"charts": "fine"}, "route.charts: “fine” is not known"),
    ],
)
def test_a_mistake_in_the_route_is_named(route, message):
    with pytest.raises(BadInput, match=message):
        plan_of(voyage(route))

"""Forecasts of a journey."""

from random import Random

import pytest

from tests.rules.forecast.test_survey import odds_of, worths_of
from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.forecast import Forecasting, StandingOrders, sample
from voidhelm_rules.table import VoyageOver

ROGUE_TRADER = RULESETS["rogue-trader"]


def leg(destination, charts, distance="adjacent", **more):
    route = {"destination": destination, "distance": distance, "charts": charts} | more
    return plan_of(example("prepared") | {"route": route})


def journey(*legs, runs):
    return Forecasting(RULESETS[legs[0].ruleset], legs, runs, "1")


@pytest.mark.parametrize(
    ("legs", "arrives", "checks", "hull_lost"),
    [
        ([("Heathen Stars", "best"), ("Accursed Demesne", "best")], 0.987, 5.58, 0.06),
        ([("Ragged Worlds", "common"), ("Accursed Demesne", "common")], 0.846, 7.98, 2.09),
    ],
)
def test_a_journey_agrees_with_a_separate_implementation(legs, arrives, checks, hull_lost):
    first = [leg("Winterscale's Realm", "best", "within")] if legs[0][1] == "best" else []
    odds = odds_of(journey(*first, *(leg(*each) for each in legs), runs=8000))
    assert odds.endings[0].share == pytest.approx(arrives, abs=2 * odds.endings[0].margin)
    assert odds.mean["checks"] == pytest.approx(checks, rel=0.04)
    assert odds.mean["hull_lost"] == pytest.approx(hull_lost, rel=0.1, abs=0.04)


def sailed_by_hand(voyage, legs, seed):
    """As a table would: each leg is planned afresh, for the ship as the last one left it."""
    ruleset, table, totals = RULESETS[voyage["ruleset"]], StandingOrders(Random(seed).random), {}
    ship = voyage["ship"] | {f"{track}_max": voyage["ship"][track] for track in ("hull", "crew", "morale")}
    for _ in range(legs):
        plan = plan_of(voyage | {"ship": ship})
        table.tracks, state, beat = plan.tracks(), ruleset.voyage_type(plan), ruleset.first_beat
        with pytest.raises(VoyageOver) as over:
            while True:
                beat = ruleset.beats[beat](state, table)
        for figure, value in ruleset.figures(state, table.tracks).items():
            totals[figure] = totals.get(figure, 0) + value
        if over.value.args[0] != "arrived":
            break
        ship |= {track: table.tracks[track] for track in ("hull", "crew", "morale")}
    return over.value.args[0], totals


@pytest.mark.parametrize("name", ["prepared", "maw", "black-crusade"])
def test_losses_carry_over_and_count_once_and_a_bad_ending_ends_the_journey(name):
    voyage, endings = example(name), set()
    voyage["officers"][0]["skills"]["navigation_warp"] = 35
    legs = [plan_of(voyage)] * 4
    for seed in map(str, range(25)):
        tally = sample(RULESETS[voyage["ruleset"]], legs, 1, seed)
        (ending,) = tally.endings
        figures = {figure: tally.mean(figure)[0] for figure in tally.figures}
        assert (ending, figures) == sailed_by_hand(voyage, len(legs), seed)
        endings.add(ending)
    assert "arrived" in endings and len(endings) > 1


def test_a_journey_of_one_leg_is_that_voyage():
    plan = plan_of(example("prepared"))
    assert odds_of(journey(plan, runs=600)) == odds_of(Forecasting(ROGUE_TRADER, plan, 600, "1"))


def test_a_precaution_is_taken_on_every_leg_that_it_would_improve():
    survey = journey(leg("Ragged Worlds", "poor"), leg("Cauldron", "best"), leg("Cauldron", "common"), runs=1)
    changed = {label.en: legs for label, legs in survey.precautions()}
    assert [each.charts for each in changed["Good charts"]] == ["good", "best", "good"]
    assert [each.charts for each in changed["Common charts"]] == ["common", "best", "common"]
    assert all("Runecaster" in each.ship.components for each in changed["Add: Runecaster"])


def test_a_journey_weighs_its_precautions_and_says_once_what_it_assumes():
    survey = journey(leg("Ragged Worlds", "common"), leg("Accursed Demesne", "common"), runs=400)
    assert worths_of(survey)["Best charts"].change > 0.05
    assumed = [text.en for text in odds_of(survey).assumptions]
    assert len(set(assumed)) == len(assumed) and "no repairs" in assumed[-1]


def test_a_journey_that_throws_too_many_dice_gives_up_whichever_leg_it_is_on():
    tally = sample(ROGUE_TRADER, [leg("Winterscale's Realm", "best")] * 100, 1, "1", most_dice=200)
    assert (tally.gave_up, tally.runs) == (True, 0)

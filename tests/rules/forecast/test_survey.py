import asyncio
import json
from math import hypot, sqrt
from pathlib import Path

import icepool
import pytest

from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_bridge.play.forecasts import drive, sample_here
from voidhelm_rules.forecast.odds import report
from voidhelm_rules.forecast.sampling import BATCH_BEATS, BATCH_DICE, BATCH_RUNS, Tally, sample
from voidhelm_rules.forecast.survey import Forecasting, TooLong
from voidhelm_rules.rogue_trader.skill_tests import SkillTest
from voidhelm_rules.table import Hand

# The mean and standard deviation of each ending and figure, from a separate implementation of the rules.
EXPECTED = json.loads((Path(__file__).parents[2] / "data" / "expected.json").read_text("utf-8"))
EXPECTED_RUNS = 1_000_000


def forecasting(name, runs, most_beats=None, **changes):
    voyage = example(name)
    for table, values in changes.items():
        voyage[table] = voyage.get(table, {}) | values
    return Forecasting(RULESETS[voyage["ruleset"]], plan_of(voyage), runs, "1", most_beats)


def odds_of(survey):
    return asyncio.run(drive(survey.odds(), sample_here))


def worths_of(survey):
    odds_of(survey)
    return {worth.label.en: worth for worth in asyncio.run(drive(survey.worths(), sample_here))}


@pytest.mark.parametrize("file", EXPECTED)
def test_each_example_agrees_with_a_separate_implementation(file):
    runs = 30_000
    odds = odds_of(forecasting(file.removesuffix(".toml"), runs))
    found = odds.mean | {ending.key: ending.share for ending in odds.endings}
    # The file leaves out an ending or an encounter that never came.
    never = {each.key: {"mean": 0, "sd": 0} for each in (*odds.endings, *odds.encounters)}
    for key, expected in (never | EXPECTED[file]).items():
        error = expected["sd"] * hypot(1 / sqrt(runs), 1 / sqrt(EXPECTED_RUNS))
        assert found[key] == pytest.approx(expected["mean"], abs=4 * error), key


@pytest.mark.parametrize("target", [1, 35, 60, 100, 115])
def test_rogue_trader_degrees_match_exact_odds(target):
    def thrown(roll):
        test = SkillTest("steering", Hand("Navigator", "pilot", target), (), False)
        test.throw(lambda faces: roll)
        return test.passed, test.degrees

    margin = target - icepool.d100
    assert icepool.d100.map(thrown).marginals[0].equals(margin >= 0)
    assert icepool.d100.map(thrown).marginals[1].equals(abs(margin) // 10)


def test_the_same_seed_gives_the_same_forecast():
    assert odds_of(forecasting("reckless", 1200)) == odds_of(forecasting("reckless", 1200))


def test_typical_bad_case_margin_and_bars_come_from_the_tally():
    survey = forecasting("prepared", 1)
    tally = Tally(runs=100)
    tally.endings.update(arrived=80, lost=20)
    tally.figures["real_days"].update(range(1, 101))
    tally.figures["storm"].update({1: 10, 3: 5})
    odds = report(survey.ruleset, survey.plan, tally)

    days = odds.figures[0]
    assert (days.mean, days.typical, days.bad, days.bar_width) == (50.5, 50, 95, 9)
    assert days.bars == pytest.approx([0.09] * 11 + [0.01])
    assert odds.endings[0].margin == pytest.approx(1.96 * sqrt(0.8 * 0.2 / 100), abs=0.001)
    assert [(rate.mean, rate.chance) for rate in odds.encounters if rate.key == "storm"] == [(0.25, 0.15)]


def test_the_sickness_ruling_is_named_only_when_it_bites():
    def named(**rulings):
        warnings = odds_of(forecasting("prepared", 5000, rulings=rulings)).warnings
        return any("sickness_spreads_after_exit" in warning.en for warning in warnings)

    assert named()
    assert not named(sickness_spreads_after_exit=False)


def test_precautions_show_gains_and_costs_and_leave_noise_unranked():
    worths = worths_of(forecasting("prepared", 4000))
    assert worths["Add: Runecaster"].rank == 1
    assert worths["Press on past bad omens"].change < -0.05

    belecane = worths["Belecane Geller Field in place of Warpsbane Hull"]
    assert "current" in [gain.key for gain in belecane.gains]
    assert "incursion" in [cost.key for cost in belecane.costs]

    markov = worths["Markov 1 Warp Engine in place of Strelov 1 Warp Engine"]
    assert markov.rank is None
    assert [effect.key for effect in markov.gains + markov.costs] == ["real_days"]


@pytest.mark.parametrize(("name", "wanted"), [("black-crusade", "Best charts"), ("star-wars", "extra hours")])
def test_each_ruleset_weighs_its_own_precautions(name, wanted):
    assert any(
        wanted in label and worth.change > 0 for label, worth in worths_of(forecasting(name, 2000)).items()
    )


def test_a_batch_of_very_long_voyages_is_cut_short():
    route = {"destination": "Heathen Stars", "distance": "across", "crossed": 20}
    survey = forecasting("prepared", 10**6, 30_000, route=route, rulings={"degrees_add_successes": False})
    assert sample(survey.ruleset, survey.plan, 10**6, "1").runs < BATCH_RUNS
    assert odds_of(survey).runs < 1000


def harmless_guns(runs):
    """Every fight lasts as long as it can, and each hit throws 100 dice."""
    weapons = [{"name": "Gun", "strength": 10, "damage": "100d2-999"}] * 10
    route = {"destination": "Cauldron", "distance": "across", "crossed": 20, "charts": "none"}
    return forecasting(
        "prepared", runs, route=route, ship={"weapons": weapons, "hull": 1000, "hull_max": 1000}
    )


def test_a_batch_and_a_forecast_are_bounded_by_their_dice():
    survey = harmless_guns(10_000)
    tally = sample(survey.ruleset, survey.plan, 10_000, "1")
    assert BATCH_DICE <= tally.dice < 5 * BATCH_DICE and tally.beats < BATCH_BEATS
    survey.most_dice = BATCH_DICE
    assert odds_of(survey).runs < BATCH_RUNS


def test_a_voyage_that_throws_too_many_dice_gives_no_odds_rather_than_wrong_ones():
    survey = harmless_guns(10)
    tally = sample(survey.ruleset, survey.plan, 10, "1", most_dice=50)
    assert (tally.gave_up, tally.runs, tally.dice) == (True, 0, 50)
    next(batches := survey.odds())
    with pytest.raises(TooLong):
        batches.send(tally)

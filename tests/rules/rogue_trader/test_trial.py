"""The four Trials of the Soul."""

import pytest

from tests.rules.rogue_trader.ship import NAVIGATOR, levels, play, skilled, targets

SEER = skilled(NAVIGATOR, intelligence=40, fellowship=25, strength=30, toughness=45)
SWARM = [(5, 1)] * 3


def trial(dice, navigator=SEER, answers=None, beat="test_of_the_soul", state=None):
    return play(beat, dice, answers, state, officers=[navigator], rulings={"soul_trials": True})


@pytest.mark.parametrize(
    ("rolls", "name", "target"),
    [
        ((1, 25), "temptation", 35),
        ((26, 50), "contest", 40),
        ((51, 75), "endurance", 55),
        ((76, 100), "conundrum", 50),
    ],
)
def test_each_trial_bases_navigation_on_its_characteristic(rolls, name, target):
    for roll in rolls:
        run = trial([(100, roll), target])
        assert (targets(run, f"trial.{name}"), run.beat) == ([target], "steering_check")


def test_a_navigator_whose_characteristics_are_not_given_tests_plain_navigation():
    assert targets(trial([1, 1], NAVIGATOR), "trial.temptation") == [50]


@pytest.mark.parametrize(
    ("roll", "die", "cost"),
    [(1, (5, 4), (4, 1, 0)), (26, (10, 4), (0, 7, 0)), (51, (5, 4), (0, 1, 4)), (76, (5, 4), (0, 1, 4))],
)
def test_a_failure_has_the_trials_price_as_well_as_the_swarms(roll, die, cost):
    run = trial([roll, 100, die, *SWARM])
    assert tuple(run.tracks[f"{track}@0"] for track in ("corruption", "wounds", "insanity")) == cost
    assert (levels(run), run.beat) == ((39, 99, 99), "test_of_the_soul")


def test_a_conundrum_holds_a_fate_point_until_real_space():
    run = trial([76, 100, *SWARM], SEER | {"fate": 1})
    assert (run.tracks["fate@0"], run.tracks["insanity@0"]) == (0, 0)
    assert not run.of_kind("change")[0].undoable
    assert trial([], beat="leaving", state=run.state).tracks["fate@0"] == 1


def test_the_gm_can_still_decide_a_trial():
    assert trial([1], answers={"trial": "pass"}).beat == "steering_check"

"""An exit off target, and a Daemonship's pursuit."""

import pytest

from tests.rules.black_crusade.ship import asked, last_leg, said, stage
from voidhelm_rules.prompts import Answer

ON = {"consequences": True}


def leaving(dice, answers=None, **state):
    return stage("leaving", dice, answers, {"duration": 5} | state, rulings=ON)


@pytest.mark.parametrize(("typed", "days"), [(None, 67), (2, 62), (0, 60)])
def test_an_exit_off_target_costs_1d5_days_a_degree_or_what_the_gm_says(typed, days):
    run = leaving([30, (5, 3), (5, 4)], {"off_target": Answer(option="apply", number=typed)})
    assert (run.figures["real_days"], run.of_kind("ending")[0].seconds) == (days, days * 86_400)
    assert bool(said(run, "consequences.changed")) == (typed is not None)


def test_no_days_are_lost_on_target_or_in_the_wrong_system():
    assert leaving([20]).figures["real_days"] == leaving([30], off_course=True).figures["real_days"] == 60


@pytest.mark.parametrize(
    ("event", "rulings", "pursued"),
    [("daemonship", ON, True), ("prince", ON, False), ("daemonship", {}, False)],
)
def test_the_daemonship_takes_up_the_trail(event, rulings, pursued):
    approval = Answer(option="calamity", telling=f"event.calamity.{event}")
    run = last_leg([1, 1], {"approval.calamity": approval}, rulings=rulings)
    assert (run.beat, run.state["pursued"]) == ("leaving", pursued)


@pytest.mark.parametrize(
    ("option", "typed", "hull"),
    [("raked", None, 24), ("raked", 9, 21), ("battle", 9, 30), ("shaken_off", 9, 30)],
)
def test_the_gm_says_what_comes_of_the_pursuit(option, typed, hull):
    run = leaving([20, (10, 6)], {"pursuit": Answer(option=option, number=typed)}, pursued=True)
    assert (run.save.ending, run.tracks["hull"]) == ("arrived", hull)
    assert bool(asked(run, "hold.daemonship")) == (option == "battle")

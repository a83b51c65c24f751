from collections import Counter

import icepool
import pytest

from tests.rules.black_crusade.ship import asked, public, said, stage, targets, voyage
from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.encounter_table import row_for
from voidhelm_rules.engine.game import Game
from voidhelm_rules.prompts import Answer, Controls


@pytest.mark.parametrize(("charts", "bonus"), [("none", -20), ("common", 0), ("good", 10), ("best", 20)])
def test_charts_count_in_i_and_iv_and_the_astronomican_only_in_iv(charts, bonus):
    run = stage("estimate", [10, 35, 10, 10, 5], route={"charts": charts})
    assert targets(run) == [50 + bonus, 55, 50, 50 + bonus + 30]


@pytest.mark.parametrize(("roll", "beacon"), [(55, 10), (1, 60), (56, -10), (100, -50)])
def test_the_astronomican_is_worth_10_a_degree(roll, beacon):
    assert stage("astronomican", [roll]).state["beacon"] == beacon


@pytest.mark.parametrize(
    ("base", "dice", "estimate"),
    [(20, [50], 20), (20, [51, 1], 16), (20, [71, 2], 32), (20, [100, 1], 44), (1, [51, 1], 2)],
)
def test_the_estimate_is_right_only_on_a_pass(base, dice, estimate):
    assert stage("estimate", dice, route={"base_days": base}).state["estimate"] == estimate


def test_players_see_the_same_whatever_stage_iii_rolls():
    passed, failed = (stage("charting", [roll, 50, 5, 90]) for roll in (50, 51))
    assert (passed.state["forewarned"], failed.state["forewarned"]) == (True, False)
    assert (public(passed), passed.save.status) == (public(failed), failed.save.status)
    assert asked(passed, "test.charting")[0].gm


@pytest.mark.parametrize(
    ("roll", "die", "by_base"),
    [
        (88, 1, (4, 20, 50, 130)),
        (51, 1, (4, 20, 50, 130)),
        (51, 2, (3, 15, 40, 120)),
        (50, 1, (3, 15, 40, 120)),
        (50, 2, (2, 10, 30, 110)),
        (50, 3, (2, 10, 30, 110)),
        (50, 4, (1, 5, 20, 100)),
        (50, 6, (1, 5, 20, 100)),
        (50, 7, (1, 4, 16, 95)),
        (50, 8, (1, 4, 16, 95)),
        (50, 9, (1, 3, 12, 90)),
        (50, 10, (1, 2, 8, 80)),
        (1, 10, (1, 2, 8, 80)),
    ],
)
def test_each_row_of_the_duration_table_and_its_cap(roll, die, by_base):
    runs = (stage("steering", [roll, (10, die)], route={"base_days": base}) for base in (1, 5, 20, 100))
    assert tuple(run.state["duration"] for run in runs) == by_base


@pytest.mark.parametrize("degrees", [-4, -1, 1, 3])
def test_durations_have_their_exact_odds_and_round_up(degrees):
    def week(result):
        ladder = ((0, 28), (2, 21), (4, 14), (7, 7), (9, 6), (10, 5))
        return next((days for top, days in ladder if result <= top), 3)

    rows = plan_of(voyage()).tables.durations
    ours = Counter(rows[row_for(rows, die + degrees)].days(7) for die in range(1, 11))
    assert ours == dict((icepool.d10 + degrees).map(week).items())


@pytest.mark.parametrize(("ruling", "days"), [("steering", 16), ("estimate", 30)])
def test_either_navigation_test_can_set_the_duration(ruling, days):
    run = stage("estimate", [60, 2, 55, 50, 40, 5], rulings={"duration_test": ruling})
    assert run.state["duration"] == days


def test_the_true_duration_is_secret_until_the_ship_leaves_the_warp():
    quick, slow = (stage("steering", [50, die, 50, 1], {"approval.misfortune": "threat"}) for die in (10, 1))
    assert public(quick) == public(slow)
    assert [fact.value.en for fact in slow.save.status.facts if fact.secret] == ["40 days"]
    leaving = stage("leaving", [], state={"duration": 40})
    assert [fact for fact in leaving.save.status.facts if fact.secret] == []


@pytest.mark.parametrize(
    ("roll", "off"),
    [(9, False), (49, False), (59, True), (89, True), (90, True), (98, True), (88, False), (100, False)],
)
def test_a_failure_that_shows_a_9_is_off_course(roll, off):
    assert stage("steering", [roll, 5]).state["off_course"] is off


def test_09_is_off_course_when_it_fails():
    assert stage("steering", [9, 5], state={"beacon": -50}).state["off_course"]


@pytest.mark.parametrize(("dice", "off"), [([59, 60], False), ([60, 59], True)])
def test_only_the_final_roll_can_be_off_course(dice, off):
    assert stage("steering", [*dice, 5], state={"rerolls": 1}).state["off_course"] is off


@pytest.mark.parametrize(
    ("words", "told"), [("the {Rift}", "has come to the {Rift}."), ("", "Only the GM knows")]
)
def test_off_course_still_has_its_days_and_stage_v(words, told):
    answers = {"off_course": Answer(option="name", text=words)}
    run = stage("steering", [59, 7, 90, 20], answers, route={"base_days": 6})
    assert (run.save.ending, run.figures["ship_days"], run.figures["clear"]) == ("off-course", 6, 1)
    assert told in run.events[-2].text.en


@pytest.mark.parametrize(("dice", "degrees"), [([20], None), ([21], "1 degree"), ([45], "3 degrees")])
def test_a_failed_exit_is_off_target(dice, degrees):
    run = stage("leaving", dice, state={"duration": 7})
    assert (run.save.ending, run.figures["off_target"]) == ("arrived", int(bool(degrees)))
    assert said(run, "leaving.off_target") == [f"The ship is spat out off target, by {degrees}."] * bool(
        degrees
    )
    assert run.of_kind("ending")[0].seconds == 7 * 12 * 86_400


def test_an_uneventful_voyage_needs_no_answer():
    dice = iter([10, 1, 10, 10, 10, 10, 10, 90, 10])
    plan = plan_of(example("black-crusade"))
    game = Game.board(RULESETS["black-crusade"], plan, "", Controls(), lambda *_: next(dice))
    game.proceed()
    assert (game.save.ending, game.save.prompts) == ("arrived", 0)

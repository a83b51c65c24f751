from collections import Counter

import icepool
import pytest

from tests.rules.black_crusade.ship import asked, stage, targets, voyage
from tests.rules.scripted import RULESETS, plan_of
from voidhelm_rules.black_crusade.skill_tests import SkillTest
from voidhelm_rules.engine.game import Game
from voidhelm_rules.prompts import Controls, GmModifier
from voidhelm_rules.table import Hand


def thrown(skill, roll, modifier=0):
    test = SkillTest("steering", Hand("Seer", "navigation_warp", skill), (("charts", modifier),), False)
    test.throw(lambda faces: roll)
    return test


@pytest.mark.parametrize(
    ("skill", "modifier", "roll", "degrees"),
    [
        (50, 0, 50, 1),
        (50, 0, 41, 1),
        (50, 0, 40, 2),
        (50, 0, 51, -1),
        (50, 0, 60, -2),
        (50, 0, 1, 5),
        (50, 0, 100, -6),
        (20, -60, 1, 1),
        (20, -60, 2, -5),
        (80, 60, 100, -1),
        (80, 60, 99, 5),
        (30, 90, 91, -1),
        (70, -90, 10, 1),
    ],
)
def test_degrees_natural_rolls_and_the_cap(skill, modifier, roll, degrees):
    assert thrown(skill, roll, modifier).signed_degrees == degrees


@pytest.mark.parametrize("target", [1, 35, 60, 99])
def test_degrees_have_their_exact_odds(target):
    margin = target - icepool.d100
    exact = (margin >= 0).probability(True), (abs(margin) // 10 + 1)
    tests = [thrown(target, roll) for roll in range(1, 101)]
    assert sum(test.passed for test in tests) == 100 * exact[0]
    assert Counter(test.degrees for test in tests) == dict(exact[1].items())


@pytest.mark.parametrize(
    ("beat", "dice", "spent"),
    [("estimate", [90, 1], False), ("astronomican", [90, 90], True), ("steering", [88, 88, 5], True)],
)
def test_standing_orders_spend_one_reroll_a_test_but_none_on_the_estimate(beat, dice, spent):
    run = stage(beat, dice, state={"rerolls": 3})
    assert [(prompt.seat, prompt.gm) for prompt in asked(run, "reroll")] == [(0, False)]
    assert run.state["rerolls"] == 3 - spent


def test_the_player_can_spend_on_the_estimate_and_save_on_steering():
    assert stage("estimate", [90, 10], {"reroll": "reroll"}, {"rerolls": 1}).state["estimate"] == 20
    assert stage("steering", [88, 5], {"reroll": "keep"}, {"rerolls": 1}).state["rerolls"] == 1


@pytest.mark.parametrize(
    ("beat", "roll", "rerolls"), [("charting", 90, 2), ("astronomican", 10, 2), ("astronomican", 90, 0)]
)
def test_no_reroll_for_stage_iii_for_a_pass_or_with_none_left(beat, roll, rerolls):
    run = stage(beat, [roll], state={"rerolls": rerolls})
    assert (asked(run, "reroll"), len(targets(run))) == ([], 1)


@pytest.mark.parametrize("lasting", [False, True])
def test_the_gm_s_modifier_counts_once_in_a_reroll(lasting):
    controls = Controls(pace="orders", modifiers=[GmModifier(label="ash", value=-20, lasting=lasting)])
    dice = iter([90, 90])
    game = Game.board(RULESETS["black-crusade"], plan_of(voyage()), "", controls, lambda *_: next(dice))
    game.save.at.beat = "leaving"
    game.save.at.state["rerolls"] = 1
    game.proceed()
    tests = [event for event in game.events if event.kind == "test"]
    assert [(test.target, [term.value for term in test.modifiers]) for test in tests] == [(0, [-20, -20])] * 2

"""What an Infamy Point buys, and for whom."""

import pytest

from tests.rules.black_crusade.ship import NAVIGATOR, asked, stage, targets
from tests.rules.scripted import RULESETS

PASS, FAIL = 55, 56
"""Against 55, to find the Astronomican."""


def sighting(dice, answers=None, state=None, on=True, **seer):
    officer = {"name": "Seer", "role": "navigator", "skills": NAVIGATOR, "infamy_points": 2} | seer
    return stage("astronomican", dice, answers, state, officers=[officer], rulings={"infamy": on})


def on_offer(**seer):
    prompts = [prompt for roll in (PASS, FAIL) for prompt in sighting([roll], **seer).prompts]
    options = {option.key for prompt in prompts for option in prompt.options}
    return {key.removeprefix("infamy_") for key in options if key.startswith("infamy_")}


@pytest.mark.parametrize(
    ("patron", "corruption", "bought"),
    [
        (None, 20, {"bonus"}),
        (None, 21, {"bonus", "reroll", "degree"}),
        ("khorne", 21, {"bonus", "reroll", "degree"}),
        ("Nurgle", 21, {"bonus", "degree"}),
        ("tzeentch", 0, {"degree"}),
        ("tzeentch", 21, {"reroll", "degree"}),
    ],
)
def test_corruption_and_patron_say_what_is_on_offer(patron, corruption, bought):
    assert on_offer(patron=patron, corruption=corruption) == bought


def test_nothing_is_offered_without_points_or_without_the_ruling():
    assert on_offer(corruption=50, infamy_points=0) == on_offer(corruption=50, on=False) == set()


def test_a_bonus_is_the_only_point_that_its_test_takes():
    run = sighting([66], {"test.astronomican": "infamy_bonus"}, corruption=21)
    assert (targets(run), run.tracks["infamy_points@0"], asked(run, "infamy_failure")) == ([65], 1, [])


@pytest.mark.parametrize(
    ("dice", "answers", "patron", "beacon"),
    [
        ([FAIL, 35], {"infamy_failure": "infamy_reroll"}, None, 30),
        ([PASS], {"infamy_pass": "infamy_degree"}, None, 20),
        ([PASS, (5, 4)], {"infamy_pass": "infamy_degree"}, "tzeentch", 50),
    ],
)
def test_a_point_spent_after_the_roll_counts_and_passes_verify(dice, answers, patron, beacon):
    run = sighting(dice, answers, corruption=21, patron=patron)
    assert (run.state["beacon"], run.tracks["infamy_points@0"]) == (beacon, 1)
    first, second = run.of_kind("test")
    check = RULESETS["black-crusade"].check_test
    assert check(second, first) is None
    assert check(second, first.model_copy(update={"passed": not first.passed}))


def test_the_rituals_re_rolls_are_used_before_infamy():
    run = sighting([FAIL, FAIL], state={"rerolls": 1}, corruption=21)
    assert (len(asked(run, "reroll")), asked(run, "infamy_failure")) == (1, [])

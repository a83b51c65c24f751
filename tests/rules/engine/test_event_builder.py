import pytest

from tests.rules.scripted import RULESETS, Scripted, example, plan_of
from voidhelm_rules.engine.event_builder import EventBuilder
from voidhelm_rules.rogue_trader.skill_tests import SkillTest
from voidhelm_rules.table import Hand


@pytest.mark.parametrize(
    ("voyage", "label", "passed", "degrees", "sentence"),
    [
        ("prepared", "storm", True, 0, "Ada drags the ship through by main force."),
        ("prepared", "charting", True, 9, "Ada gets the passage down on vellum."),
        ("prepared", "storm", False, 0, "Ada is a heartbeat late on the wheel."),
        ("black-crusade", "again.leaving", True, 1, "Ada finds the thin place in the veil."),
        ("prepared", "juggling", True, 1, "Ada rises to it."),
        ("prepared", "juggling", False, 1, "Ada falls short."),
    ],
)
def test_a_result_is_told_in_the_most_particular_words_there_are(voyage, label, passed, degrees, sentence):
    plan = plan_of(example(voyage))
    ruleset = RULESETS[plan.ruleset]
    test = SkillTest(label, Hand("Ada", "pilot", 50, 0), (), False)
    test.total, test.target, test.passed, test.degrees = 50, 50, passed, degrees
    builder = EventBuilder(ruleset.phrasebook, plan, ruleset.tracks)
    assert builder.tested(test, [], None).sentence.en == sentence


def test_a_result_that_keeps_coming_up_is_told_differently_each_time():
    rounds = [(100, 1), (10, 1), (100, 1)] * 10
    run = Scripted(example("prepared"), rounds, beat="steering_check", state={"needed": 500})
    sentences = [test.sentence.en for test in run.of_kind("test")]
    assert len(set(sentences)) == len(sentences) == 10

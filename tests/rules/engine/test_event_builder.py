import pytest

from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.engine.event_builder import EventBuilder
from voidhelm_rules.rogue_trader.skill_tests import SkillTest
from voidhelm_rules.table import Hand


@pytest.mark.parametrize(
    ("voyage", "label", "passed", "degrees", "sentence"),
    [
        ("prepared", "steering", True, 0, "Ada holds the course, by a fingernail."),
        ("prepared", "steering", True, 9, "Ada finds a swift current, and rides it."),
        ("prepared", "steering", False, 0, "Ada lets the course slip, just a little."),
        ("black-crusade", "again.steering", True, 1, "Ada bends the ship to the course."),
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

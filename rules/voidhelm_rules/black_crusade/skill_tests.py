"""Tests as Black Crusade takes them, and the re-rolls that the ritual earns."""

from ..dice import Die
from ..officers.testing import helped_test
from ..table import Hand, Modifier, Question, Table
from ..voidship.percentile import PercentileTest, target_for
from .voyage import Voyage

REROLL = Question("reroll", ("keep", "reroll"))
ROUTINE_REROLL = Question("reroll", REROLL.options, routine=True)


class SkillTest(PercentileTest):
    """Every result has at least 1 degree. A natural 01 passes and a natural 100 fails."""

    __slots__ = ()

    def throw(self, die: Die) -> None:
        self._settle(target_for(self.hand.value, self.modifiers), die(100))

    def is_key(self) -> bool:
        """A failed ritual draws the warp's contempt."""
        return self.weighty or self.label == "ritual"

    def recurs(self) -> bool:
        return False

    def _settle(self, target: int, roll: int) -> None:
        self.target, self.total = target, roll
        self.passed = roll == 1 or (roll <= target and roll != 100)
        self.degrees = 1 + abs(target - roll) // 10 if self.passed == (roll <= target) else 1


class SecondTry(SkillTest):
    """A re-roll keeps what the GM added to the first try, and counts a lasting modifier only once."""

    __slots__ = ("first",)

    def __init__(self, first: SkillTest) -> None:
        super().__init__(f"again.{first.label}", first.hand, first.carried_over(), first.weighty)
        self.first = first

    def is_key(self) -> bool:
        """Choosing to re-roll was its click."""
        return False


def test_with_reroll(
    voyage: Voyage,
    table: Table,
    label: str,
    hand: Hand,
    modifiers: tuple[Modifier, ...] = (),
    standing: str = "keep",
    weighty: bool = True,
) -> SkillTest:
    """A test that the Navigator, if it is theirs and fails, may repeat once."""
    test = helped_test(voyage, table, SkillTest(label, hand, modifiers, weighty))
    if test.passed or not voyage.rerolls or hand.seat != voyage.plan.navigator_seat:
        return test
    question = REROLL if weighty else ROUTINE_REROLL
    result = {"total": test.total, "target": test.target}
    if table.choose(question, standing, hand.seat, label=label, left=voyage.rerolls, **result) == "keep":
        return test
    voyage.rerolls -= 1
    return table.test(SecondTry(test))

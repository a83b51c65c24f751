"""The d100 test: roll at or under a skill and its modifiers."""

from collections.abc import Sequence

from ..events import Tested
from ..log_checks import result_fault
from ..table import Hand, Modifier, Test
from ..text import Phrasebook, Text

__all__ = ["MODIFIER_CAP", "PercentileTest", "capped", "target_for"]

MODIFIER_CAP = 60


def capped(total: int) -> int:
    """What modifiers that add up to `total` are worth."""
    return MODIFIER_CAP if total > MODIFIER_CAP else -MODIFIER_CAP if total < -MODIFIER_CAP else total


def target_for(skill: int, modifiers: Sequence[Modifier]) -> int:
    total = 0
    for _, size in modifiers:
        total += size
    # Most totals are within the cap, and a forecast is quicker for not making the call.
    return skill + (total if -MODIFIER_CAP <= total <= MODIFIER_CAP else capped(total))


class PercentileTest(Test):
    """Each game counts degrees its own way, in `throw`."""

    __slots__ = ()

    def __init__(
        self, label: str, hand: Hand, modifiers: tuple[Modifier, ...], weighty: bool, secret: bool = False
    ) -> None:
        self.label = label
        self.hand = hand
        self.modifiers = modifiers
        self.weighty = weighty
        self.secret = secret

    @property
    def signed_degrees(self) -> int:
        return self.degrees if self.passed else -self.degrees

    def aim(self) -> tuple[int, Sequence[Modifier], int]:
        skill = self.hand.value
        target = target_for(skill, self.modifiers)
        lost_to_cap = target - skill - sum(size for _, size in self.modifiers)
        return skill, (*self.modifiers, ("cap", lost_to_cap)), target

    def describe(self, say: Phrasebook) -> tuple[str, Text]:
        return "1d100", say.name("skill", self.hand.skill)

    def outcome(self, say: Phrasebook) -> Text:
        return say.name("passed" if self.passed else "failed", self.degrees)

    @classmethod
    def fault_in(cls, logged: Tested, say: Phrasebook, bought_degrees: int = 0) -> str | None:
        """What is wrong with a logged test of this kind, whose total has been checked against its die."""
        if logged.formula != "1d100":
            return f"is a test on {logged.formula}, where the rules throw 1d100"
        if abs(logged.target - logged.base.value) > MODIFIER_CAP:
            return f"has modifiers of more than {MODIFIER_CAP}"
        test = cls("", Hand("", "", logged.target), (), False)
        test.throw(lambda faces: logged.total)
        test.degrees += bought_degrees
        return result_fault(logged, test, say)

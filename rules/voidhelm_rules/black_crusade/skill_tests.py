"""Tests as Black Crusade takes them, and the re-rolls that the ritual earns."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from ..dice import D5, Die
from ..officers.testing import helped_test
from ..table import Hand, Modifier, Question, Table
from ..voidship.percentile import PercentileTest, target_for
from .infamy import Favours, favours_of
from .voyage import Voyage

REROLL = Question("reroll", ("keep", "reroll"))
ROUTINE_REROLL = Question("reroll", REROLL.options, routine=True)
INFAMY_BONUS = ("infamy", 10)
INFAMY_AFTER_PASS = Question("infamy_pass", ("keep", "infamy_degree"), routine=True)
INFAMY_AFTER_FAILURE = Question("infamy_failure", ("keep", "infamy_reroll"))


class SkillTest(PercentileTest):
    """Every result has at least 1 degree. A natural 01 passes and a natural 100 fails."""

    __slots__ = ()

    has_series = False

    def throw(self, die: Die) -> None:
        self._settle(target_for(self.hand.value, self.modifiers), die(100))

    def is_key(self) -> bool:
        """A failed ritual draws the warp's contempt."""
        return self.weighty or self.label == "ritual"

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


class InfamousTest(SkillTest):
    """A test on which its taker may spend one Infamy Point."""

    __slots__ = ("favours", "spent")

    boosts: ClassVar[tuple[str, ...]] = ("infamy_bonus",)
    costs: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("infamy_bonus", "infamy_degree", "infamy_reroll"), "infamy_points"
    )

    def __init__(self, plain: SkillTest, favours: Favours) -> None:
        super().__init__(plain.label, plain.hand, plain.modifiers, plain.weighty)
        self.favours, self.spent = favours, ""

    def offers(self) -> Iterator[Question]:
        if not self.spent and (self.favours.degree if self.passed else self.favours.reroll):
            yield INFAMY_AFTER_PASS if self.passed else INFAMY_AFTER_FAILURE

    def take(self, option: str, die: Die) -> None:
        self.spent = option
        if option == "infamy_bonus":
            self.modifiers += (INFAMY_BONUS,)
        elif option == "infamy_degree":
            self.degrees += 1
        else:
            self.throw(die)


class UnboostedTest(InfamousTest):
    __slots__ = ()
    boosts = ()


def test_with_infamy(voyage: Voyage, table: Table, test: SkillTest, free_reroll: bool = False) -> SkillTest:
    """Nobody is asked to pay for a re-roll while they have a `free_reroll`."""
    plan, seat = voyage.plan, test.hand.seat
    if plan.rulings.infamy and seat is not None:
        favours = favours_of(plan, table, seat)
        favours = favours._replace(reroll=favours.reroll and not free_reroll)
        test = (InfamousTest if favours.bonus else UnboostedTest)(test, favours)
    helped_test(voyage, table, test)
    if isinstance(test, InfamousTest) and test.spent == "infamy_degree" and test.favours.many_degrees:
        test.degrees += table.roll("degrees", D5) - 1
        table.tell("infamy.degrees", "good", n=test.degrees)
    return test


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
    may_reroll = bool(voyage.rerolls) and hand.seat == voyage.plan.navigator_seat
    test = test_with_infamy(voyage, table, SkillTest(label, hand, modifiers, weighty), may_reroll)
    if test.passed or not may_reroll:
        return test
    question = REROLL if weighty else ROUTINE_REROLL
    result = {"total": test.total, "target": test.target}
    if table.choose(question, standing, hand.seat, label=label, left=voyage.rerolls, **result) == "keep":
        return test
    voyage.rerolls -= 1
    return table.test(SecondTry(test))

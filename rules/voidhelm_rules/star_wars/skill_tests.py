"""A skill roll: the Wild Die, Character Points and Force Points."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from ..dice import Die
from ..events import Tested, Thrown
from ..log_checks import result_fault
from ..table import Hand, Modifier, Question, Test
from ..text import Phrasebook, Text
from .dice_code import PIPS_PER_DIE, DiceCode

MOST_CHARACTER_POINTS = 2
WILD_ONE = Question("wild_die", ("add", "complication", "drop"), gm=True)
CHARACTER_POINT = Question("character_point", ("keep", "character_point"))

Difficulty = tuple[str, int]
"""Its name, as a key under `difficulty`, and its number."""


def exploding(die: Die) -> int:
    total = face = die(6)
    while face == 6:
        face = die(6)
        total += face
    return total


class SkillRoll(Test):
    """Modifiers add to the difficulty, and `degrees` is the margin in points, either way.

    The Wild Die is thrown first, with any throws that its sixes earn, and then the other dice.
    """

    __slots__ = ("difficulty", "forced", "highest_other", "points_spent", "wild")

    has_series = False
    boosts = ("force_point",)
    costs: ClassVar[Mapping[str, str]] = {
        "force_point": "force_points",
        "character_point": "character_points",
    }

    def __init__(
        self, label: str, hand: Hand, difficulty: Difficulty, modifiers: tuple[Modifier, ...] = ()
    ) -> None:
        self.label = label
        self.hand = hand
        self.difficulty = difficulty
        self.modifiers = modifiers
        self.weighty = True
        self.secret = self.forced = False
        self.points_spent = 0

    @property
    def pips(self) -> int:
        return self.hand.value * 2 if self.forced else self.hand.value

    def throw(self, die: Die) -> None:
        dice, pips = divmod(self.pips, PIPS_PER_DIE)
        self.target = max(1, self._unfloored())
        self.wild = exploding(die)
        others = [die(6) for _ in range(dice - 1)]
        self.highest_other = max(others) if others else 0
        self._settle(self.wild + sum(others) + pips)

    def _unfloored(self) -> int:
        total = self.difficulty[1]
        for _, size in self.modifiers:
            total += size
        return total

    def _settle(self, total: int) -> None:
        self.total = total
        self.passed = total >= self.target
        self.degrees = abs(total - self.target)

    def aim(self) -> tuple[int, Sequence[Modifier], int]:
        total = self._unfloored()
        return self.difficulty[1], (*self.modifiers, ("floor", max(0, 1 - total))), max(1, total)

    def describe(self, say: Phrasebook) -> tuple[str, Text]:
        return str(DiceCode(self.pips)), say.name("difficulty", self.difficulty[0])

    def outcome(self, say: Phrasebook) -> Text:
        return say.name("passed" if self.passed else "failed", self.degrees)

    def offers(self) -> Iterator[Question]:
        if self.wild == 1:
            yield WILD_ONE
        # No rule here rewards a wider pass, so points are offered only on a miss, until one is declined.
        for offered in range(0 if self.forced else MOST_CHARACTER_POINTS):
            if not self.passed and self.points_spent == offered:
                yield CHARACTER_POINT

    def take(self, option: str, die: Die) -> None:
        """A complication changes no number: the card names it, and the GM tells it."""
        if option == "force_point":
            self.forced = True
        elif option == "character_point":
            self.points_spent += 1
            self._settle(self.total + exploding(die))
        elif option == "drop":
            self._settle(self.total - self.wild - self.highest_other)


def fault_in(logged: Tested, earlier: Tested | None, say: Phrasebook) -> str | None:
    """What is wrong with a logged roll, found by throwing its dice again."""

    def showing(dice: list[Thrown]) -> Die:
        return lambda faces: dice.pop(0).value

    unused = list(logged.dice)
    try:
        code = DiceCode.parse(logged.formula)
        roll = SkillRoll("", Hand("", "", code), ("", logged.target))
        if earlier and logged.again:
            option = logged.again.key.rpartition(".")[2]
            if option == "drop":
                roll.throw(showing(list(earlier.dice)))
            roll.target = logged.target
            roll._settle(earlier.total)
            roll.take(option, showing(unused))
        else:
            roll.throw(showing(unused))
    except (ValueError, IndexError):
        return f"does not have the dice of its formula, {logged.formula}"
    if unused or str(code) != logged.formula or any(die.faces != 6 for die in logged.dice):
        return f"does not have the dice of its formula, {logged.formula}"
    return result_fault(logged, roll, say)

"""The d100 test as Rogue Trader takes it, with Fate to spend."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from ..dice import Die
from ..events import Tested
from ..table import Question
from ..text import Phrasebook, packaged
from .percentile import PercentileTest, target_for

__all__ = ["FATE_PHRASES", "FateTest"]

FATE_PHRASES = packaged(__package__, "fate.toml")
FATE_BONUS = 10
FATE_AFTER_PASS = Question("fate_pass", ("keep", "fate_degree"), routine=True)
FATE_AFTER_FAILURE = Question("fate_failure", ("keep", "fate_reroll"))


class FateTest(PercentileTest):
    """A bare pass or failure has 0 degrees, and 01 and 100 are not special."""

    __slots__ = ()

    boosts: ClassVar[tuple[str, ...]] = ("fate_bonus",)
    costs: ClassVar[Mapping[str, str]] = {"fate_bonus": "fate", "fate_degree": "fate", "fate_reroll": "fate"}

    def throw(self, die: Die) -> None:
        self.target = target = (
            target_for(self.hand.value, self.modifiers) if self.modifiers else self.hand.value
        )
        self.total = roll = die(100)
        self.passed = roll <= target
        self.degrees = abs(target - roll) // 10

    def offers(self) -> Iterator[Question]:
        # A test takes one Fate point at most.
        if ("fate", FATE_BONUS) not in self.modifiers:
            yield FATE_AFTER_PASS if self.passed else FATE_AFTER_FAILURE

    def take(self, option: str, die: Die) -> None:
        if option == "fate_bonus":
            self.modifiers += (("fate", FATE_BONUS),)
        elif option == "fate_degree":
            self.degrees += 1
        else:
            self.throw(die)

    @classmethod
    def fault_after(cls, logged: Tested, earlier: Tested | None, say: Phrasebook) -> str | None:
        """For `Ruleset.check_test`. A test that is logged with no dice has bought a degree."""
        if earlier and not logged.dice and (logged.total, logged.target) != (earlier.total, earlier.target):
            return "has another total or target than the test that it adds a degree to"
        return cls.fault_in(logged, say, bought_degrees=0 if logged.dice else 1)

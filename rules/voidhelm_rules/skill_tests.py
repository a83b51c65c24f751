"""A test of a skill: who takes it, what modifies it, and what a table needs to know in order to throw it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from .dice import Die
from .prompts import Question
from .text import Phrasebook, Text

Modifier = tuple[str, int]
"""Its name, as a key under `modifier` or as plain words, and its size."""


def without(modifiers: Sequence[Modifier], unwanted: Sequence[Modifier]) -> tuple[Modifier, ...]:
    """Of two that are alike, only one goes for each time that it is unwanted."""
    left = list(modifiers)
    for each in unwanted:
        if each in left:
            left.remove(each)
    return tuple(left)


@dataclass(frozen=True, slots=True)
class Hand:
    """Someone about to use a skill. `seat` is their place among the officers, if they have one."""

    name: str
    skill: str
    value: int
    seat: int | None = None


class Test(ABC):
    """One test of a skill. The table throws it, and the rule then reads its result off it."""

    __slots__ = (
        "degrees",
        "hand",
        "label",
        "lasting_modifiers",
        "modifiers",
        "passed",
        "secret",
        "target",
        "total",
        "weighty",
    )

    costs: ClassVar[Mapping[str, str]] = {}
    """The officer's track that each boost or offered option takes a point from."""
    boosts: ClassVar[tuple[str, ...]] = ()
    """Options to take before the dice are thrown."""
    hostile: ClassVar[bool] = False
    """Whether an enemy takes it, in which case the GM's lasting modifiers pass it by."""

    has_series: ClassVar[bool] = True
    """Whether tests of this kind come round after round. If not, each is put to its player."""

    label: str
    hand: Hand
    modifiers: tuple[Modifier, ...]
    lasting_modifiers: tuple[Modifier, ...]
    """Those of `modifiers` that the GM adds to every test. Only a live table sets it."""
    weighty: bool
    """Whether a failure matters enough that the default pace stops to offer a re-roll or the like."""
    secret: bool
    target: int
    total: int
    passed: bool
    degrees: int

    @abstractmethod
    def throw(self, die: Die) -> None:
        """Set `target`, `total`, `passed` and `degrees`."""

    @abstractmethod
    def aim(self) -> tuple[int, Sequence[Modifier], int]:
        """What the target starts from, every term added to it, and the target that results."""

    @abstractmethod
    def describe(self, say: Phrasebook) -> tuple[str, Text]:
        """The dice as a formula, and the name of what the target starts from."""

    @abstractmethod
    def outcome(self, say: Phrasebook) -> Text: ...

    def is_key(self) -> bool:
        """Whether at the pace "Key rolls" its player is offered points on a failure."""
        return self.weighty

    def is_key_roll(self) -> bool:
        """Whether they roll it themselves, too."""
        return self.is_key()

    def series(self) -> str | None:
        """The run of tests that it is one of. Only a run's first is rolled, until things worsen."""
        return self.label if self.has_series else None

    def is_dire(self) -> bool:
        """Whether its failure, as thrown, is put even to a player who wants asking only when it matters."""
        return True

    def carried_over(self) -> tuple[Modifier, ...]:
        """The modifiers to give a second try at this test. The table adds the lasting ones afresh."""
        return without(self.modifiers, getattr(self, "lasting_modifiers", ()))

    def offers(self) -> Iterator[Question]:
        """Questions to put after the throw. Each is answered before the next is asked for."""
        return iter(())

    def take(self, option: str, die: Die) -> None:
        """Apply a boost, or any option of an offer but its first, which changes nothing."""
        raise NotImplementedError(option)


AnyTest = TypeVar("AnyTest", bound=Test)

"""The gaming table as a rule sees it: the one place that dice, answers and losses go through.

A beat is a plain function of the voyage and a `Table`. At a live table a call may not return: the
beat stops there to wait for someone, and later runs again from its start with the same results up to
that call. So a beat takes everything that can vary from the table, and catches no exceptions.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal, TypeVar

from .dice import Dice, Die
from .events import Tone
from .inputs import LONGEST_TEXT
from .prompts import Answer
from .text import Phrasebook, Text, Value
from .tracks import TrackKey

__all__ = [
    "LARGEST_LOSS",
    "REROLL",
    "VETO",
    "AnyTest",
    "Hand",
    "Modifier",
    "Question",
    "Table",
    "Test",
    "VoyageOver",
    "is_ship_track",
    "moved",
    "officer_track",
]

Modifier = tuple[str, int]
"""Its name, as a key under `modifier` or as plain words, and its size."""

LARGEST_LOSS = 1000
REROLL = "?reroll"
VETO = "?veto"


def without(modifiers: Sequence[Modifier], unwanted: Sequence[Modifier]) -> tuple[Modifier, ...]:
    """Of two that are alike, only one goes for each time that it is unwanted."""
    left = list(modifiers)
    for each in unwanted:
        if each in left:
            left.remove(each)
    return tuple(left)


class VoyageOver(Exception):
    """Raised by a rule to end the voyage at once. Its only argument is the ending."""


@dataclass(frozen=True, slots=True)
class Hand:
    """Someone about to use a skill. `seat` is their place among the officers, if they have one."""

    name: str
    skill: str
    value: int
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """A choice that the rules give to people, worded under `ask.<key>`.

    The standing order is the answer taken when nobody is asked, as in a forecast.
    It is the first option unless the rule names another. A `routine` question is put only at the
    slowest pace. `number` (lowest, highest) and `text` add a box to type in. Options that come from
    a table are listed in `named`, and are all worded by `ask.<key>.named`, as `{name}`. Those in
    `need_text` mean nothing with an empty box, so people are asked to fill it in. Text longer than
    `longest_text` is refused. One that `recurs` round after round is put once at the pace "Key rolls", and
    its standing order, if chosen, then stands until the ship is worse off. That pace skips a `minor` one
    while the ship is sound.
    """

    key: str
    options: tuple[str, ...]
    gm: bool = False
    routine: bool = False
    gm_options: tuple[str, ...] = ()
    number: tuple[int, int] | None = None
    text: bool = False
    named: tuple[str, ...] = ()
    need_text: tuple[str, ...] = ()
    longest_text: int = LONGEST_TEXT
    recurs: bool = False
    minor: bool = False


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


@lru_cache(maxsize=1024)  # A forecast asks for the same few keys on every voyage.
def officer_track(track: str, seat: int) -> TrackKey:
    return TrackKey.of(track, seat)


def is_ship_track(key: str) -> bool:
    """Whether it is neither an officer's, an escort's nor a maximum."""
    return TrackKey(key).is_ships_own


def moved(level: int, amount: int, most: int | None) -> int:
    """A track's level after a change: never below 0, and never raised above its maximum."""
    after = max(0, level + amount)
    return after if most is None or amount <= 0 else min(after, max(most, level))


class Table(ABC):
    """Labels and keys name phrases of the ruleset; `values` fill their slots."""

    __slots__ = ()

    is_heard: ClassVar[bool] = True
    """False if nobody hears what is told, as in a forecast. A rule may then skip choosing its words."""

    @abstractmethod
    def roll(self, label: str, dice: Dice, secret: bool = False) -> int:
        """Roll plain dice, named by `roll.<label>`."""

    @abstractmethod
    def test(self, test: AnyTest) -> AnyTest:
        """Throw a test, with whatever points people spend on it, and hand it back."""

    def test_with_second_chance(self, test: Test, name: str) -> bool:
        """The same, but a failure is thrown again for free, thanks to `name`. Returns whether it was."""
        if self.test(test).passed:
            return False
        self.test(test)
        return True

    @abstractmethod
    def pick(self, hands: Sequence[Hand]) -> Hand:
        """Who takes a test. The first is the standing order."""

    @abstractmethod
    def choose(
        self, question: Question, standing: str = "", seat: int | None = None, /, **values: Value
    ) -> str:
        """Put a question to the table, to the GM, or to the player of the officer at `seat`."""

    @abstractmethod
    def ask(self, question: Question, number: int = 0, /, **values: Value) -> Answer:
        """Put a question that has a box to type in. `number` fills the box, and is the default."""

    @abstractmethod
    def approve(self, encounter: str, among: Sequence[str]) -> str:
        """Show the GM a coming encounter. Returns the one to play, `REROLL` or `VETO`."""

    def preview(self, encounter: str) -> None:  # noqa: B027
        """Show the GM the telling of an encounter that is coming without `approve`, to redraw or edit."""

    def hold(self, key: str, /, **values: Value) -> None:  # noqa: B027
        """Wait while the table plays a scene, until the GM sails on or ends the voyage there.

        Tell what invites the scene first. `hold.<key>`, if there is such a phrase, reminds the GM of it.
        """

    @abstractmethod
    def level(self, track: str) -> int: ...

    def lasting_modifier(self) -> int:
        """How much the GM is adding to every test, for a rule that works out a target beforehand."""
        return 0

    def undone_marks(self) -> Sequence[str]:
        """The parts that this voyage marked for repair, and whose marks the GM has since undone."""
        return ()

    @abstractmethod
    def change(self, track: str, amount: int, cause: str, follows: bool = False) -> int:
        """Move a track, and return how far it really moved.

        A loss that only `follows` from another is not offered to the GM for editing.
        """

    @abstractmethod
    def unattended(self) -> AbstractContextManager[None]:
        """Within this, standing orders answer everything, whatever the pace."""

    def overlong(self) -> bool:
        """Whether this beat has run long enough to keep other tables waiting.

        A rule that loops asks between rounds, and if so returns the id of a beat that carries on.
        """
        return False

    @abstractmethod
    def chapter(self, key: str, /, **values: Value) -> None:
        """Start a part of the story, headed `chapter.<key>`, unless it is already being told."""

    @abstractmethod
    def encounter(self, key: str) -> None:
        """Start the chapter of an encounter that has been approved."""

    def told(self) -> Answer | None:
        """After `encounter`: if it opened with a telling, the approval, with its `telling` and `number`."""
        return None

    @abstractmethod
    def tell(self, key: str, tone: Tone = "plain", /, **values: Value) -> None: ...

    def colour(self, deck: str, tone: Tone = "plain", /, **values: Value) -> None:  # noqa: B027
        """Tell one of the phrases `telling.<deck>.<n>`, if there are any. It throws no sealed die."""

    def unheard(self, group: str, rolled: str) -> str:
        """`rolled`, or another of the phrases `<group>.<key>` if the world has heard that one already."""
        return rolled

    @abstractmethod
    def whisper(self, key: str, /, **values: Value) -> None:
        """Tell the GM something that no player's browser may receive."""

    @abstractmethod
    def overrule(self, key: str, /, **values: Value) -> None:
        """Record in the open that the GM set the dice aside."""

    def repair(self, part: str) -> None:  # noqa: B027
        """Take a part off the ship's `damaged` list, and say so."""

    def set_condition(self, name: str, was: int, now: int) -> None:  # noqa: B027
        """Move one of the ship's `conditions` from one level to another, and say so. 0 clears it."""

    @abstractmethod
    def keep(self, book: Literal["routes", "damaged"], name: str, values: Mapping[str, str | int]) -> None:
        """Record something for later voyages. A route's `values` are keys of `[route]`."""

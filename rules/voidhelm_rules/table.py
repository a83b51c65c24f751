"""The gaming table as a rule sees it: the one place that dice, answers and losses go through.

A beat is a plain function of the voyage and a `Table`. At a live table a call may not return: the
beat stops there to wait for someone, and later runs again from its start with the same results up to
that call. So a beat takes everything that can vary from the table, and catches no exceptions.

A rule imports from here all that it hands to a table, wherever that is defined.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import ClassVar, Literal

from .dice import Dice
from .events import Tone
from .prompts import Answer, Question
from .skill_tests import AnyTest, Hand, Modifier, Test
from .text import Value
from .tracks import is_ship_track, moved, officer_track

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

LARGEST_LOSS = 1000
REROLL = "?reroll"
VETO = "?veto"


class VoyageOver(Exception):
    """Raised by a rule to end the voyage at once. Its only argument is the ending."""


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

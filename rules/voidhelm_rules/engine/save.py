"""A voyage as it is stored between clicks."""

from typing import Any, Self

from ..decks import DeckEvent
from ..prompts import Controls, GmModifier, Prompt
from ..ruleset import AnyRuleset, Status
from ..table import Modifier
from ..text import Record
from ..tracks import TrackKey

SAVE_VERSION = 1


class Drawn(Record):
    """A card of a `pile`: one of the GM's events, or else the phrase that has this `key`.

    `words` and `loss` are what the GM typed in approving it. It `reshuffles` a pile that was spent.
    """

    pile: str = ""
    key: str = ""
    event: DeckEvent | None = None
    words: str = ""
    loss: int = 0
    heard: bool = False
    reshuffles: bool = False


class Dealing(Record):
    """The telling approved for the `coming` encounter, and the keys of the decks that have been `tried`."""

    coming: Drawn | None = None
    tried: list[str] = []


class Checkpoint(Record):
    """The start of a beat. Numbers only ever rise, even across a rewind."""

    number: int
    beat: str
    state: dict[str, Any]
    ruleset_version: int = 1
    """The version of the ruleset that wrote `beat` and `state`."""
    dealing: Dealing = Dealing()

    @classmethod
    def of(
        cls, ruleset: AnyRuleset, voyage: Any, beat: str, number: int, dealing: Dealing | None = None
    ) -> Self:
        state = ruleset.saved_state.dump_python(voyage, mode="json")
        version = ruleset.saved_version
        return cls(
            number=number, beat=beat, state=state, ruleset_version=version, dealing=dealing or Dealing()
        )


class UsedModifiers(Record):
    """Next-test modifiers that a test has used up. A rewind to a beat in `first` to `last` restores them."""

    first: int
    last: int
    modifiers: list[GmModifier]


class Save(Record):
    """The beat in hand, and on its `tape` every die, answer and track reading that it has used.

    Tracks stand outside the beat, so a hand edit or an undo needs no replay. If changed rules force a
    beat to start again, `paid` holds how far it had moved each track, so that no loss is taken twice.
    `prepaid` is harm that the sheets held from play after a restored backup, which is not done again.
    """

    version: int = SAVE_VERSION
    ruleset_version: int = 1
    """The ruleset's version at departure. It never changes, because the plan is stored only then."""
    seed: str
    draws: int = 0
    at: Checkpoint
    tape: list[tuple[str, Any]] = []
    tracks: dict[TrackKey, int]
    paid: dict[TrackKey, int] = {}
    prepaid: dict[TrackKey, int] = {}
    let_off: list[tuple[int, TrackKey, int]] = []
    """Each use of `prepaid`, with the number of its beat, for a rewind to give back."""
    hand_edits: dict[TrackKey, tuple[int, int]] = {}
    """What was `prepaid` before the edits since the rules last moved a track, and the sum of those edits."""
    disturbed: bool = False
    """Whether a track or a modifier has changed since the waiting question was put."""
    revised_modifiers: list[Modifier] | None = None
    """What the rules would now give the test whose re-roll is on offer, if a track has changed that."""
    last_test: int = 0
    """The number of the beat that last threw a test."""
    used_modifiers: list[UsedModifiers] = []
    unnamed: int = 0
    """The number of the waiting beat, if no line of the log names it yet as a step to rewind to."""
    acted: Checkpoint | None = None
    """That beat's start, with the GM's actions since then done, so that a rewind to it leaves them be."""
    stops_at_test: bool = False
    """Whether a slice of play ended on the way to a test that it was to stop at."""
    undone_marks: list[str] = []
    """Parts whose marks for repair the GM has undone. Like tracks, they stand outside the beat."""
    chapter: str = ""
    dealing: Dealing = Dealing()
    heard: dict[str, list[str]] = {}
    queue: list[DeckEvent] = []
    """These two are used only by a voyage that has no world to keep them."""
    unqueued: list[tuple[int, DeckEvent]] = []
    """Each event taken from the queue, with the number of its beat, for a rewind to put back."""
    controls: Controls = Controls()
    settled: dict[str, int] = {}
    """What has been put to people at the pace "Key rolls", with how badly off the ship then was."""
    prompts: int = 0
    prompt: Prompt | None = None
    status: Status = Status()
    ending: str | None = None

    def count_hand_edit(self, track: TrackKey, step: int) -> None:
        """Putting a sheet back uses up what was prepaid. Edits add up, so a corrected slip uses none."""
        credit, edited = self.hand_edits.get(track, (self.prepaid.get(track, 0), 0))
        if credit:
            self.prepaid[track], self.hand_edits[track] = credit, (credit, edited + step)
            draw_on(self.prepaid, track, -edited - step)


def draw_on(credit: dict[TrackKey, int], track: TrackKey, amount: int) -> int:
    """Take as much of `amount` as there is in `Save.paid` or `Save.prepaid`, and return how much."""
    held = credit.get(track, 0)
    if amount * held <= 0:
        return 0
    drawn = min(amount, held, key=abs)
    credit[track] -= drawn
    return drawn

"""What happened on a voyage. Events carry their dice and words, so history never reruns the rules."""

from typing import Annotated, Literal

from pydantic import Field

from .text import Record, Text
from .tracks import TrackKey

__all__ = [
    "Changed",
    "Chapter",
    "Chosen",
    "Ended",
    "Event",
    "Fact",
    "Happening",
    "Kept",
    "Note",
    "Overruled",
    "Rolled",
    "Sealed",
    "Term",
    "Tested",
    "Thrown",
    "Tone",
]

Tone = Literal["plain", "good", "bad", "gm"]


class Thrown(Record):
    """One die. `draw` is its place in the seed's sequence, or `None` if the GM typed it in."""

    faces: int
    value: int
    draw: int | None


class Term(Record):
    label: Text
    value: int


class Fact(Record):
    """A line of the voyage's state, such as a clock or a raging storm."""

    label: Text
    value: Text
    secret: bool = False
    alarming: bool = False


class Happening(Record):
    """`text` tells the whole event in a sentence. A `secret` event is for GMs alone."""

    text: Text
    beat: int = 0
    secret: bool = False


class Chapter(Happening):
    kind: Literal["chapter"] = "chapter"
    key: str
    flavour: Text | None = None
    encounter: bool = False
    picture: str = ""
    sound: str = ""


class Note(Happening):
    kind: Literal["note"] = "note"
    tone: Tone = "plain"


class Rolled(Happening):
    kind: Literal["roll"] = "roll"
    label: Text
    formula: str
    dice: list[Thrown]
    total: int


class Tested(Happening):
    """A test. When a spent point changes it, a second event follows with only the new dice."""

    kind: Literal["test"] = "test"
    label: Text
    who: Text
    skill: Text
    formula: str
    base: Term
    modifiers: list[Term]
    target: int
    dice: list[Thrown]
    total: int
    passed: bool
    degrees: int
    outcome: Text
    again: Text | None = None
    hostile: bool = False
    """An enemy took it, so a pass is bad news."""
    sentence: Text | None = None
    """The result with no figures in it, to read aloud. Logs from 0.1.0 have none."""


class Changed(Happening):
    """A track moved. With `by_hand`, someone had already moved it on the sheet."""

    kind: Literal["change"] = "change"
    track: TrackKey
    label: Text
    cause: Text
    before: int
    after: int
    levels: list[Text]
    harm: bool
    by_hand: bool = False
    undoable: bool = True


class Chosen(Happening):
    kind: Literal["choice"] = "choice"
    question: str
    option: str


class Overruled(Happening):
    """The GM set the dice or the rules aside."""

    kind: Literal["override"] = "override"


class Kept(Happening):
    """Something that later voyages should know: a charted route, a part's damage or repair, or a condition.

    A condition's `values` are the level that it `was`, and that it is `now`.
    """

    kind: Literal["kept"] = "kept"
    book: Literal["routes", "damaged", "repaired", "conditions"]
    name: str
    values: dict[str, str | int] = {}
    undoable: bool = False


class Sealed(Happening):
    kind: Literal["seal"] = "seal"
    seal: str


class Ended(Happening):
    """`fingerprint` stands for the whole log. Whoever keeps the log fills it in."""

    kind: Literal["ending"] = "ending"
    ending: str
    facts: list[Fact]
    figures: dict[str, int | float]
    seconds: int
    seed: str
    draws: int
    fingerprint: str = ""
    flavour: Text | None = None


Event = Annotated[
    Chapter | Note | Rolled | Tested | Changed | Chosen | Overruled | Kept | Sealed | Ended,
    Field(discriminator="kind"),
]

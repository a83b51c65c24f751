"""The questions that a voyage stops for, their answers, and the settings for when it stops."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from .events import Event
from .inputs import LONGEST_TEXT, Whole
from .text import Record, Text

__all__ = ["PACES", "Answer", "Controls", "GmModifier", "NumberEntry", "Option", "Pace", "Prompt", "Telling"]

Pace = Literal["rolls", "key_rolls", "decisions", "orders"]
PACES: tuple[Pace, ...] = ("rolls", "key_rolls", "decisions", "orders")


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


class Option(Record):
    key: str
    label: Text
    gm_only: bool = False
    needs_text: bool = False


class NumberEntry(Record):
    label: Text
    low: int
    high: int
    value: int


class Telling(Record):
    """One way to tell a coming encounter. `name` and `notes` are those of a GM's own event."""

    key: str
    text: Text
    name: str = ""
    notes: str = ""
    heard: bool = False


class Prompt(Record):
    """A question waiting for its answer. One for the `gm` is a secret, options and all.

    `seat` is the officer whose player should answer. `held` is what led up to a coming encounter,
    which stays out of the log until the GM has ruled on it. A `shortcut` labels a way to give the standing
    answer and be asked less. The first of its `tellings` is played, unless the answer names another.
    """

    number: int = 0
    key: str
    kind: Literal["choice", "roll", "approval"] = "choice"
    text: Text
    detail: Text | None = None
    options: list[Option]
    standing: str
    gm: bool = False
    seat: int | None = None
    number_entry: NumberEntry | None = None
    text_entry: Text | None = None
    longest_text: int = LONGEST_TEXT
    held: list[Event] = Field(default_factory=list)
    shortcut: Text | None = None
    tellings: list[Telling] = Field(default_factory=list)


class Answer(Record):
    """`dice` are real dice that the GM threw for a roll prompt, in order. `shortcut` takes the prompt's.

    An approval may name a `telling` by its key, and its `text` then replaces that one's words.
    """

    option: Annotated[str, Field(max_length=200)]
    # Each prompt has its own limits, and a bill in credits can be large.
    number: Annotated[int, Field(ge=-(10**15), le=10**15)] | None = None
    text: Annotated[str, Field(max_length=LONGEST_TEXT)] = ""
    telling: Annotated[str, Field(max_length=200)] = ""
    dice: Annotated[list[Annotated[int, Field(ge=0, le=1000)]], Field(max_length=100)] = Field(
        default_factory=list
    )
    shortcut: bool = False


class GmModifier(Record):
    """Added to the next test, or with `lasting` to every test until the GM takes it away."""

    label: Annotated[str, Field(min_length=1, max_length=60)]
    value: Annotated[Whole, Field(ge=-100, le=100)]
    lasting: bool = False


class Controls(Record):
    """`pace` stops for all rolls, for key rolls and decisions, only for decisions, or for none of them.

    If a player chose the pace (`paced_by_gm` is false), the GM is still asked the GM's own questions.
    `waved_through` lists the encounters that need no approval. With `always_holds`, a scene holds the
    voyage even under standing orders. Shortcuts fill `waved_for_now`, with more encounters, and `sparing`,
    with the seats whose players want to be offered points only when it matters.
    """

    pace: Pace = "decisions"
    paced_by_gm: bool = True
    waved_through: list[str] = []
    waved_for_now: list[str] = []
    sparing: list[int] = []
    always_holds: bool = False
    review_losses: bool = False
    modifiers: list[GmModifier] = []

    def waves(self, encounter: str) -> bool:
        return encounter in self.waved_through or encounter in self.waved_for_now

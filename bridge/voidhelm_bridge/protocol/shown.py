"""What people are shown. The module, the terminal and the journal each render these.

A `Public` type lists what may reach a player's browser. Its private twin may grow, and the new field stays
a secret until it is added here too.
"""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from voidhelm_rules.events import Event, Fact
from voidhelm_rules.form import Section
from voidhelm_rules.inputs import LONGEST_TEXT
from voidhelm_rules.prompts import NumberEntry, Option, Pace, Prompt, Telling
from voidhelm_rules.text import Record, Text

from .journeys import Course, ShownJourney
from .record import ShownDate
from .secrecy import ShownSecret


class Public(Record):
    """Built from a private twin, it takes only the fields that it lists."""

    model_config = ConfigDict(from_attributes=True)


class Landed(Record):
    before: int
    after: int


class PublicLine(Public):
    """An event in a voyage's log, with what has become of it since.

    `landed` is how the sheet really moved, where that is not how the event has it. A `reversal`
    takes back other lines, which are then `undone`, or `struck` if it was a rewind.
    """

    number: int
    card: int
    event: Event
    landed: Landed | None = None
    unwritten: bool = False
    undone: bool = False
    struck: bool = False
    reversal: bool = False


class Line(PublicLine):
    """A line as it is stored, and as the GM sees it. Its event may be secret."""


class PublicPrompt(Public):
    """A question for players. It is never the GM's, and nothing is held back with it."""

    number: int
    key: str
    kind: Literal["choice", "roll"]
    text: Text
    detail: Text | None
    options: list[Option]
    standing: str
    gm: Literal[False]
    seat: int | None
    number_entry: NumberEntry | None
    text_entry: Text | None
    longest_text: int = LONGEST_TEXT
    tellings: Annotated[list[Telling], Field(max_length=0)] = []
    held: Annotated[list[Event], Field(max_length=0)]
    shortcut: Text | None = None


class PublicFact(Public):
    """A `secret` one says only that it is unknown."""

    label: Text
    value: Text
    secret: bool
    alarming: bool


class PublicTurn(Public):
    """It has no `prompt` while the voyage waits for the GM."""

    waiting: Text
    prompt: PublicPrompt | None
    owners: list[str]


class Turn(Record):
    """Who the voyage is waiting for. GMs, and owners of any UUID in `owners`, may answer."""

    waiting: Text
    prompt: Prompt | None
    owners: list[str]


class Card(Public):
    """A chat message. It reaches every player, so it never holds a secret."""

    voyage: str
    number: int
    ruleset: str
    ship: str
    lines: list[PublicLine]
    turn: PublicTurn | None = None
    done: int = 0
    needed: int = 0
    journey: ShownJourney | None = None
    departed: ShownDate | None = None
    ended: ShownDate | None = None
    record: str = ""
    """On the last card, the id of the journal entry that lists the ship's voyages."""


class LogPage(Record):
    """A stretch of the story so far. `page` counts back from the latest, which is 0."""

    lines: list[PublicLine]
    page: int
    pages: int


class Gauge(Public):
    key: str
    label: Text
    level: int
    most: int | None
    state: Text | None


class Trouble(Record):
    """Changes that did not reach an actor's sheet."""

    actor: str
    text: Text
    changes: list[Text]


class GmView(Record):
    secrets: list[Line]
    actions: dict[str, Text]
    modifiers: list[Text]
    troubles: list[Trouble]
    clock: Text | None
    may_hold: bool = False
    secret: ShownSecret | None = None


class PublicProgress(Public):
    """What the GM's window and the players' have in common."""

    voyage: str
    revision: int
    ruleset: str
    subject: str
    ship: str
    heading: Text
    ending: Text | None
    pace: Pace
    owners: list[str]
    done: int
    needed: int
    gauges: list[Gauge]
    dates: list[ShownDate] = []
    journey: ShownJourney | None = None


class PublicView(PublicProgress):
    """A voyage as a player's window shows it."""

    facts: list[PublicFact]
    turn: PublicTurn | None
    gm: None


class View(PublicProgress):
    """A voyage as the GM's window shows it."""

    facts: list[Fact]
    turn: Turn | None
    gm: GmView | None


class Danger(Record):
    """A button that destroys something. Once `question` is confirmed, submit only `path`, set to true."""

    path: str
    label: Text
    question: Text


class FormView(Record):
    """`odds` says whether `Odds` frames will follow for these inputs, and `no_odds` why not.

    `basis` sums up what the form was laid out from. If that has changed by the time it is submitted,
    nothing is done, and the form comes back afresh.
    """

    title: Text
    ruleset: str = ""
    notes: list[Text] = []
    problems: list[Text] = []
    sections: list[Section]
    submit: Text
    quote: str = ""
    odds: bool = False
    no_odds: Text | None = None
    basis: str = ""
    danger: Danger | None = None
    course: Course | None = None


class FleetRow(Record):
    """A row of the fleet list: a ship that can sail, or a voyage to reopen."""

    ship: str
    subject: str
    voyage: str = ""
    detail: Text | None = None
    kept: bool = False
    under_way: bool = False
    dates: list[ShownDate] = []
    secret: bool = False

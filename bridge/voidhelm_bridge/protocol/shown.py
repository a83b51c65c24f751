"""What people are shown. The module, the terminal and the journal each render these."""

from voidhelm_rules.events import Event, Fact
from voidhelm_rules.form import Section
from voidhelm_rules.prompts import Pace, Prompt
from voidhelm_rules.text import Record, Text


class Landed(Record):
    before: int
    after: int


class Line(Record):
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


class Turn(Record):
    """Who the voyage is waiting for. GMs, and owners of any UUID in `owners`, may answer."""

    waiting: Text
    prompt: Prompt | None
    owners: list[str]


class Card(Record):
    """A chat message. It reaches every player, so it never holds a secret."""

    voyage: str
    number: int
    ruleset: str
    ship: str
    lines: list[Line]
    turn: Turn | None = None
    done: int = 0
    needed: int = 0


class Gauge(Record):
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


class View(Record):
    """A voyage as its window shows it. In the players' view `gm` is `None`."""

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
    facts: list[Fact]
    gauges: list[Gauge]
    turn: Turn | None
    gm: GmView | None


class FormView(Record):
    """`odds` says whether `Odds` frames will follow for these inputs, and `no_odds` why not."""

    title: Text
    ruleset: str = ""
    notes: list[Text] = []
    problems: list[Text] = []
    sections: list[Section]
    submit: Text
    quote: str = ""
    odds: bool = False
    no_odds: Text | None = None


class FleetRow(Record):
    """A row of the fleet list: a ship that can sail, or a voyage to reopen."""

    ship: str
    subject: str
    voyage: str = ""
    detail: Text | None = None
    kept: bool = False
    under_way: bool = False

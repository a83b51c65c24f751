"""Frames from a GM's tab to the server."""

from typing import Annotated, Any, Literal

from pydantic import Field

from voidhelm_rules.prompts import Answer, Pace

from .chart_files import ExportChart, ImportChart
from .chart_orders import EditChart, LookAtChart
from .decks import DeckOrder
from .secrecy import SettleSecret, TellTime
from .wire import Count as Count
from .wire import Id as Id
from .wire import Wire as Wire

Length = Annotated[float, Field(gt=0, le=10_000)]
Receipts = Annotated[list[str], Field(fail_fast=True)]
Scalar = int | float | bool | Annotated[str, Field(max_length=2000)] | None


class Hello(Wire):
    """The first frame. It carries a `token` from an earlier pairing, or the `code` for a new one.

    A tab lists as `features` what it understands beyond the first release: `news`, `rough_odds`,
    `secrets`, and `sites` if it can ask the GM about `known_elsewhere`. `same_as` is their answer: one of
    those addresses, or its own.
    """

    type: Literal["hello"]
    protocol: int
    world: Id
    system: Id
    user: Id
    token: Id = ""
    code: Id = ""
    features: list[Id] = []
    same_as: Id | None = None


class Item(Wire):
    """`original_name` is what it was called before a translation module renamed it."""

    name: str
    original_name: str = ""
    type: str
    source: dict[str, Any] = {}
    prepared: dict[str, Any] = {}


class Actor(Item):
    """`source` is its stored `system` data, and `prepared` the same after the game system's sums."""

    uuid: Id
    player: bool = False
    receipts: Receipts = []
    items: Annotated[list[Item], Field(max_length=5000, fail_fast=True)] = []


class Listing(Wire):
    """An entry of Foundry's actor or user directory. `ship` says whether an actor has a Navigate button."""

    uuid: Id
    name: str
    type: str
    ship: bool = True


class Surroundings(Wire):
    """What a form may draw on. An actor that cannot be found is `None`.

    `unlisted` counts the actors for which `directory` had no room.
    """

    unlisted: Count = 0
    actors: Annotated[dict[Id, Actor | None], Field(max_length=200)] = Field(default_factory=dict)
    party: Annotated[list[Id], Field(max_length=100)] = Field(default_factory=list)
    directory: Annotated[list[Listing], Field(max_length=10_000, fail_fast=True)] = Field(
        default_factory=list
    )


class SheetNow(Wire):
    """The watched fields of an actor as the tab sees them, and the writes that they include."""

    values: Annotated[dict[str, Scalar], Field(max_length=200)]
    receipts: Receipts


class Sender(Wire):
    """Who clicked, as Foundry vouches for it. `owns` is their own UUID and those of their actors."""

    id: Id
    name: Id
    gm: bool
    owns: list[Id]


class FillForm(Wire):
    """Show a form with `edits` laid over it, or with `submit` carry it out.

    `quote` repeats the form's own, so that a window left open is known to be stale. `basis` is that of the
    form last shown, and goes with every request: it keeps each edit on its row when rows come and go. `tab`
    tells apart one user's browser tabs, so that each gets its odds.
    """

    do: Literal["form"]
    form: Id
    subject: Id = ""
    voyage: Id = ""
    edits: Annotated[dict[Id, bool | Annotated[str, Field(max_length=2000)]], Field(max_length=4000)] = {}
    submit: bool = False
    quote: Id = ""
    tab: Id = ""
    basis: Annotated[str, Field(max_length=20_000)] = ""


class Look(Wire):
    """Ask for a voyage's view, or with no `voyage` for the world's ships and recent voyages."""

    do: Literal["look"]
    voyage: Id = ""
    log_page: Annotated[int, Field(ge=0)] | None = None
    """Also ask for a page of the voyage's log, counted back from the latest, which is 0."""


class Sync(Wire):
    """One of a voyage's sheets has been edited."""

    do: Literal["sync"]
    voyage: Id


class AnswerPrompt(Wire):
    do: Literal["answer"]
    voyage: Id
    prompt: Count
    answer: Answer


class SetPace(Wire):
    do: Literal["pace"]
    voyage: Id
    pace: Pace


class Act(Wire):
    """`abandon`, `hold_voyage`, `clear_modifiers`, or one of the actions in the GM's view."""

    do: Literal["act"]
    voyage: Id
    action: Id


class Undo(Wire):
    do: Literal["undo"]
    voyage: Id
    line: Count


class SettleTrouble(Wire):
    """Try an actor's failed writes again, or give them up."""

    do: Literal["trouble"]
    voyage: Id
    actor: Id
    retry: bool


class Calendar(Wire):
    """How long a day is in the world."""

    hours_per_day: Length = 24
    minutes_per_hour: Length = 60
    seconds_per_minute: Length = 60


class Now(Wire):
    """The world's clock, in its own seconds, and how long its days are."""

    time: float = Field(ge=-(2**53), le=2**53)
    calendar: Calendar = Field(default_factory=Calendar)


class MoveClock(Wire):
    """Accept the offer to move the world's clock from `now`, or with `None` decline it."""

    do: Literal["clock"]
    voyage: Id
    now: float | None
    calendar: Calendar = Field(default_factory=Calendar)


class SteerJourney(Wire):
    """At the end of a leg, go on to the next or end the journey there."""

    do: Literal["journey"]
    voyage: Id
    action: Literal["sail_on", "stop"]


VoyageOrder = AnswerPrompt | SetPace | Act | Undo | SettleTrouble | MoveClock
Order = Annotated[
    FillForm
    | Look
    | Sync
    | VoyageOrder
    | SteerJourney
    | SettleSecret
    | TellTime
    | LookAtChart
    | EditChart
    | ImportChart
    | ExportChart
    | DeckOrder,
    Field(discriminator="do"),
]


class Request(Wire):
    """A click. Every paired tab forwards it under the same `id`, and it takes effect once.

    It is `private` if the tab is asking for its own user, so that the reply goes no further. The module
    of 0.1.0 sends no `now`.
    """

    type: Literal["request"]
    id: Id
    sender: Sender
    order: Order
    private: bool = False
    now: Now | None = None
    sheets: Annotated[dict[Id, SheetNow | None], Field(max_length=200)] = {}
    surroundings: Surroundings = Field(default_factory=Surroundings)


class Ack(Wire):
    """How a chore went. For a write, `before` and `after` line up with its fields."""

    type: Literal["ack"]
    id: Id
    revision: Count
    outcome: Literal["done", "moved", "refused", "missing"]
    before: list[Scalar] = []
    after: list[Scalar] = []
    reason: Annotated[str, Field(max_length=500)] = ""


Inbound = Annotated[Hello | Request | Ack, Field(discriminator="type")]

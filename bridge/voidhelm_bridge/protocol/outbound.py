"""Frames from the server to a GM's tab."""

from typing import Annotated, Literal

from pydantic import Field

from voidhelm_rules.forecast.odds import Forecast, Worth
from voidhelm_rules.text import Record, Text

from .chart import PublicChart, ShownChart
from .chart_files import ChartReport
from .decks import ShownDecks
from .inbound import Scalar
from .record import RecordPage
from .shown import Card, FleetRow, FormView, LogPage, PublicView, View

Watch = dict[str, list[str]]
"""The paths under `system` to report with each click on a voyage, by actor."""


DenialReason = Literal[
    "unpaired",
    "wrong_code",
    "slow_down",
    "update_module",
    "update_server",
    "bad_frame",
    "storage",
    "known_elsewhere",
]


class Welcome(Record):
    """`token` is set only when a code has just been exchanged for it."""

    type: Literal["welcome"] = "welcome"
    version: str
    token: str = ""


class Denied(Record):
    """The only frame that an unpaired connection gets. The server then hangs up.

    With `known_elsewhere`, `elsewhere` has the addresses at which a world of that id is paired.
    """

    type: Literal["denied"] = "denied"
    reason: DenialReason
    elsewhere: list[str] = Field(default_factory=list, exclude_if=lambda addresses: not addresses)


class Standing(Record):
    """Whether this tab is the one that does chores, and which actor types get a Navigate button.

    An actor whose type is in `ship_fields` gets one only if it has stored one of those paths. With
    `offers_rulings`, the tab opens the form `new_rulings`.
    """

    type: Literal["standing"] = "standing"
    writer: bool
    ship_types: list[str]
    ship_fields: dict[str, list[str]] = {}
    offers_rulings: bool = False


class News(Record):
    """The world's ships, settings, maps or routes have changed, so an open window may be out of date.

    The writer passes it on to the players, unless it comes of a `secret` voyage.
    """

    type: Literal["news"] = "news"
    secret: bool = False


class Need(Record):
    """The tab should send the same request again, with these attached.

    With `catch_up`, it should first make sure that it has heard all that Foundry has to tell it.
    """

    actors: list[str] = []
    sheets: Watch = {}
    catch_up: bool = False


class Reply(Record):
    """It holds only what the sender may see."""

    type: Literal["reply"] = "reply"
    id: str
    refusal: Text | None = None
    need: Need | None = None
    form: FormView | None = None
    view: PublicView | None = None
    fleet: list[FleetRow] | None = None
    chart: ShownChart | PublicChart | None = None
    report: ChartReport | None = None
    chart_file: str | None = None
    log: LogPage | None = None
    decks: ShownDecks | None = None


class Update(Record):
    """A voyage has changed. The writer passes `public` on to the players.

    A secret voyage has no `public` view, and only a tab with the feature `secrets` hears of it.
    """

    type: Literal["update"] = "update"
    private: View
    public: PublicView | None
    watch: Watch


class ChartUpdate(Record):
    """The chart has changed, or a ship on it has moved. The writer passes `public` on to the players."""

    type: Literal["chart"] = "chart"
    private: ShownChart
    public: PublicChart | None


class Odds(Record):
    """The forecast for the form that `request` asked for. `precautions` come in a second frame.

    Only `public` odds may be passed on to another browser. On a chart, each `way` has frames of its own,
    and only the chosen one gets `precautions`. A tab with the feature `rough_odds` first gets `rough`
    frames, which rest on fewer voyages.
    """

    type: Literal["odds"] = "odds"
    request: str
    user: str
    public: bool
    way: str = ""
    rough: bool = False
    forecast: Forecast
    precautions: list[Worth] | None = None


class NoOdds(Record):
    """The forecast that `request` asked for has failed for this `way`, and no more of it is coming."""

    type: Literal["no_odds"] = "no_odds"
    request: str
    user: str
    public: bool
    way: str = ""
    reason: Text


class Notice(Record):
    """Something that the GM must know, and that answers no click."""

    type: Literal["notice"] = "notice"
    text: Text


class PostCard(Record):
    """Without `create`, this only amends the card, and a card that someone has deleted stays deleted.

    The latest card names the id that would come `next`. Any card from there on that is older than this one
    is from play that a restored backup has forgotten.
    """

    do: Literal["card"] = "card"
    card: Card
    create: bool
    next: str = ""


class FieldWrite(Record):
    path: str
    expect: Scalar
    value: Scalar


class WriteSheet(Record):
    """The chore's id is the receipt, and `follows` is the last one that the actor should already have."""

    do: Literal["write"] = "write"
    actor: str
    follows: str
    fields: list[FieldWrite]
    options: dict[str, bool] = {}
    """For the game system, to be passed on with the update."""


class WriteJournal(Record):
    """The ship's `record` comes with each log, and not as a chore that 0.1.0's module would never do."""

    do: Literal["journal"] = "journal"
    title: Text
    log: Card
    record: RecordPage | None = None
    escorts: list[RecordPage] = []


class AdvanceClock(Record):
    do: Literal["clock"] = "clock"
    start: float
    seconds: int


class MoveToken(Record):
    """Put the middle of a ship's token these shares of the way `across` and `down` a scene's picture.

    A ship with no actor has a `name`, and its token is the one of that name.
    """

    do: Literal["token"] = "token"
    scene: str
    ship: str
    name: str
    across: float
    down: float


Task = PostCard | WriteSheet | WriteJournal | AdvanceClock | MoveToken


class Chore(Record):
    """Something for the writer to do in Foundry. It is sent until acknowledged, so it must be safe twice."""

    type: Literal["chore"] = "chore"
    id: str
    revision: int
    task: Annotated[Task, Field(discriminator="do")]


Outbound = Annotated[
    Welcome | Denied | Standing | News | Reply | Update | ChartUpdate | Odds | NoOdds | Notice | Chore,
    Field(discriminator="type"),
]

"""The GM's own encounters. They are secret until played, so every order here needs a `private` request."""

from typing import Annotated, Literal

from pydantic import Field

from voidhelm_rules.text import Record, Text

from .chart_files import ChosenFile
from .wire import Id, Wire

LongText = Annotated[str, Field(max_length=20_000)]


class OnEvent(Wire):
    action: Literal["duplicate", "delete"]
    deck: Id
    event: Id


class DeleteDeck(Wire):
    action: Literal["delete_deck"]
    deck: Id


class QueueEvent(Wire):
    """Have a ship meet this event next, after any that are queued for it already."""

    action: Literal["queue"]
    ship: Id
    deck: Id
    event: Id


class Unqueue(Wire):
    action: Literal["unqueue"]
    ship: Id
    entry: Id


class TableResult(Wire):
    """A result of a RollTable, as plain text. `notes` is what its secret blocks held."""

    name: LongText = ""
    text: LongText = ""
    notes: LongText = ""
    picture: LongText = ""


class AddRollTable(Wire):
    """Each result becomes an event of `deck`, or of a new deck with the table's `name`."""

    action: Literal["roll_table"]
    name: LongText
    deck: Id = ""
    results: Annotated[list[TableResult], Field(max_length=1000)]


class ImportDecks(Wire):
    """Take in the decks of a house rules file. It needs `confirm` to replace any of the world's."""

    action: Literal["import"]
    file: ChosenFile
    confirm: bool = False


class ExportDecks(Wire):
    action: Literal["export"]


DeckAction = OnEvent | DeleteDeck | QueueEvent | Unqueue | AddRollTable | ImportDecks | ExportDecks


class DeckOrder(Wire):
    """The reply has the world's decks as they then are. With no `action`, it only asks for them."""

    do: Literal["decks"]
    action: Annotated[DeckAction, Field(discriminator="action")] | None = None


class ListedEvent(Record):
    """`opening` is the start of its text, and `traits` sum up the rest of it."""

    id: str
    name: str
    opening: str
    traits: list[Text]


class ListedDeck(Record):
    """`on_chart` is the id of its place or lane. One `from_file` is the server's, and cannot be edited."""

    id: str
    name: str
    plays: Text
    on_chart: str
    from_file: bool
    events: list[ListedEvent]


class QueueEntry(Record):
    id: str
    name: str


class ShipQueue(Record):
    ship: str
    name: str
    under_way: bool
    entries: list[QueueEntry]


class DeckOutcome(Record):
    """What an action came to. `deck` is one that it has made.

    With a `problem` nothing was done, nor with a `question` until the GM has confirmed it.
    """

    problem: str = ""
    told: list[Text] = []
    question: Text | None = None
    deck: str = ""
    file: str = ""


class ShownDecks(Record):
    ruleset: str
    decks: list[ListedDeck]
    queues: list[ShipQueue]
    outcome: DeckOutcome

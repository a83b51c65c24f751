"""Events as data, in decks: the same for a GM's own, a house rules file's and the ruleset's tellings."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .dice import TypedDice
from .inputs import Fault, Input, Label, Name, Prose, Switch, Whole, one_of
from .spelling import fold

__all__ = [
    "DECK_KINDS",
    "MOST_DECKS",
    "MOST_EVENTS",
    "ON_ARRIVAL",
    "ON_THE_WAY",
    "OWN_EVENT",
    "Deck",
    "DeckEvent",
    "EventTest",
    "Outcome",
    "Setting",
]

MOST_DECKS = 200
MOST_EVENTS = 100
LONGEST_PATH = 1000
DeckKind = Literal["row", "region", "place", "lane", "loose"]
DECK_KINDS: tuple[DeckKind, ...] = ("row", "region", "place", "lane", "loose")
ON_THE_WAY: tuple[DeckKind, ...] = ("region", "lane")
ON_ARRIVAL: tuple[DeckKind, ...] = (*ON_THE_WAY, "place")
OWN_EVENT = "own_event"
"""The key of the chapter of an event that belongs to no row."""

Interludes = Mapping[str, tuple[DeckKind, ...]]
Amounts = Annotated[Mapping[str, TypedDice], Field(max_length=20)]
FilePath = Annotated[str, Field(max_length=LONGEST_PATH)]


class Outcome(Input):
    """Words to read aloud, and dice by track. A loss always harms, so a loss of wounds adds to them."""

    text: Prose = ""
    losses: Amounts = {}
    gains: Amounts = {}


class EventTest(Input):
    """`difficulty` is a d100 test's modifier, or the number that a pool must reach. `None` is average."""

    skill: Name
    difficulty: Annotated[Whole, Field(ge=-100, le=100)] | None = None
    passed: Outcome = Outcome()
    failed: Outcome = Outcome()


class DeckEvent(Outcome):
    """Its own `losses` and `gains` come before its `test`. `notes` are the GM's alone."""

    id: Label = ""
    name: Label = ""
    notes: Prose = ""
    picture: FilePath = ""
    sound: FilePath = ""
    test: EventTest | None = None
    holds: Switch = False

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.name or self.text):
            raise Fault("text", "an event needs a name, or words to read aloud")
        return self

    @property
    def key(self) -> str:
        """What a world remembers having heard it by. A file's events need no `id`."""
        return self.id or f"{self.name}:{self.text[:80]}"


class Deck(Input):
    """`where` is a row's key, a region, a place's id or name, or a lane's id or its ends, as "A to B".

    A row's events are shuffled in with the `stock` tellings, or replace them. A deck for a region, a place
    or a lane has its `chance`, in percent, to play one event on each voyage there. A `loose` deck plays only
    from the queue.
    """

    id: Label = ""
    name: Name
    kind: Annotated[DeckKind, one_of(*DECK_KINDS)] = "loose"
    where: Annotated[str, Field(max_length=300)] = ""
    chance: Annotated[Whole, Field(ge=0, le=100)] = 100
    stock: Switch = True
    events: Annotated[tuple[DeckEvent, ...], Field(max_length=MOST_EVENTS)] = ()

    @model_validator(mode="after")
    def _belongs_somewhere(self) -> Self:
        if self.kind != "loose" and not self.where:
            raise Fault("where", f"should say which {self.kind} the deck is for")
        if self.kind == "loose" and self.where and "kind" not in self.model_fields_set:
            raise Fault("kind", "should say whether that is a row, a region, a place or a lane")
        return self

    @property
    def key(self) -> str:
        return self.id or self.name

    def is_for_row(self, row: str) -> bool:
        return self.kind == "row" and (self.where == row or fold(self.where) == fold(row))


def takes_events(interludes: Interludes, beat: str) -> bool:
    """A ruleset that names no `interludes` takes events before any beat."""
    return not interludes or beat in interludes


def due_before(interludes: Interludes, beat: str, decks: Iterable[Deck]) -> list[Deck]:
    """Those whose chance has come by this beat, the region's first and the place's last."""
    kinds = interludes.get(beat, ON_ARRIVAL)
    return sorted((deck for deck in decks if deck.kind in kinds), key=lambda deck: kinds.index(deck.kind))


@dataclass(frozen=True)
class Setting:
    """Every id and name of the regions that a voyage crosses, the place that it makes for, and its lane."""

    regions: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    lanes: tuple[str, ...] = ()

    def __or__(self, other: "Setting") -> "Setting":
        return Setting(self.regions + other.regions, self.places + other.places, self.lanes + other.lanes)

    def among(self, decks: Iterable[Deck]) -> tuple[Deck, ...]:
        """Those that could play on this voyage."""
        names = {"region": self.regions, "place": self.places, "lane": self.lanes}
        here = {(kind, _plain(name)) for kind, each in names.items() for name in each if name}
        return tuple(
            deck
            for deck in decks
            if deck.events and (deck.kind == "row" or (deck.kind, _plain(deck.where)) in here)
        )


def _plain(name: str) -> str:
    return fold(re.sub(r"(?i)\bthe[ _-]", "", name)) or name

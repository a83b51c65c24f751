"""What a ruleset gives the engine. `docs/writing-a-ruleset.md` builds a small one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, cast

from pydantic import Field, GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

from .decks import Interludes, Setting
from .events import Ended, Event, Fact, Tested
from .form import Form
from .inputs import Raw
from .lane_rules import LaneRules
from .plan import Plan, Tables
from .sheet_map import SheetMap
from .table import Table, Test
from .text import Phrasebook, Record, Text

__all__ = [
    "MOST_BEATS",
    "AnyRuleset",
    "Outlook",
    "PlanT",
    "Precaution",
    "Reckoning",
    "Ruleset",
    "Status",
    "Stored",
    "Track",
    "Unsaved",
    "Upgrade",
    "VoyageT",
]

MOST_BEATS = 20_000
"""A voyage still under way after this many beats is abandoned, so that no table can be made endless."""

PlanT = TypeVar("PlanT", bound=Plan)
VoyageT = TypeVar("VoyageT")
_Fixed = TypeVar("_Fixed")

Unsaved = Annotated[_Fixed, GetPydanticSchema(lambda *_: core_schema.any_schema()), Field(exclude=True)]
"""The type of a voyage's `plan` field, and of any worked out from it. The plan is stored once, apart."""


@dataclass(frozen=True, slots=True)
class Track:
    """A number on a sheet that a voyage can move.

    `rising_harms` marks one where more is worse, such as wounds. With `levels` the number stands for a
    state, such as "light" damage: they are its words in a voyage file, and `level.<track>` names each.
    `lent` lists causes whose losses the rules give back later, as when the sick recover. The GM cannot
    undo one of those, or it would come back twice. `damaging` lists causes that also mark a part for
    repair, so that undoing the loss clears the mark.
    """

    rising_harms: bool = False
    levels: tuple[str, ...] = ()
    lent: tuple[str, ...] = ()
    damaging: tuple[str, ...] = ()


class Reckoning(Record):
    """The `seconds` that have passed outside so far, which the crew may have `lost` count of.

    `check` is the first digit of an Imperial date, where the voyage has a say in it.
    """

    seconds: int
    lost: bool = False
    check: int | None = None


class Status(Record):
    """Where a voyage stands. `actions` are what the GM may do about it, by key."""

    done: int = 0
    needed: int = 0
    facts: list[Fact] = Field(default_factory=list)
    actions: dict[str, Text] = Field(default_factory=dict)
    reckoning: Reckoning | None = None
    """With none, the voyage has no date between its departure and its ending."""


class Precaution(NamedTuple):
    """Something that a ship could do before sailing, as new values for its plan, by dotted key."""

    label: Text
    changes: Raw


@dataclass(frozen=True)
class Outlook:
    """The figures that a forecast shows: the `time` taken, then `others`, of which more is worse.

    Meeting more of the `harmless` encounters is not counted against a precaution.
    """

    time: str
    others: tuple[str, ...] = ()
    harmless: tuple[str, ...] = ()


Stored = dict[str, Any]
"""A plan or a voyage's state in the JSON form in which it was saved, perhaps by an earlier version."""


@dataclass(frozen=True)
class Upgrade:
    """Turns what one version of a ruleset stored into what the next version expects.

    `beats` maps old ids to new. `plan` and `state` are each given a copy, and return its new form.
    """

    beats: Mapping[str, str] = field(default_factory=dict)
    plan: Callable[[Stored], Stored] = dict
    state: Callable[[Stored], Stored] = dict


class Ruleset(ABC, Generic[PlanT, VoyageT]):
    """A voyage is a dataclass with an `Unsaved` field `plan`; every other field has a default.

    Each beat returns the id of the next, or raises `VoyageOver`. The first in `beats` comes first.
    """

    key: ClassVar[str]
    version: ClassVar[int] = 1
    """Saved with each voyage. Raise it by one whenever old saves need an `upgrade`."""
    phrasebook: ClassVar[Phrasebook]
    endings: ClassVar[tuple[str, ...]]
    """The hoped-for ending comes first."""
    outlook: ClassVar[Outlook]
    time_unit: ClassVar[Literal["days", "hours", "seconds"]] = "seconds"
    """What the rules count time in. The world's clock moves by that many of its own days or hours."""
    imperial_dates: ClassVar[bool] = False
    """Whether its voyages are dated from the world's Imperial date, once the GM has given one."""
    tracks: ClassVar[Mapping[str, Track]] = {}
    tables: ClassVar[Raw] = {}
    """The tables as the ruleset ships them, before any house rule."""
    new_rulings: ClassVar[Raw] = {}
    """Rulings that are off for an older voyage file or world, with the values that a new world gets."""
    routine_encounters: ClassVar[tuple[str, ...]] = ()
    """Those that bring no test and no loss, so that a new world starts without asking its GM about them."""

    assumed: ClassVar[Raw] = {}
    """Keys of `[ship]` for the dialog to fill in where neither the sheet nor anyone has said."""
    new_ship: ClassVar[Raw] = {}
    """Further keys of `[ship]` to fill in for a ship that has no sheet."""
    starter_file: ClassVar[str] = ""
    """The text of the voyage file that `voidhelm init` writes."""
    ruling_fields: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """By ruling, the keys of an officer that only it uses. The dialog leaves them out while it is off."""
    ruling_conditions: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """By ruling, the keys of `[ship.conditions]` that it plays, which the GM may then set in the dialog."""
    sheet_maps: ClassVar[Sequence[SheetMap]] = ()
    """Where game systems keep its ships and characters."""
    lane_rules: ClassVar[type[LaneRules[Any]]] = LaneRules
    """What the lanes of a star chart mean to it."""
    port_type: ClassVar[type[Any] | None] = None
    """The `PortRuleset` of its port calls. With none, its ships make no calls."""

    interludes: ClassVar[Interludes] = {}
    """The beats before which a queued event may play, each with the kinds of deck that get their chance
    there. With none, a queued event may come before any beat, and decks come before the first."""
    event_skills: ClassVar[tuple[str, ...]] = ()
    """Those that `event_test` can take. With none, the table rolls an event's test for itself."""
    attaches_losses: ClassVar[bool] = False
    """Whether an approval has a box for the size of a loss, which `Table.told` hands on."""

    plan_type: type[PlanT]
    voyage_type: Callable[[PlanT], VoyageT]
    beats: Mapping[str, Callable[[VoyageT, Table], str]]
    """By id. Saves hold these ids, so write them out rather than taking them from the functions' names."""

    @abstractmethod
    def form(self, form: Form, tables: Any) -> None:
        """Lay out the Navigate dialog."""

    @abstractmethod
    def figures(self, voyage: VoyageT, tracks: Mapping[str, int]) -> dict[str, int | float]:
        """The voyage in numbers, with a count of each encounter that it met."""

    @abstractmethod
    def status(self, voyage: VoyageT, say: Phrasebook) -> Status: ...

    @abstractmethod
    def seconds(self, voyage: VoyageT) -> int:
        """How far the world's clock should move."""

    def encounters(self, tables: Any) -> Iterable[str]:
        """The keys of all that the GM may be asked to approve, each named under `encounter`."""
        return ()

    def tellings(self, say: Phrasebook, row: str, tables: Any) -> Sequence[str]:
        """The keys of an encounter's stock tellings. A house rule's `text` for the row replaces them."""
        return () if f"flavour.{row}" in say.written else say.tellings.get(row, ())

    def about_telling(self, key: str, tables: Any) -> tuple[str, str]:
        """A name and notes for one of those, for the GM who is choosing among them."""
        return "", ""

    def setting(self, plan: PlanT) -> Setting:
        """Where the voyage goes, by its plan alone. A chart adds what it knows."""
        start, end = plan.route.origin, plan.route.destination
        return Setting((end,), (end,), (f"{start} to {end}", f"{end} to {start}"))

    def event_test(self, voyage: VoyageT, table: Table, skill: str, difficulty: int | None) -> Test:
        """Have someone take a test of one of the `event_skills`, labelled "event"."""
        raise NotImplementedError(skill)

    def event_change(self, voyage: VoyageT, table: Table, track: str, amount: int) -> None:
        """Move a track for one of the GM's events. `take_stock` follows."""
        table.change(track, amount, "encounter")

    def conditions_after(self, voyage: VoyageT) -> Mapping[str, int]:
        """The levels of `[ship.conditions]` that it leaves behind, however it ended. The rest stay."""
        return {}

    def next_leg(self, voyage: VoyageT, leg: PlanT, damaged: Sequence[str]) -> VoyageT:
        """For a forecast: the voyage that follows an arrival, with the parts `damaged` on earlier legs."""
        return self.voyage_type(leg)

    def route_warnings(self, legs: Sequence[PlanT], say: Phrasebook) -> Iterator[Text]:
        """What to know before sailing these legs one after another, such as that supplies may not last."""
        return iter(())

    def take_stock(self, voyage: VoyageT, table: Table) -> None:
        """Run before each live beat, and at a question that waited while someone changed a track."""

    def act(self, voyage: VoyageT, table: Table, action: str) -> None:
        """Carry out one of the `actions` in the voyage's status."""
        raise NotImplementedError(action)

    def upgrade(self, version: int) -> Upgrade:
        """The step from `version` to the one after it. An old save goes through each step in turn."""
        return Upgrade()

    def precautions(self, plan: PlanT, say: Phrasebook) -> Iterator[Precaution]:
        return iter(())

    def assumptions(self, plan: PlanT, say: Phrasebook) -> Iterator[Text]:
        """The standing orders that a forecast of this plan relies on."""
        return iter(())

    def blamed_rulings(self, plan: PlanT, say: Phrasebook) -> Iterator[Precaution]:
        """Rulings to name when switching them would make a clear difference to the odds."""
        return iter(())

    def check_test(self, test: Tested, earlier: Tested | None) -> str | None:
        """For `verify`: what is wrong with a logged test, as in "has the wrong total".

        `earlier` is the result that a spent point or the like has turned into this one.
        """
        return None

    def check_ending(self, ending: Ended, log: Sequence[Event], moved: Mapping[str, int]) -> Iterator[str]:
        """The same for an ending, given the events that stand, and how far they have `moved` each track."""
        return iter(())

    def talent(self, skills: Raw) -> int:
        """How well someone would navigate, to find a navigator where no sheet names one. 0 is not at all."""
        return 0

    def idle_skills(self, officer: Raw, officers: Sequence[Raw]) -> Iterable[str]:
        """Skills that the rules will never ask of this officer, which their summary leaves out."""
        return ()

    def tidy_ship(self, ship: Raw, tables: Any) -> Raw:
        """A ship read from a sheet, with the names that the rules know spelt as the rules do."""
        return ship

    def speaking(self, tables: Tables) -> Phrasebook:
        """The ruleset's phrases, and what house rules have written, which is never translated."""
        stock = self.stock_tables.written_items
        return _speaking(self.all_phrases, tables.written_items - stock)

    @cached_property
    def port(self) -> "Ruleset[Any, Any] | None":
        """The ruleset that plays a port call. It has the same key, tables and rulings."""
        return self.port_type(self) if self.port_type else None

    @cached_property
    def stock_tables(self) -> Tables:
        return cast(type[Tables], self.plan_type.model_fields["tables"].annotation).model_validate(
            self.tables
        )

    @cached_property
    def all_phrases(self) -> Phrasebook:
        """The phrasebook, plus the names in the shipped tables, so that those can be translated too."""
        return self.phrasebook.extended(self.key, self.stock_tables.written())

    @cached_property
    def saved_version(self) -> int:
        """A ruleset written for 0.1.0 may have its own `version`, such as "0.3", which counts as 1."""
        return self.version if isinstance(self.version, int) else 1

    @cached_property
    def first_beat(self) -> str:
        return next(iter(self.beats))

    @cached_property
    def saved_state(self) -> TypeAdapter[VoyageT]:
        return TypeAdapter(cast(type[VoyageT], self.voyage_type))


@lru_cache(maxsize=32)
def _speaking(phrasebook: Phrasebook, written: frozenset[tuple[str, str]]) -> Phrasebook:
    return phrasebook.with_written(dict(written))


AnyRuleset = Ruleset[Any, Any]

"""The shape of `tables.toml`."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, field_serializer, model_validator

from ..dice import TypedDice
from ..encounter_table import Encounter, check_losses, check_rows, written_rows
from ..inputs import Fault, Input, Name, Raw, Switch, Whole, choose_from, keys_among, spelt
from ..text import Text
from ..voidship import components
from ..voidship.lanes import USUAL_CHARTS
from ..voidship.plan import SHIP_TRACKS
from .event_table import Event
from .event_terms import terms_of
from .words import PHRASEBOOK

Bonus = Annotated[Whole, Field(ge=-200, le=200)]
Percent = Annotated[Whole, Field(ge=1, le=1000)]
Days = Annotated[Whole, Field(ge=1, le=1000)]
Rows = Field(max_length=200)


class Difficulties(Input):
    estimate: Bonus
    astronomican: Bonus
    charting: Bonus
    steering: Bonus
    leaving: Bonus


class Beacon(Input):
    per_degree: Bonus
    lost_at: Annotated[Whole, Field(ge=0, le=30)]
    lost: Bonus


class Durations(Input):
    passed: Annotated[tuple[Percent, ...], Field(max_length=30)]
    failed: Annotated[tuple[Percent, ...], Field(max_length=30)]

    @model_validator(mode="after")
    def _has_both(self) -> Self:
        for name, steps in self:
            if not steps:
                raise Fault(name, "needs at least one percentage")
        return self

    def percent(self, passed: bool, degrees: int) -> int:
        steps = self.passed if passed else self.failed
        return steps[min(degrees, len(steps) - 1)]


class EncounterRolls(Input):
    days: Days
    charted: Bonus


class Passage(Input):
    """A `known` one can be estimated with no charts. On a `waivable` one the GM may skip stage IV."""

    name: Name
    steering: Bonus
    charts: components.Names = ()
    known: Switch = False
    waivable: Switch = False


class WarpEncounter(Encounter):
    """A `quiet` row is not put to the GM. `escorts` is what each loses for a failed Pilot test."""

    quiet: Switch = False
    escorts: Annotated[Mapping[str, TypedDice], keys_among(*SHIP_TRACKS)] = {}


class Component(components.Component):
    """`bonuses` are by skill or stage, and `encounters` adds to each roll. The odds suggest `advised` ones.

    `saves_…` come off the base days, `percent` scales the passage, and `cuts_days` come off the result.
    """

    bonuses: Annotated[Mapping[str, Bonus], Field(max_length=20)] = {}
    encounters: Bonus = 0
    encounter_days: Days | None = None
    rolls_twice: Switch = False
    saves_days: TypedDice | None = None
    saves_weeks: TypedDice | None = None
    erratic_weeks: TypedDice | None = None
    percent: Percent = 100
    cuts_days: TypedDice | None = None
    advised: Switch = True

    @property
    def changes_time(self) -> bool:
        dice = (self.saves_days, self.saves_weeks, self.erratic_weeks, self.cuts_days)
        return any(dice) or self.percent != 100

    @property
    def has_effect(self) -> bool:
        return any((self.bonuses, self.encounters, self.encounter_days, self.rolls_twice, self.changes_time))


class Tables(components.ComponentTables):
    phrases = PHRASEBOOK

    difficulties: Difficulties
    beacon: Beacon
    durations: Durations
    encounter_rolls: EncounterRolls
    charts: Annotated[Mapping[str, Bonus], Rows]
    passages: Annotated[Mapping[str, Passage], Rows]
    encounters: Annotated[Mapping[str, WarpEncounter], Rows]
    components: Annotated[Mapping[str, Component], Rows]
    events: Annotated[Mapping[str, Event], Field(max_length=400)]

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if USUAL_CHARTS not in self.charts:
            raise Fault(f"charts.{USUAL_CHARTS}", "is the default, and cannot be taken out")
        for quality in self.charts:
            self.passage(quality)
        # A house rule may add rows for totals that modifiers take past either end of the die.
        ends = [end for row in self.encounters.values() for end in (row.low, row.high)]
        check_rows("encounters", self.encounters, min([1, *ends]), max([100, *ends]))
        check_losses("encounters", self.encounters, SHIP_TRACKS)
        for key, event in self.events.items():
            # Taking one of the book's rows out takes its events with it.
            if f"encounter.{event.row}" not in PHRASEBOOK:
                choose_from(event.row, self.encounters, f"events.{key}.row")
        for key, part in self.components.items():
            for test in part.bonuses:
                choose_from(test, self.kinds_of_test(), f"components.{key}.bonuses.{test}")
        return self

    @field_serializer("events")
    def _without_defaults(self, events: Mapping[str, Event]) -> dict[str, Raw]:
        """Every voyage is stored with its tables, and most of an event's keys are empty."""
        return {key: event.model_dump(mode="json", exclude_defaults=True) for key, event in events.items()}

    def passage(self, quality: str, named: str | None = None) -> Passage:
        """The one that is `named`, or else what charts of this quality make of a route."""
        if named:
            return self.passages[choose_from(named, self.passages)]
        for row in self.passages.values():
            if spelt(quality, row.charts):
                return row
        raise Fault(f"charts.{quality}", "is not among the “charts” of any row of “passages”")

    def events_of(self, row: str) -> tuple[str, ...]:
        return self._events_by_row[row]

    @cached_property
    def _events_by_row(self) -> dict[str, tuple[str, ...]]:
        rows = {key: spelt(event.row, self.encounters) for key, event in self.events.items()}
        return {row: tuple(key for key in rows if rows[key] == row) for row in self.encounters}

    @cached_property
    def terms(self) -> dict[str, Text | None]:
        """What each event could do, in words for the GM."""
        return {key: terms_of(event) for key, event in self.events.items()}

    def written(self) -> dict[str, str]:
        written = super().written() | written_rows(self.encounters)
        for key, encounter in self.encounters.items():
            written[f"cause.row.{key}"] = encounter.name or PHRASEBOOK.name("encounter", key).en
        for key, row in self.passages.items():
            written |= {f"passages.{key}": row.name, f"name.{row.name}": row.name}
        for key, event in self.events.items():
            written |= event.written(key)
        return written

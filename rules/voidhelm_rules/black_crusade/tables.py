"""The shape of `tables.toml`."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from ..dice import D10, TypedDice
from ..encounter_table import Encounter, Span, check_losses, check_rows, written_rows
from ..inputs import Fault, Prose, Switch, Whole, choose_from, one_of
from ..voidship.plan import SHIP_TRACKS
from ..voidship.port.tables import PortTables
from .charts import DEFAULT_QUALITY, Chart
from .words import PHRASEBOOK, STOCK_EVENTS

KINDS = ("story", "dire", "threat", "misfortune", "opportunity", "quiet")
Rows = Field(max_length=200)


class Duration(Span):
    percent: Annotated[Whole, Field(ge=1, le=1000)]
    most_days: Annotated[Whole, Field(ge=0, le=1000)]

    def days(self, base: int) -> int:
        """Worked in hundredths of a day, so that rounding up never trips on a float."""
        most = 100 * self.most_days
        hundredths = 100 * base + max(-most, min(most, base * (self.percent - 100)))
        return max(1, -(-hundredths // 100))


class WarpEncounter(Encounter):
    """`kind` says how the row plays. `events` are a house rule's own, offered after the stock ones."""

    kind: Annotated[str, one_of(*KINDS)] = "story"
    proposes: TypedDice = D10
    events: Annotated[tuple[Annotated[Prose, Field(min_length=1)], ...], Field(max_length=100)] = ()
    stock_events: Switch = True


class Tables(PortTables):
    phrases = PHRASEBOOK

    charts: Annotated[Mapping[str, Annotated[Whole, Field(ge=-200, le=200)]], Rows]
    star_charts: Annotated[Mapping[str, Chart], Rows] = {}
    durations: Annotated[Mapping[str, Duration], Rows]
    encounters: Annotated[Mapping[str, WarpEncounter], Rows]

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if DEFAULT_QUALITY not in self.charts:
            raise Fault(f"charts.{DEFAULT_QUALITY}", "is the default, and cannot be taken out")
        for key, chart in self.star_charts.items():
            choose_from(chart.quality, self.charts, f"star_charts.{key}.quality")
        check_rows("durations", self.durations, min((row.low for row in self.durations.values()), default=0))
        check_rows("encounters", self.encounters, low=1, high=100)
        check_losses("encounters", self.encounters, SHIP_TRACKS)
        kinds = {row.kind for row in self.encounters.values()}
        if "threat" in kinds and "dire" not in kinds:
            raise Fault("encounters", "a failed threat needs a row of kind “dire” to turn into")
        for key, row in self.encounters.items():
            if row.kind == "quiet" and (row.losses or row.events):
                raise Fault(f"encounters.{key}.kind", "a “quiet” row has no losses or events; try “story”")
        return self

    def events(self, row: str) -> tuple[str, ...]:
        """The keys, under `event`, of all that the GM can pick from a row."""
        stock = STOCK_EVENTS.get(row, ()) if self.encounters[row].stock_events else ()
        return (*stock, *self._own_events(row))

    def written(self) -> dict[str, str]:
        own = {f"event.{key}": text for row in self.encounters for key, text in self._own_events(row).items()}
        return super().written() | written_rows(self.encounters) | own

    def _own_events(self, row: str) -> dict[str, str]:
        return {f"{row}.{number}": text for number, text in enumerate(self.encounters[row].events, 1)}

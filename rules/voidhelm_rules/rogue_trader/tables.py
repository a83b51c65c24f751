"""The shape of `tables.toml`."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from ..dice import TypedDice
from ..encounter_table import Encounter, check_losses, check_rows, written_rows
from ..inputs import Fault, Input, Name, Switch, Whole, choose_from
from ..spelling import identify
from ..voidship import components
from ..voidship.components import Names
from ..voidship.plan import SHIP_TRACKS
from .words import PHRASES

Bonus = Annotated[Whole, Field(ge=-200, le=200)]
Rows = Field(max_length=200)


class RouteKind(Input):
    multiplier: Annotated[Whole, Field(ge=1, le=20)]
    steering: Bonus
    charting: Bonus = 0


class Light(Input):
    """How well the Astronomican can be seen."""

    locating: Bonus
    charting: Bonus = 0
    chartable: Switch = True


class Region(Input):
    """With `successes`, it is a passage of fixed length, which may have `stations` to drop out at."""

    name: Name
    route: str
    astronomican: str
    spellings: Names = ()
    successes: Annotated[Whole, Field(ge=1, le=1000)] | None = None
    stations: Names = ()


class Component(components.Component):
    """`failure` adds to a failed steering check's degrees. `saves_…` come off the real days."""

    steering: Bonus = 0
    locating: Bonus = 0
    failure: Bonus = 0
    doubles: Switch = False
    saves_days: TypedDice | None = None
    saves_weeks: TypedDice | None = None
    needs_charts: Switch = False
    external: Switch = False

    @property
    def has_effect(self) -> bool:
        effects = (
            self.steering,
            self.locating,
            self.failure,
            self.doubles,
            self.saves_days,
            self.saves_weeks,
        )
        return any(effects)


class Tables(components.ComponentTables):
    phrases = PHRASES
    families: ClassVar[Mapping[str, str]] = {"trial": "soul", "mutiny": "keeping_order"}
    opposing = ("doubt", "attack", "ram", "uprising")

    routes: Annotated[Mapping[str, RouteKind], Rows]
    astronomican: Annotated[Mapping[str, Light], Rows]
    charts: Annotated[Mapping[str, Bonus], Rows]
    regions: Annotated[Mapping[str, Region], Rows]
    components: Annotated[Mapping[str, Component], Rows]
    encounters: Annotated[Mapping[str, Encounter], Rows]

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for key in self.regions:
            self.conditions(key)
        if "common" not in self.charts:
            raise Fault("charts.common", "is the default, and cannot be taken out")
        check_rows("encounters", self.encounters, low=0)
        check_losses("encounters", self.encounters, SHIP_TRACKS)
        return self

    def conditions(self, region: str) -> tuple[str, str]:
        """The keys of a region's kind of route and of its light."""
        row = self.regions[region]
        return (
            choose_from(row.route, self.routes, f"regions.{region}.route"),
            choose_from(row.astronomican, self.astronomican, f"regions.{region}.astronomican"),
        )

    def written(self) -> dict[str, str]:
        regions = {f"region.{key}": row.name for key, row in self.regions.items()}
        stations = (station for row in self.regions.values() for station in row.stations)
        names = {f"name.{name}": name for name in stations}
        return super().written() | written_rows(self.encounters) | regions | names

    def region_named(self, name: str) -> str | None:
        return identify(name, {key: (row.name, *row.spellings) for key, row in self.regions.items()})

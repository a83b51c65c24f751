"""The shape of `tables.toml`."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from ..dice import TypedDice
from ..encounter_table import Encounter, check_losses, check_rows, written_rows
from ..inputs import Fault, Input, Name, Switch, Whole, choose_from, one_of
from ..spelling import fold, identify, mentions
from ..voidship.plan import SHIP_TRACKS
from ..voidship.port.tables import PortTables
from .words import PHRASES

Bonus = Annotated[Whole, Field(ge=-200, le=200)]
Names = Annotated[tuple[Name, ...], Field(max_length=20)]
MOST_ALIASES = 1000
Rows = Field(max_length=200)


@lru_cache(maxsize=256)
def _folded(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(filter(None, map(fold, names)))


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


class Component(Input):
    """`failure` adds to a failed steering check's degrees. `saves_…` come off the real days.

    Its `spellings` count anywhere in a name, and its `aliases` only as all of it, or all before a bracket.
    """

    name: Name
    spellings: Names = ()
    aliases: Annotated[tuple[Name, ...], Field(max_length=MOST_ALIASES)] = ()
    slot: Annotated[str, one_of("field", "engine")] | None = None
    steering: Bonus = 0
    locating: Bonus = 0
    failure: Bonus = 0
    doubles: Switch = False
    saves_days: TypedDice | None = None
    saves_weeks: TypedDice | None = None
    needs_charts: Switch = False
    external: Switch = False

    @property
    def folded_aliases(self) -> frozenset[str]:
        return _folded(self.aliases)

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


class Tables(PortTables):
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
        names = {
            f"name.{name}": name for name in (*stations, *(row.name for row in self.components.values()))
        }
        return super().written() | written_rows(self.encounters) | regions | names

    def region_named(self, name: str) -> str | None:
        return identify(name, {key: (row.name, *row.spellings) for key, row in self.regions.items()})

    def known_components(self) -> dict[str, str]:
        return {key: row.name for key, row in self.components.items()}

    def with_aliases(self, names: Mapping[str, str]) -> Self:
        rows = dict(self.components)
        for name, key in names.items():
            if key in rows:
                rows[key] = rows[key].model_copy(
                    update={"aliases": (name, *rows[key].aliases)[:MOST_ALIASES]}
                )
        return self.model_copy(update={"components": rows})

    def component_named(self, name: str) -> str | None:
        """An alias or a full name comes first, then a mention of a row with an effect, then any mention."""
        rows, folded = self.components, {fold(name), fold(name.partition("(")[0])}
        for known, row in rows.items():
            if folded & row.folded_aliases:
                return known
        if key := identify(name, {key: (row.name,) for key, row in rows.items()}, exactly=True):
            return key
        for key, row in sorted(rows.items(), key=lambda item: not item[1].has_effect):
            if any(mentions(name, phrase) for phrase in (row.name, *row.spellings)):
                return key
        return None

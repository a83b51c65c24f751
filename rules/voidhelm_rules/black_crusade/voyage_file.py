"""A Black Crusade voyage file, and what follows from it before any die is thrown."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from ..escorts import MOST_ESCORTS, EscortedPlan
from ..inputs import Input, Name, Switch, choose_from, one_of
from ..spelling import identify
from ..table import officer_track
from ..text import Phrasebook, Text
from ..voidship import hardship, stages
from ..voidship.escorts import Escort
from ..voidship.plan import Ship
from .charts import DEFAULT_QUALITY, Chart, best_chart
from .tables import Tables

NO_RITUAL = "none"
RITUALS = ("willpower", "forbidden_lore_daemonology", "scholastic_lore_occult", "psyniscience")


class ChartedShip(Ship):
    charts: Annotated[tuple[Chart, ...], Field(max_length=100)] = ()


class Route(stages.Route):
    """`charts` is a quality, which overrides any chart aboard."""

    charts: Name | None = None


class Rulings(hardship.Rulings):
    holds_for_scenes: Switch = False
    contempt_of_the_warp: Switch = False
    infamy: Switch = False
    consequences: Switch = False
    charting_eases_encounters: Switch = False
    duration_test: Annotated[str, one_of("steering", "estimate")] = Field(
        "steering", examples=["steering", "estimate"]
    )


class Orders(Input):
    ritual: Annotated[str, one_of(NO_RITUAL, *RITUALS)] = NO_RITUAL
    clan_ritual: Switch = False


class VoyageFile(stages.Plan, EscortedPlan):
    navigator_skills = ("navigation_warp", "awareness", "perception")

    ship: ChartedShip
    escorts: Annotated[tuple[Escort, ...], Field(max_length=MOST_ESCORTS)] = ()
    route: Route
    rulings: Rulings = Rulings()
    orders: Orders = Orders()
    tables: Tables

    @model_validator(mode="after")
    def _knows_its_charts(self) -> Self:
        if self.route.charts:
            choose_from(self.route.charts, self.tables.charts, "route.charts")
        for place, chart in enumerate(self.ship.charts):
            choose_from(chart.quality, self.tables.charts, f"ship.charts.{place}.quality")
        return self

    @cached_property
    def chart_room(self) -> tuple[Chart, ...]:
        """The ship's own charts, and those that house rules give to every ship."""
        return (*self.ship.charts, *self.tables.star_charts.values())

    @cached_property
    def chart(self) -> Chart | None:
        """The chart that the ship steers by, unless the route has a quality of its own."""
        route = self.route
        if route.charts:
            return None
        return best_chart(self.chart_room, route.origin, route.destination, self.tables.charts)

    @cached_property
    def charts(self) -> str:
        """The quality that counts."""
        quality = self.chart.quality if self.chart else self.route.charts or DEFAULT_QUALITY
        return choose_from(quality, self.tables.charts)

    def tracks(self) -> dict[str, int]:
        tracks = super().tracks() | self.escort_tracks()
        for seat, officer in enumerate(self.officers) if self.rulings.infamy else ():
            tracks[officer_track("infamy_points", seat)] = officer.infamy_points
        return tracks

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        yield from super().warnings(say)
        navigator, ritual = self.officers[self.navigator_seat], self.orders.ritual
        if ritual != NO_RITUAL and ritual not in navigator.skills:
            yield say("warning.lacks", name=navigator.name, skill=ritual, rating=self.ship.crew_rating)
        if self.chart_room and not self.chart and not self.route.charts:
            yield say("warning.no_chart")
            charted = {system: () for chart in self.chart_room for system in chart.systems}
            for end in filter(None, (self.route.origin, self.route.destination)):
                if not any(chart.shows(end) for chart in self.chart_room) and (
                    near := identify(end, charted)
                ):
                    yield say("warning.near_miss", typed=end, charted=near)

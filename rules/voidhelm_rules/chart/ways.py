"""A way across a chart, as the search finds it and a journey sails it."""

from typing import Literal

from ..decks import Setting
from ..places import Chart, RouteValues
from ..text import Record

Aim = Literal["safest", "fastest", "fewest-legs"]


class Leg(Record):
    """One voyage, between two places' ids. `route` is its whole `[route]`. With no `lane` it is uncharted."""

    start: str
    end: str
    lane: str = ""
    route: RouteValues

    def setting(self, chart: Chart) -> Setting:
        """For the GM's decks. Either end may have left the chart since the leg was planned."""
        start, end = chart.places.get(self.start), chart.places.get(self.end)
        regions = tuple(place.region for place in (start, end) if place)
        return Setting(regions, (self.end,), (self.lane,))


class Way(Record):
    legs: list[Leg]
    best_for: list[Aim]

    @property
    def places(self) -> list[str]:
        return [self.legs[0].start, *(leg.end for leg in self.legs)]

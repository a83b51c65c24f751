"""A way across a chart, as the search finds it and a journey sails it."""

from typing import Literal

from ..places import RouteValues
from ..text import Record

Aim = Literal["safest", "fastest", "fewest-legs"]


class Leg(Record):
    """One voyage, between two places' ids. `route` is its whole `[route]`. With no `lane` it is uncharted."""

    start: str
    end: str
    lane: str = ""
    route: RouteValues


class Way(Record):
    legs: list[Leg]
    best_for: list[Aim]

    @property
    def places(self) -> list[str]:
        return [self.legs[0].start, *(leg.end for leg in self.legs)]

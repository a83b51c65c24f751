"""Lanes that have charts of some quality, and the exact odds of a d100 test, for estimating them."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import BadInput, Problem
from ..inputs import Fault, Raw, choose_from
from ..lane_rules import LaneRules, PlanT
from ..places import RouteValues
from ..table import Hand
from .percentile import PercentileTest

USUAL_CHARTS = "common"


class Face(NamedTuple):
    total: int
    passed: bool
    degrees: int


@lru_cache(maxsize=1024)
def faces(kind: type[PercentileTest], target: int) -> tuple[Face, ...]:
    """What each of the die's hundred faces comes to, by the game's own test."""
    test = kind("", Hand("", "", target), (), False)

    def thrown(total: int) -> Face:
        test.throw(lambda sides: total)
        return Face(total, test.passed, test.degrees)

    return tuple(map(thrown, range(1, 101)))


@lru_cache(maxsize=1024)
def signed_degrees(kind: type[PercentileTest], target: int) -> tuple[tuple[int, float], ...]:
    """Each number of degrees, negative for a failure, with its chance."""
    counts = Counter(face.degrees if face.passed else -face.degrees for face in faces(kind, target))
    return tuple((degrees, count / 100) for degrees, count in counts.items())


def pass_chance(kind: type[PercentileTest], target: int) -> float:
    return sum(face.passed for face in faces(kind, target)) / 100


class ChartedLanes(LaneRules[PlanT]):
    """For a ruleset whose `tables.charts` gives each quality's bonus."""

    def bonus(self, route: Mapping[str, Any]) -> int:
        bonus: int = self.tables.charts[route.get("charts", USUAL_CHARTS)]
        return bonus

    def charted(self, route: RouteValues) -> int:
        """For `Look.charted`."""
        bonus, every = self.bonus(route), self.tables.charts.values()
        return 3 if bonus == max(every) else 0 if bonus == min(every) else 2 if bonus > 0 else 1

    def uncharted(self) -> RouteValues:
        return {"charts": min(self.tables.charts, key=self.tables.charts.get)}

    def improve(self, route: RouteValues | None, values: Mapping[str, Any]) -> RouteValues:
        found = self.own(values)
        if route is None:
            return found
        is_better = "charts" in found and self.bonus(found) > self.bonus(self.own(route))
        return route | {"charts": found["charts"]} if is_better else route

    def check(self, route: Raw) -> RouteValues:
        checked = super().check(route)
        if "charts" in checked:
            try:
                checked["charts"] = choose_from(checked["charts"], self.tables.charts)
            except Fault as fault:
                raise BadInput([Problem("route.charts", str(fault))]) from None
        return checked

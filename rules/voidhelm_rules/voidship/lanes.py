"""Lanes that have charts of some quality, and the exact odds of a d100 test, for estimating them."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from ..errors import BadInput, Problem
from ..inputs import Fault, Raw, choose_from
from ..lane_rules import LaneRules, PlanT
from ..places import RouteValues
from ..table import Hand
from .percentile import PercentileTest
from .stages import MOST_DAYS

__all__ = [
    "USUAL_CHARTS",
    "ChartedLanes",
    "Face",
    "TimedLanes",
    "faces",
    "pass_chance",
    "signed_degrees",
    "survival",
]

USUAL_CHARTS = "common"
LONGER_FROM = (11, 30, 100)
"""The base days at which a lane leaves a sub-sector, crosses a sector, and crosses a segmentum."""
STEEPNESS = 7
"""How sharply the chance of surviving falls as the expected loss nears all that the ship has."""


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


def survival(expected_loss: float, level: int) -> float:
    """Roughly the chance that a track at `level` does not run out."""
    return 1 / (1 + (expected_loss / level) ** STEEPNESS)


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
        return self.spell(super().check(route), "charts", self.tables.charts)

    def spell(self, route: RouteValues, key: str, known: Collection[str]) -> RouteValues:
        """The route with that key's value, if it has one, as a table spells it. Raises `BadInput`."""
        try:
            return route | {key: choose_from(route[key], known)} if key in route else route
        except Fault as fault:
            raise BadInput([Problem(f"route.{key}", str(fault))]) from None


class TimedLanes(ChartedLanes[PlanT]):
    """For a ruleset whose `[route]` has `base_days`."""

    by_region = False
    time_key = "base_days"
    ordinary_days: ClassVar[int]
    """Those of a lane of ordinary length."""

    def length(self, base_days: int) -> int:
        """From 0 to 3, for `Look.danger`: the longer the passage, the more encounters."""
        return sum(base_days >= step for step in LONGER_FROM)

    def from_distance(self, span: float) -> RouteValues:
        return {"base_days": max(1, min(MOST_DAYS, round(span * self.ordinary_days)))}

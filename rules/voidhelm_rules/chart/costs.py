"""What each lane costs one ship, by each aim."""

from collections.abc import Callable, Collection, Iterable
from math import log
from typing import NamedTuple

from ..inputs import Raw
from ..lane_rules import Estimate
from ..places import Chart, RouteValues
from ..plan import Plan
from .lengths import route_of
from .network import Crossing, Network
from .trials import by_trial
from .ways import Aim

AIMS: tuple[Aim, ...] = ("safest", "fastest", "fewest-legs")
LEAST_CHANCE = 1e-9
TIE_BREAK = 1e-7

Weight = Callable[[str, str, dict[str, list[Crossing]]], float | None]


class Cost(NamedTuple):
    """By each of `AIMS`. A way's is the sum of its legs', since adding logarithms multiplies chances."""

    risk: float
    time: float
    legs: float

    @classmethod
    def of(cls, estimate: Estimate) -> "Cost":
        """A tie for safest goes to the quicker way, and any other to the safer."""
        risk, time = -log(min(1, max(estimate.chance, LEAST_CHANCE))), max(0, estimate.time)
        return cls(
            risk + TIE_BREAK**2 * (1 + time),
            time + TIE_BREAK * risk,
            1 + TIE_BREAK * risk + TIE_BREAK**2 * time,
        )


class Costs:
    """`given` is the voyage file that `plan` was read from, and `choices` its keys for every leg."""

    def __init__(self, chart: Chart, network: Network, plan: Plan, given: Raw, choices: RouteValues) -> None:
        self._chart, self._network, self._plan, self._choices = chart, network, plan, choices
        rules = network.rules
        self._estimate = rules.lanes.estimator(plan) or by_trial(rules, given, len(network.kinds))
        self._singled_out = rules.lanes.singled_out(plan, chart.places.values())
        self._by_kind: list[Cost | None] = [None] * len(network.kinds)
        self._by_lane: dict[tuple[str, str], Cost] = {}

    def of(self, crossing: Crossing, start: str, end: str) -> Cost:
        lane, kind = crossing
        if start in self._singled_out and end in self._singled_out:
            if (lane.id, start) not in self._by_lane:
                rules, places = self._network.rules, self._chart.places
                leg = rules.lanes.leg(route_of(self._chart, rules, lane), places[start], places[end])
                estimate = self._estimate(rules.lanes.for_ship(self._plan, leg | self._choices))
                self._by_lane[lane.id, start] = Cost.of(estimate)
            return self._by_lane[lane.id, start]
        cost = self._by_kind[kind] or Cost.of(self._estimate(self._network.kinds[kind] | self._choices))
        self._by_kind[kind] = cost
        return cost

    def best(self, crossings: Iterable[Crossing], start: str, end: str, aim: int) -> Crossing:
        return min(crossings, key=lambda crossing: self.of(crossing, start, end)[aim])

    def weight(self, aim: int, avoid: Collection[str], barred: Collection[tuple[str, str]] = ()) -> Weight:
        """For networkx, to which `None` means that there is no edge. `barred` are pairs of places."""
        by_kind, unusual = self._by_kind, {*self._singled_out, *avoid, *(end for _, end in barred)}

        def weight(start: str, end: str, edge: dict[str, list[Crossing]]) -> float | None:
            crossings = edge[start]
            # This runs for every lane of the chart, so the usual case calls nothing.
            if len(crossings) == 1 and end not in unusual and (cost := by_kind[crossings[0][1]]):
                return cost[aim]
            if not crossings or end in avoid or (start, end) in barred:
                return None
            return min([self.of(crossing, start, end)[aim] for crossing in crossings])

        return weight

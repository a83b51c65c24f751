"""Finds the safest way across a chart, the fastest, and the one with fewest legs."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ..engine.house_rules import Rules
from ..errors import VoidhelmError
from ..inputs import Raw, spelt
from ..places import Chart, Lane, Place, RouteValues
from ..plan import Plan
from ..text import COMMON, Text, Value
from .costs import AIMS, Cost, Costs, Weight
from .file import known
from .lengths import new_lane, route_of
from .network import Network, network_of
from .ways import Leg, Way

MOST_STOPS = 20


class NoWay(VoidhelmError):
    """Its `text` says why, and reads the same whether a place is hidden or not there at all."""

    def __init__(self, phrase: str, /, **values: Value) -> None:
        self.text: Text = COMMON(f"no_way.{phrase}", **values)
        super().__init__(self.text.en)


class Step(NamedTuple):
    start: str
    end: str
    lane: Lane
    cost: Cost
    stopping: bool


def find_ways(
    chart: Chart,
    rules: Rules,
    given: Raw,
    start: str,
    goal: str,
    stops: Sequence[str] = (),
    avoid: Collection[str] = (),
) -> list[Way]:
    """One to three ways, the safest first. Places go by id, and `stops` are called at in order.

    `given` is a voyage file, of whose `[route]` only the ship's own choices count. Raises `NoWay`, or
    `BadInput` if the ship is not fit to sail.
    """
    if len(stops) > MOST_STOPS:
        raise NoWay("too_many_stops", n=MOST_STOPS)
    calls = [_place(chart, key) for key in (start, *stops, goal)]
    avoid = set(avoid) - {start}
    if shunned := [place for place in calls if place.id in avoid]:
        raise NoWay("avoided", place=shunned[0].name)
    stages = [(one, other) for one, other in pairwise(calls) if one.id != other.id]
    if not stages:
        raise NoWay("already_there", place=calls[0].name)

    given, choices = _split(given, rules)
    plan = rules.plan(given | {"route": rules.lanes.leg(rules.lanes.from_distance(1), *stages[0]) | choices})
    network = network_of(chart, rules)
    finder = _Finder(network, Costs(chart, network, plan, given, choices), stages, avoid)

    def way_of(steps: list[Step]) -> Way:
        legs = []
        for step in steps:
            ends = chart.places[step.start], chart.places[step.end]
            route = rules.lanes.leg(route_of(chart, rules, step.lane), *ends, step.stopping) | choices
            legs.append(Leg(start=step.start, end=step.end, lane=step.lane.id, route=route))
        return Way(
            legs=legs, best_for=[aim for aim, winner in zip(AIMS, best, strict=True) if winner == steps]
        )

    best = [finder.cheapest(aim) for aim in range(len(AIMS))]
    found = [steps for aim, steps in enumerate(best) if steps not in best[:aim]]
    if len(found) == 2:
        found += finder.middle_way(found)
    return [way_of(steps) for steps in found]


def uncharted(chart: Chart, rules: Rules, start: str, goal: str) -> Way:
    """Straight there, by no lane. It may end where it starts, for a ship adrift. Raises `NoWay`."""
    ends = _place(chart, start), _place(chart, goal)
    route = rules.lanes.leg(new_lane(chart, rules, *ends) | rules.lanes.uncharted(), *ends)
    return Way(legs=[Leg(start=start, end=goal, route=route)], best_for=[])


def plans_of(way: Way, rules: Rules, given: Raw) -> list[Plan]:
    """A plan for each leg, with the ship as it is now. Raises `BadInput`."""
    given, choices = _split(given, rules)
    plans = []
    for leg in way.legs:
        route = leg.route | choices
        plan = rules.plan(given | {"route": route})
        fitted = rules.lanes.for_ship(plan, route)
        plans.append(plan if fitted == route else rules.plan(given | {"route": fitted}))
    return plans


def _place(chart: Chart, key: str) -> Place:
    if key not in known(chart).places:
        raise NoWay("unknown_place")
    return chart.places[key]


def _split(given: Raw, rules: Rules) -> tuple[Raw, RouteValues]:
    """A voyage file without its `[route]`, and the ship's choices from that. Raises `BadInput`."""
    key = spelt("route", given)
    route = given[key] if key and isinstance(given[key], dict) else {}
    chosen = {name: value for name, value in route.items() if spelt(name, rules.lanes.choices)}
    return {name: part for name, part in given.items() if name != key}, rules.lanes.check(chosen)


def _total(steps: list[Step]) -> Cost:
    return Cost(*map(sum, zip(*(step.cost for step in steps), strict=True)))


class _Finder(NamedTuple):
    network: Network
    costs: Costs
    stages: list[tuple[Place, Place]]
    avoid: Collection[str]

    def cheapest(self, aim: int, barred: Collection[tuple[str, str]] = ()) -> list[Step]:
        """Raises `NoWay`."""
        steps = []
        for start, goal in self.stages:
            if not (path := self._path(start, goal, self.costs.weight(aim, self.avoid, barred))):
                raise self._why_not(start, goal)
            for one, other in pairwise(path):
                crossing = self.costs.best(self.network.graph[one][other][one], one, other, aim)
                cost = self.costs.of(crossing, one, other)
                steps.append(Step(one, other, crossing.lane, cost, other == goal.id))
        return steps

    def middle_way(self, found: list[list[Step]]) -> list[list[Step]]:
        """The safest way round each found way's worst leg, if it beats each of them at something."""
        worst = (max(steps, key=lambda step: step.cost.risk) for steps in found)
        with suppress(NoWay):
            steps = self.cheapest(0, {(step.start, step.end) for step in worst})
            ours = _total(steps)
            if all(
                ours.risk < theirs.risk or ours.time < theirs.time or round(ours.legs) < round(theirs.legs)
                for theirs in map(_total, found)
            ):
                return [steps]
        return []

    def _path(self, start: Place, goal: Place, weight: Weight) -> list[str]:
        import networkx

        try:
            path: list[str] = networkx.bidirectional_dijkstra(self.network.graph, start.id, goal.id, weight)[
                1
            ]
        except networkx.NetworkXNoPath:
            return []
        return path

    def _why_not(self, start: Place, goal: Place) -> NoWay:
        for place in (start, goal):
            if not self.network.graph[place.id]:
                return NoWay("no_lanes", place=place.name)
        if self.avoid and self._path(start, goal, lambda one, other, edge: 1 if edge[one] else None):
            phrase = "only_through_avoided"
        else:
            phrase = "one_way" if self._path(start, goal, lambda *_: 1) else "apart"
        return NoWay(phrase, start=start.name, goal=goal.name)

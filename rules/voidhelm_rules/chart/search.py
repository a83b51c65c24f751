"""Finds the safest way across a chart, the fastest, and the one with fewest legs."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from ..engine.house_rules import Rules
from ..inputs import Raw, spelt
from ..places import Chart, Place, RouteValues
from ..plan import Plan
from .costs import AIMS, priced
from .file import known
from .finder import Finder, NoWay
from .lengths import new_lane, route_of
from .network import Network, Path, network_of
from .ways import Leg, Way

__all__ = ["MOST_STOPS", "NoWay", "find_ways", "plans_of", "uncharted"]

MOST_STOPS = 20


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
    numbers = network.numbers
    finder = Finder(
        network,
        *priced(chart, network, plan, given, choices),
        [(numbers[one.id], numbers[other.id]) for one, other in stages],
        [numbers[key] for key in avoid if key in numbers],
    )
    best = [finder.best_for(aim) for aim in range(len(AIMS))]
    found = [way for aim, way in enumerate(best) if way not in best[:aim]]
    if len(found) == 2:
        found += finder.middle_way(found)
    return [
        Way(
            legs=[leg for path in way for leg in _legs(chart, network, path, choices)],
            best_for=[aim for aim, winner in zip(AIMS, best, strict=True) if winner == way],
        )
        for way in found
    ]


def _legs(chart: Chart, network: Network, path: Path, choices: RouteValues) -> Iterator[Leg]:
    """The ship stops only at the path's end."""
    rules = network.rules
    for count, (one, (other, _, number)) in enumerate(path, 1):
        start, end, lane = network.places[one], network.places[other], network.lanes[number]
        route = rules.lanes.leg(route_of(chart, rules, lane), start, end, count == len(path))
        yield Leg(start=start.id, end=end.id, lane=lane.id, route=route | choices)


def uncharted(chart: Chart, rules: Rules, start: str, goal: str) -> Way:
    """Straight there, by no lane. It may end where it starts, for a ship adrift. Raises `NoWay`."""
    ends = _place(chart, start), _place(chart, goal)
    route = rules.lanes.leg(new_lane(chart, rules, *ends) | rules.lanes.uncharted(), *ends)
    return Way(legs=[Leg(start=start, end=goal, route=route)], best_for=[])


def plans_of(way: Way, rules: Rules, given: Raw, chart: Chart | None = None) -> list[Plan]:
    """A plan for each leg, with the ship as it is now. Raises `BadInput`."""
    given, choices = _split(given, rules)
    plans = []
    for leg in way.legs:
        route = leg.route | choices
        charted = leg.setting(chart) if chart else None
        plan = rules.plan(given | {"route": route}, charted)
        fitted = rules.lanes.for_ship(plan, route)
        plans.append(plan if fitted == route else rules.plan(given | {"route": fitted}, charted))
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

"""The lanes that the crew knows, as a graph, and the cheapest path through it."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from math import inf
from weakref import WeakKeyDictionary

from ..engine.house_rules import Rules
from ..places import Chart, Lane, RouteValues
from .file import known
from .lengths import route_of

Crossing = tuple[int, int, int]
"""A lane, sailed one way: the numbers of the place that it leads to, of its kind, and of the lane."""
Exits = list[list[Crossing]]
"""The crossings that start at each place."""
Path = list[tuple[int, Crossing]]
"""Each crossing, after the place that it starts from."""


class Network:
    """Built once for a chart, whichever ship asks. Places, lanes and kinds are numbered by their lists.

    `kinds` are the different conditions that a leg can have. Most charts have far fewer of them than lanes.
    """

    def __init__(self, chart: Chart, rules: Rules) -> None:
        self.rules = rules
        self.places = list(known(chart).places.values())
        self.lanes = list(known(chart).lanes.values())
        self.numbers = numbers = {place.id: number for number, place in enumerate(self.places)}
        self.kinds: list[RouteValues] = []
        self.exits: Exits = [[] for _ in self.places]
        self._kind_numbers: dict[tuple[object, ...], int] = {}

        regions = [place.region if rules.lanes.by_region else "" for place in self.places]
        exits, alike = self.exits, dict[tuple[object, ...], tuple[int, int]]()
        for number, lane in enumerate(self.lanes):
            start, end = numbers[lane.start], numbers[lane.end]
            key = (regions[start], regions[end], *lane.route.items())
            if not (kinds := alike.get(key)):
                route = route_of(chart, rules, lane)
                kinds = self._both_ways(chart, lane, route)
                # A lane that takes some of its keys from its length is like no other.
                if route.keys() <= rules.lanes.own(lane.route).keys():
                    alike[key] = kinds
            exits[start].append((end, kinds[0], number))
            if not lane.one_way:
                exits[end].append((start, kinds[1], number))

    def _both_ways(self, chart: Chart, lane: Lane, route: RouteValues) -> tuple[int, int]:
        start, end, conditions = chart.places[lane.start], chart.places[lane.end], self.rules.lanes.conditions
        return self._kind(conditions(route, start, end)), self._kind(conditions(route, end, start))

    def _kind(self, conditions: RouteValues) -> int:
        number = self._kind_numbers.setdefault(tuple(conditions.items()), len(self.kinds))
        if number == len(self.kinds):
            self.kinds.append(conditions)
        return number


_NETWORKS: WeakKeyDictionary[Chart, Network] = WeakKeyDictionary()


def network_of(chart: Chart, rules: Rules) -> Network:
    if chart not in _NETWORKS or _NETWORKS[chart].rules != rules:
        _NETWORKS[chart] = Network(chart, rules)
    return _NETWORKS[chart]


def cheapest(exits: Exits, costs: Sequence[float], start: int, goal: int, avoid: Collection[int]) -> Path:
    """Dijkstra's search, with a cost for each kind. The path is empty if there is none.

    networkx would need a graph of its own after each edit and a call for each lane: see docs/speed.md.
    """
    best, came, queue = [inf] * len(exits), dict[int, tuple[int, Crossing]](), [(0.0, start)]
    for place in (*avoid, start):
        best[place] = 0
    while queue:
        so_far, place = heappop(queue)
        if place == goal:
            break
        if so_far > best[place]:
            continue
        for crossing in exits[place]:
            end, kind, _ = crossing
            if (cost := so_far + costs[kind]) < best[end]:
                best[end], came[end] = cost, (place, crossing)
                heappush(queue, (cost, end))
    path: Path = []
    while goal in came:
        path.append(came[goal])
        goal = came[goal][0]
    return path[::-1]

"""The lanes that the crew knows, as a graph. It is built once for a chart, whichever ship asks."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..engine.house_rules import Rules
from ..places import Chart, Lane, RouteValues
from .file import known
from .lengths import route_of


class Crossing(NamedTuple):
    """A lane, sailed one way. `kind` is its place in the network's `kinds`."""

    lane: Lane
    kind: int


class Network:
    """Each edge of `graph` maps each of its ends to the crossings that start there.

    `kinds` are the different conditions that a leg can have. Most charts have far fewer of them than lanes.
    """

    def __init__(self, chart: Chart, rules: Rules) -> None:
        from networkx import Graph  # It is slow to import, and a table with no chart never needs it.

        self.rules = rules
        self.kinds: list[RouteValues] = []
        self.graph: Graph[str] = Graph()
        lanes, crew_chart = rules.lanes, known(chart)
        places, edges = crew_chart.places, dict[tuple[str, str], dict[str, list[Crossing]]]()
        numbers, alike = dict[tuple[object, ...], int](), dict[tuple[object, ...], tuple[int, int]]()

        def number(conditions: RouteValues) -> int:
            kind = numbers.setdefault(tuple(conditions.items()), len(numbers))
            if kind == len(self.kinds):
                self.kinds.append(conditions)
            return kind

        for lane in crew_chart.lanes.values():
            one, other = lane.start, lane.end
            start, end = places[one], places[other]
            key = (start.region, end.region, *lane.route.items())
            if not (kinds := alike.get(key)):
                route = route_of(chart, rules, lane)
                kinds = (
                    number(lanes.conditions(route, start, end)),
                    number(lanes.conditions(route, end, start)),
                )
                if len(route) == len(lanes.own(lane.route)):  # Otherwise it depends on the lane's length.
                    alike[key] = kinds
            edge = edges.setdefault((one, other) if one < other else (other, one), {one: [], other: []})
            edge[one].append(Crossing(lane, kinds[0]))
            if not lane.one_way:
                edge[other].append(Crossing(lane, kinds[1]))
        self.graph.add_nodes_from(places)
        self.graph.add_edges_from((*ends, edge) for ends, edge in edges.items())


_NETWORKS: WeakKeyDictionary[Chart, Network] = WeakKeyDictionary()


def network_of(chart: Chart, rules: Rules) -> Network:
    if chart not in _NETWORKS or _NETWORKS[chart].rules != rules:
        _NETWORKS[chart] = Network(chart, rules)
    return _NETWORKS[chart]

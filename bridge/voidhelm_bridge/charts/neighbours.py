"""Makes lanes from distance, for a map that has none or too few, and finds where they are lacking."""

import heapq
import math
from collections.abc import Collection, Iterable, Sequence

import networkx

from voidhelm_rules.places import Chart

from .survey import Pair, Site

NEAREST = 3
LEAF = 8

Point = tuple[float, float]


class _Tree:
    """A k-d tree, since comparing every pair of 10,000 places would take a minute."""

    def __init__(self, points: Sequence[Point], members: Iterable[int]) -> None:
        self.points, self.members = points, list(members)
        self.halves: tuple[_Tree, _Tree] | None = None
        if len(self.members) > LEAF:
            width, height = (
                max(side) - min(side) for side in zip(*(points[each] for each in self.members), strict=True)
            )
            self.axis = int(height > width)
            self.members.sort(key=lambda each: points[each][self.axis])
            middle = len(self.members) // 2
            self.border = points[self.members[middle]][self.axis]
            self.halves = _Tree(points, self.members[:middle]), _Tree(points, self.members[middle:])

    def nearest(self, to: int, most: int, but: Collection[int]) -> list[int]:
        found: list[tuple[float, int]] = []
        self._search(self.points[to], most, but, found)
        return [each for _, each in sorted(found, reverse=True)]

    def _search(self, at: Point, most: int, but: Collection[int], found: list[tuple[float, int]]) -> None:
        """`found` is a heap with the farthest on top."""
        if self.halves is None:
            for each in self.members:
                if each not in but:
                    keep = heapq.heappush if len(found) < most else heapq.heappushpop
                    keep(found, (-math.dist(at, self.points[each]), each))
            return
        past = at[self.axis] - self.border
        self.halves[past >= 0]._search(at, most, but, found)
        if len(found) < most or abs(past) < -found[0][0]:
            self.halves[past < 0]._search(at, most, but, found)


def lanes_by_distance(sites: Sequence[Site], routes: Collection[Pair]) -> list[Pair]:
    """Join each site that is on no route to its nearest neighbours, and then each island to the rest.

    The sites that the crew knows are joined as if the hidden were not there, so no way depends on a secret.
    """
    points = [(site.x, site.y) for site in sites]
    graph: networkx.Graph[int] = networkx.Graph(list(routes))
    routed, made = set(graph), []

    def join(start: int, end: int) -> None:
        if not graph.has_edge(start, end):
            graph.add_edge(start, end)
            made.append((start, end))

    known = [index for index, site in enumerate(sites) if not site.hidden]
    graph.add_nodes_from(known)
    tree = _Tree(points, known)
    for start in known:
        for end in () if start in routed else tree.nearest(start, NEAREST, {start}):
            join(start, end)
    while len(islands := sorted(networkx.connected_components(graph), key=len)) > 1:
        for island in islands[:-1]:
            [shore] = tree.nearest(min(island), 1, island)
            start = min(island, key=lambda each: math.dist(points[each], points[shore]))
            join(start, *tree.nearest(start, 1, island))

    hidden = [index for index, site in enumerate(sites) if site.hidden]
    tree = tree if known else _Tree(points, hidden)
    for start in hidden:
        for end in tree.nearest(start, NEAREST, {start}):
            join(start, end)
    return made


def cut_off(chart: Chart) -> list[str]:
    """Names of the places that a ship could not reach from most of the chart, or not return from."""
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(chart.places)
    for lane in chart.lanes.values():
        graph.add_edge(lane.start, lane.end)
        if not lane.one_way:
            graph.add_edge(lane.end, lane.start)
    mainland: Collection[str] = max(networkx.strongly_connected_components(graph), key=len, default=())
    return [place.name for key, place in chart.places.items() if key not in mainland]

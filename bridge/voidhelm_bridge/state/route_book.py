"""Carries a world's route book over into the places and lanes of its chart."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from math import cos, isqrt, sin, sqrt
from statistics import fmean

from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.places import Chart, Lane, Place
from voidhelm_rules.spelling import fold

from ..config.phrases import SAY
from .world import ChartedRoute

USUAL_SPACING = 150
GOLDEN_ANGLE = 2.4
"""In radians. Turning by it keeps each new place clear of all before it."""


def with_routes(
    chart: Chart, routes: Iterable[ChartedRoute], rules: Rules, new_id: Callable[[], str]
) -> Chart:
    """A route between places that the chart has a lane for only improves it, so twice is the same as once."""
    if not (ours := [route for route in routes if route.ruleset == rules.ruleset.key]):
        return chart
    drawing = _Drawing(chart, rules, new_id)
    for route in ours:
        drawing.add(route)
    return drawing.chart


def _key(name: str) -> str:
    return fold(name) or name


class _Drawing:
    def __init__(self, chart: Chart, rules: Rules, new_id: Callable[[], str]) -> None:
        self.chart = replace(chart, places=dict(chart.places), lanes=dict(chart.lanes))
        self._rules, self._new_id = rules.lanes, new_id
        places = chart.places.values()
        self._named = {_key(place.name): place for place in places}
        self._between = {frozenset((lane.start, lane.end)): lane.id for lane in chart.lanes.values()}
        self._added_near = defaultdict[str, int](int)
        xs, ys = [place.x for place in places], [place.y for place in places]
        extent = max(max(xs) - min(xs), max(ys) - min(ys))
        self._spacing = extent / (2 * isqrt(len(places))) or USUAL_SPACING
        self._beside = (max(xs) + 2 * self._spacing, fmean(ys))

    def add(self, route: ChartedRoute) -> None:
        """The book names a route "origin → goal", or by its goal alone if nobody typed where it began."""
        origin = str(route.values.get("origin", ""))
        goal = route.name.removeprefix(f"{origin} → ")
        start, end = self._named.get(_key(origin)), self._named.get(_key(goal))
        if lane := self._passage(route, origin, goal):
            return self._improve(lane, route)
        region = str(route.values.get("destination", ""))
        end = end or self._place(goal, self._region(region), start)
        if not origin or _key(origin) == _key(goal):
            origin = SAY("book.unnamed_origin").en
        nearby = end.region if route.values.get("distance") == "within" else ""
        start = self._named.get(_key(origin)) or self._place(origin, nearby, end)

        if known := self._between.get(ends := frozenset((start.id, end.id))):
            return self._improve(self.chart.lanes[known], route)
        keys = self._rules.improve(None, route.values)
        if self._rules.conditions(keys, start, end).get("destination", region) != region:
            keys |= self._rules.own({"destination": region})
        self._between[ends] = key = self._new_id()
        self.chart.lanes[key] = Lane(id=key, start=start.id, end=end.id, route=keys)
        return None

    def _improve(self, lane: Lane, route: ChartedRoute) -> None:
        better = self._rules.improve(lane.route, route.values)
        self.chart.lanes[lane.id] = lane.model_copy(update={"route": better})

    def _passage(self, route: ChartedRoute, origin: str, goal: str) -> Lane | None:
        """The chart's lane for a route such as "The Maw", which names a passage in place of its ends."""
        rules, places = self._rules, self.chart.places
        if not (region := rules.improve(None, route.values).get("destination")):
            return None
        named = {_key(origin), _key(goal)} - {"", _key(self._region(str(region)))}
        for lane in self.chart.lanes.values():
            start, end = places[lane.start], places[lane.end]
            runs_through = rules.conditions(rules.own(lane.route), start, end).get("destination")
            if runs_through == region and named <= {_key(start.name), _key(end.name)}:
                return lane
        return None

    def _region(self, destination: str) -> str:
        """In most rulesets a destination is only a place's name."""
        name = self._rules.region_name(destination).en
        return name if name in self._rules.regions() else ""

    def _place(self, name: str, region: str, near: Place | None) -> Place:
        """The book has no positions, so it goes by its region or its neighbour, for the GM to drag."""
        near = next((each for each in self.chart.places.values() if region and each.region == region), near)
        x, y = (near.x, near.y) if near else self._beside
        self._added_near[near.id if near else ""] += 1
        reach = self._spacing * sqrt(self._added_near[near.id if near else ""])
        angle = GOLDEN_ANGLE * len(self.chart.places)
        place = Place(
            id=self._new_id(), name=name, x=x + reach * cos(angle), y=y + reach * sin(angle), region=region
        )
        self.chart.places[place.id] = self._named[_key(name)] = place
        return place

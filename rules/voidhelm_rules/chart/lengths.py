"""Keys for a lane that has only its length to go by. The chart's other lanes are the scale."""

from math import dist
from statistics import median
from weakref import WeakKeyDictionary

from ..engine.house_rules import Rules
from ..places import Chart, Lane, Place, RouteValues
from .file import known

_SCALES: WeakKeyDictionary[Chart, dict[str, float]] = WeakKeyDictionary()


def length(start: Place, end: Place) -> float:
    return dist((start.x, start.y), (end.x, end.y))


def new_lane(chart: Chart, rules: Rules, start: Place, end: Place) -> RouteValues:
    """Its time is in step with the other lanes'. Hidden ones do not count, or it would hint at them."""
    lanes, far = rules.lanes, length(start, end)
    span = far / (_ordinary(chart, "") or far or 1)
    if lanes.time_key and (unit := _ordinary(chart, lanes.time_key)):
        span = far / unit / float(lanes.from_distance(1)[lanes.time_key])
    return lanes.from_distance(span)


def route_of(chart: Chart, rules: Rules, lane: Lane) -> RouteValues:
    """The lane's keys that these rules can use, and from its length any that they cannot do without."""
    route = rules.lanes.own(lane.route)
    if all(key in route for key in rules.lanes.required):
        return route
    return new_lane(chart, rules, chart.places[lane.start], chart.places[lane.end]) | route


def _ordinary(chart: Chart, time_key: str) -> float:
    """The median length of a lane, or with `time_key` of one unit of that. It is 0 if no lane can tell."""
    scales = _SCALES.setdefault(chart, {})
    if time_key not in scales:
        places, lengths = chart.places, []
        for lane in known(chart).lanes.values():
            time = lane.route.get(time_key) if time_key else 1
            if isinstance(time, int | float) and time > 0:
                lengths.append(length(places[lane.start], places[lane.end]) / time)
        scales[time_key] = median(lengths) if lengths else 0
    return scales[time_key]

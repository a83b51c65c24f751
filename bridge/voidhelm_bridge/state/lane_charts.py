"""What a voyage's charting does to a lane, how a rewind takes that back, and the chart without it."""

from dataclasses import replace

from voidhelm_rules.places import Chart, Lane, RouteValues

from ..store.documents import Document
from .chart import WorldChart
from .journeys import Charting


class CrewCharts(Document):
    """All that the crew has charted, in order. A rival has the use of none of it."""

    kind = "crew_charts"

    chartings: list[Charting] = []


def _crews(chart: WorldChart) -> list[Charting]:
    return (chart.documents.get(CrewCharts) or CrewCharts()).chartings


def without_crews_charts(chart: WorldChart) -> Chart:
    """The lanes as the GM drew them. A key that the GM has changed since the crew did stays as it is."""
    if not (chartings := _crews(chart)):
        return chart.current
    lanes = dict(chart.current.lanes)
    for each in reversed(chartings):
        if each.before is None:
            lanes.pop(each.lane, None)
        elif lane := lanes.get(each.lane):
            since = {key: value for key, value in lane.route.items() if value != each.after.get(key)}
            lanes[lane.id] = lane.model_copy(update={"route": each.before | since})
    return replace(chart.current, lanes=lanes)


def lanes_between(chart: Chart, one: str, other: str) -> list[Lane]:
    return [lane for lane in chart.lanes.values() if lane.start in (one, other) and lane.end in (one, other)]


def improve_lane(
    chart: WorldChart, start: str, end: str, values: RouteValues, lane: str = ""
) -> Charting | None:
    """Give the `lane` between two places what a voyage has charted, or make one. `None` if nothing changed.

    A hidden lane is no part of what the crew has found, so they get one of their own.
    """
    now, rules = chart.current, chart.rules.in_force().lanes
    if start == end or not {start, end} <= now.places.keys():
        return None
    known = [each for each in lanes_between(now, start, end) if not each.hidden]
    sailable = (each for each in known if each.start == start or not each.one_way)
    old = now.lanes.get(lane) or next(sailable, None)
    new = old or Lane(id=chart.new_id(), start=start, end=end, one_way=bool(known))
    before = old.route if old else None
    charting = Charting(lane=new.id, before=before, after=rules.improve(before, values))
    if charting.before == charting.after:
        return None
    chart.change([new.model_copy(update={"route": charting.after})])
    chart.documents.put(CrewCharts(chartings=[*_crews(chart), charting]))
    return charting


def take_back(chart: WorldChart, charting: Charting) -> None:
    """A lane that the GM or another voyage has changed since stays as it is."""
    if not (lane := chart.lane(charting.lane)) or lane.route != charting.after:
        return
    chart.documents.put(CrewCharts(chartings=[each for each in _crews(chart) if each != charting]))
    if charting.before is None:
        chart.change(remove=[lane.id])
    else:
        chart.change([lane.model_copy(update={"route": charting.before})])

"""The GM's window for a lane, whose ruleset lays out most of it."""

from copy import deepcopy
from typing import Any

from voidhelm_rules.chart.lengths import route_of
from voidhelm_rules.errors import Refusal
from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.inputs import Raw
from voidhelm_rules.lane_rules import LaneRules
from voidhelm_rules.places import Lane, RouteValues

from ...config.phrases import SAY
from ...protocol.inbound import FillForm, Request
from ...state.transaction import WorldTransaction
from ..outcome import Outcome, Show
from .chart_forms import chart_for_gm, filled, save


def lane_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    chart, rules = chart_for_gm(world, request), world.rules.in_force()
    if not (lane := chart.lanes.get(order.subject)):
        raise Refusal("not_on_chart")
    start, end = chart.places[lane.start].name, chart.places[lane.end].name
    directions = [
        Choice(key="", label=SAY("chart_form.both_ways")),
        Choice(key=lane.start, label=SAY("chart_form.one_way", start=start, end=end)),
        Choice(key=lane.end, label=SAY("chart_form.one_way", start=end, end=start)),
    ]

    def lay_out(draft: Raw) -> list[Section]:
        form = Form(rules.lanes.say, draft, rules.ruleset.plan_type)
        form.section("lane", SAY("chart_form.lane"))
        form.field("only_from", "choice", SAY("chart_form.direction"), choices=directions)
        form.field("hidden", "toggle", SAY("chart_form.hidden"))
        rules.lanes.form(form)
        return form.sections

    def check(typed: Raw) -> Lane:
        only_from = typed.get("only_from")
        update: Raw = {"hidden": typed.get("hidden") is True, "one_way": only_from in (lane.start, lane.end)}
        if only_from == lane.end:
            update |= {"start": lane.end, "end": lane.start}
        if any(path.startswith("route.") for path in order.edits):
            update["route"] = _route(rules.lanes, lane, typed, lay_out(deepcopy(typed)))
        return lane.model_copy(update=update)

    base = {
        "only_from": lane.start if lane.one_way else "",
        "hidden": lane.hidden,
        "route": route_of(chart, rules, lane),
    }
    edited = filled(world, order, SAY("chart_form.lane_title", start=start, end=end), base, lay_out, check)
    return edited if isinstance(edited, Show) else save(world, edited)


def _route(rules: LaneRules[Any], lane: Lane, typed: Raw, sections: list[Section]) -> RouteValues:
    """A field that has gone out of view no longer counts. Keys that only another ruleset knows are kept."""
    shown = {field.path for section in sections for field in section.fields}
    kept = {key: value for key, value in lane.route.items() if key not in rules.keys or key in rules.choices}
    return kept | rules.check(
        {key: value for key, value in typed.get("route", {}).items() if f"route.{key}" in shown}
    )

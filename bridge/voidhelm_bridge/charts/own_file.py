"""Voidhelm's own chart file, from bytes to a chart and back."""

from dataclasses import replace

import tomli_w

from voidhelm_rules.chart.file import chart_file, read_chart
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.places import Chart

from ..config.files import LARGEST_CHART, Source, read_toml
from ..config.rulesets import ruleset_in, ruleset_named
from .survey import Survey, refuse
from .timing import spans_of


def read_own(file: Source, rules: Rules) -> Survey:
    """A chart for another ruleset keeps its places and lanes. Raises `BadFile` or `BadInput`."""
    raw = read_toml(file, LARGEST_CHART)
    written_for = ruleset_named(ruleset_in(raw) or rules.ruleset.key)
    is_foreign = written_for.key != rules.ruleset.key
    chart = read_chart(raw, Rules.of(written_for) if is_foreign else rules)
    if not chart.places:
        refuse("", "has no places in it")
    survey = Survey(chart=_retimed(chart, rules) if is_foreign else chart)
    if is_foreign:
        survey.remark("other_ruleset", ruleset=written_for.key)
    elif untimed := sum(not lane.route.keys() >= set(rules.lanes.required) for lane in chart.lanes.values()):
        survey.remark("untimed", lanes=untimed)
    return survey


def _retimed(chart: Chart, rules: Rules) -> Chart:
    spans = spans_of([(chart.places[lane.start], chart.places[lane.end]) for lane in chart.lanes.values()])
    lanes = {
        key: lane.model_copy(update={"route": rules.lanes.from_distance(span) | rules.lanes.own(lane.route)})
        for (key, lane), span in zip(chart.lanes.items(), spans, strict=True)
    }
    return replace(chart, ruleset=rules.ruleset.key, lanes=lanes)


def as_toml(chart: Chart, rules: Rules) -> str:
    """Places go in order of name. Keys from a ruleset that the world used before would not be read back."""
    places = dict(sorted(chart.places.items(), key=lambda item: item[1].name.casefold()))
    lanes = {
        lane.id: lane.model_copy(
            update={"route": {key: value for key, value in lane.route.items() if key in rules.lanes.keys}}
        )
        for lane in sorted(
            chart.lanes.values(), key=lambda lane: (places[lane.start].name, places[lane.end].name)
        )
    }
    return tomli_w.dumps(chart_file(Chart(rules.ruleset.key, chart.name, places, lanes)))

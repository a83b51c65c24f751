"""The GM's window for the chart as a whole: its name, starting again, and doing without it."""

from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.inputs import Input, Label, Raw, validate
from voidhelm_rules.places import Chart

from ...charts.starters import starters
from ...config.phrases import SAY
from ...play.chart_edits import use_starter
from ...protocol.inbound import FillForm, Request
from ...protocol.shown import Danger
from ...state.transaction import WorldTransaction
from ..outcome import Done, Outcome, Show
from .chart_forms import chart_for_gm, filled

ERASE = "erase"


class ChartFields(Input):
    name: Label = ""
    starter: Label = ""


def chart_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    chart, cover = chart_for_gm(world, request), world.chart.head.cover
    if order.submit and order.edits.get(ERASE) is True:
        world.chart.replace(Chart(chart.ruleset), SAY("chart_edit.erase"))
        return Done()
    offered = [Choice(key=each.key, label=each.name) for each in starters(world.rules.ruleset_key())]

    def lay_out(draft: Raw) -> list[Section]:
        form = Form(SAY, draft)
        form.section("chart", SAY("chart_form.chart"))
        form.field("name", "text", SAY("chart_form.name"), wide=True)
        if offered:
            choices, note = (
                [Choice(key="", label=SAY("chart_form.keep")), *offered],
                SAY("chart_form.replacing"),
            )
            form.field("starter", "choice", SAY("chart_form.starter"), choices=choices, note=note, wide=True)
        return form.sections

    title, base = SAY("chart_form.chart_title"), {"name": cover.name}
    fields = filled(world, order, title, base, lay_out, lambda typed: validate(ChartFields, typed))
    if isinstance(fields, Show):
        if chart.places:
            fields.view.danger = Danger(
                path=ERASE, label=SAY("chart_form.erase"), question=SAY("chart_form.erasing")
            )
        return fields
    if fields.starter:
        use_starter(world, fields.starter)
    if fields.name != cover.name:
        renamed = world.chart.head.cover.model_copy(update={"name": fields.name})
        world.chart.change(label=SAY("chart_edit.rename"), cover=renamed)
    return Done()

"""The GM's window for a place on the chart."""

from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.form import Form, Section
from voidhelm_rules.inputs import Input, Label, Name, Prose, Raw, Switch, validate
from voidhelm_rules.places import Chart, Place
from voidhelm_rules.text import because

from ...config.phrases import SAY
from ...play.chart_edits import place_on
from ...protocol.inbound import FillForm, Request
from ...state.transaction import WorldTransaction
from ..outcome import Outcome, Show
from .chart_forms import chart_for_gm, filled, save

MOST_SUGGESTIONS = 200


class PlaceFields(Input):
    name: Name
    region: Label = ""
    port: Switch
    hidden: Switch
    text: Prose = ""
    notes: Prose = ""


def _in_use(chart: Chart) -> list[str]:
    return sorted({each.region for each in chart.places.values()} - {""})


def regions_of(chart: Chart, rules: Rules) -> list[str]:
    """Those to suggest: the rules', then the chart's."""
    return list(dict.fromkeys((*rules.lanes.regions(), *_in_use(chart))))[:MOST_SUGGESTIONS]


def place_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    chart = chart_for_gm(world, request)
    place = place_on(chart, order.subject)
    in_use = _in_use(chart)
    regions = regions_of(chart, world.rules.in_force())

    def lay_out(draft: Raw) -> list[Section]:
        form = Form(SAY, draft)
        form.section("place", SAY("chart_form.place"))
        form.field("name", "text", SAY("chart_form.name"))
        form.field("region", "text", SAY("chart_form.region"), suggestions=regions)
        form.field("port", "toggle", SAY("chart_form.port"))
        form.field("hidden", "toggle", SAY("chart_form.hidden"))
        form.field("text", "prose", SAY("chart_form.text"))
        form.field("notes", "prose", SAY("chart_form.notes"))
        return form.sections

    def check(typed: Raw) -> Place:
        fields = validate(PlaceFields, typed)
        name = fields.name.casefold()
        if name != place.name.casefold() and any(
            each.name.casefold() == name for each in chart.places.values()
        ):
            raise BadInput([Problem("name", because(SAY("chart_form.name_taken")))])
        # Another spelling of a region would be drawn as a second one.
        region = next(
            (each for each in (*in_use, *regions) if each.casefold() == fields.region.casefold()), None
        )
        return place.model_copy(update=vars(fields) | {"region": region or fields.region})

    base = place.model_dump(include=set(PlaceFields.model_fields))
    edited = filled(world, order, SAY("chart_form.place_title", name=place.name), base, lay_out, check)
    return edited if isinstance(edited, Show) else save(world, edited)

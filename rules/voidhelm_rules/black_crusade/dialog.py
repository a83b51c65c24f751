"""The Navigate dialog for Black Crusade."""

from collections.abc import Iterator

from ..errors import BadInput
from ..form import Form
from ..inputs import spelt, validate
from ..officers.dialog import add_abilities
from ..text import Text
from ..voidship.plan import PATRONS, ship_section
from .charts import Chart, best_chart
from .course import THREAT_SKILLS
from .plan import Plan
from .tables import Tables
from .voyage_file import NO_RITUAL, RITUALS

SKILLS = tuple(dict.fromkeys((*Plan.navigator_skills, *RITUALS, *THREAT_SKILLS)))


def lay_out(form: Form, tables: Tables) -> None:
    _route(form, tables)
    form.section("orders")
    form.choice("orders.ritual", "ask.ritual", (NO_RITUAL, *RITUALS))
    if spelt(form.value("orders.ritual"), RITUALS):
        form.toggles("orders.clan_ritual")
    ship_section(form)
    _charts(form, tables)
    form.officers(SKILLS)
    _patrons(form)
    add_abilities(form, tables)


def _patrons(form: Form) -> None:
    """A patron changes only what Infamy buys, so nobody without any is asked."""
    for section in (each for each in form.sections if each.key.startswith("officers.")):
        path = f"{section.key}.patron"
        if form.value(path) or form.value(f"{section.key}.infamy_points") not in (None, "", 0, "0"):
            extra = Form(form.say, form.draft, form.model)
            extra.section(section.key, section.title)
            extra.choice(path, "patron", PATRONS, blank="form.unaligned")
            section.fields += extra.sections[0].fields


def _route(form: Form, tables: Tables) -> None:
    charts = [*_finished_charts(form, tables), *tables.star_charts.values()]
    systems = sorted({system for chart in charts for system in chart.systems})
    ends = ("route.origin", "route.destination")
    form.section("route")
    for end in ends:
        form.field(end, "text", suggestions=systems)
    form.field("route.base_days", "number", note=form.say("form.base_days"))

    note = None
    if charts and not form.value("route.charts"):
        origin, destination = (str(form.value(end) or "") for end in ends)
        if chart := best_chart(charts, origin, destination, tables.charts):
            note = form.say("form.covered", name=chart.name, charts=spelt(chart.quality, tables.charts) or "")
        else:
            note = form.say("warning.no_chart")
    blank = "form.best_aboard" if charts else "form.usual_charts"
    form.choice("route.charts", "charts", tables.charts, blank=blank, note=note)


def _finished_charts(form: Form, tables: Tables) -> Iterator[Chart]:
    """The draft's charts, less any that is still being typed."""
    for row in form.rows("ship.charts"):
        systems = [name for each in form.rows(f"{row}.systems") if (name := form.value(each))]
        typed = {
            "name": form.value(f"{row}.name"),
            "quality": form.value(f"{row}.quality"),
            "systems": systems,
        }
        try:
            chart = validate(Chart, typed)
        except BadInput:
            continue
        if spelt(chart.quality, tables.charts):
            yield chart


def _charts(form: Form, tables: Tables) -> None:
    for row in form.rows("ship.charts"):
        name, systems = form.value(f"{row}.name"), list(form.rows(f"{row}.systems"))
        summary = [Text(en=str(system)) for each in systems if (system := form.value(each))]
        title = form.say("form.chart", name=str(name)) if name else form.say("form.add_chart")
        form.section(row, title, summary, folded=True)
        form.texts(f"{row}.name")
        form.choice(f"{row}.quality", "charts", tables.charts, blank="form.choose")
        form.texts(*systems)

"""The Navigate dialog for a voyage by the book."""

from ..form import Form
from ..inputs import spelt
from ..officers.dialog import add_abilities
from ..text import signed
from ..voidship.components import add_components
from ..voidship.lanes import USUAL_CHARTS
from ..voidship.plan import SKILLS, ship_section
from .tables import Tables

ALWAYS_ASKED = ("navigation_warp", "awareness", "perception")


def lay_out(form: Form, tables: Tables) -> None:
    form.section("route")
    form.texts("route.origin", "route.destination")
    add_route(form, tables)
    ship_section(form, "manoeuvrability")
    add_components(form, tables)
    tested = {event.test.skill for event in tables.events.values() if event.test}
    duties = {spelt(skill, SKILLS) for duty in tables.duties.values() for skill in duty.skills}
    form.officers([skill for skill in SKILLS if skill in {*ALWAYS_ASKED, *tested, *duties}])
    add_abilities(form, tables)


def add_route(form: Form, tables: Tables) -> None:
    """The fields that a lane has too."""
    form.field("route.base_days", "number", note=form.say("form.base_days"))
    form.draft.setdefault("route", {}).setdefault("charts", USUAL_CHARTS)
    form.choice("route.charts", "charts", tables.charts)
    note = None
    if charts := spelt(form.value("route.charts"), tables.charts):
        passage = tables.passage(charts, spelt(form.value("route.passage"), tables.passages))
        note = form.say("form.passage", name=passage.name, bonus=signed(passage.steering))
    form.choice("route.passage", "passages", tables.passages, blank="form.by_charts", note=note)

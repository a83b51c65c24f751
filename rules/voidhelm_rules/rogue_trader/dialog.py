"""The Navigate dialog for Rogue Trader."""

from ..form import Form
from ..officers.dialog import add_abilities
from ..text import Text
from ..voidship.components import add_components
from ..voidship.plan import SKILLS, ship_section
from .tables import Tables
from .voyage_file import AUGURIES, BAD_OMENS, DISTANCES

UNUSED_SKILLS = ("perception", "forbidden_lore_daemonology", "scholastic_lore_occult")


def lay_out(form: Form, tables: Tables) -> None:
    _route(form, tables)
    form.section("orders")
    form.choice("orders.augury", "ask.augury", AUGURIES)
    form.choice("orders.bad_omens", "bad_omens", BAD_OMENS)
    form.toggles("orders.house_rituals")
    _charting(form, tables)
    ship_section(form, "armour", "manoeuvrability", "void_shields")
    add_components(form, tables)
    _weapons(form)
    form.officers([skill for skill in SKILLS if skill not in UNUSED_SKILLS])
    add_abilities(form, tables)


def _route(form: Form, tables: Tables) -> None:
    region, note = form.value("route.destination"), None
    if region in tables.regions:
        route, light = tables.conditions(region)
        note = form.say("form.conditions", route=route, light=light)
    form.section("route")
    form.choice("route.destination", "region", tables.regions, blank="form.choose", note=note)
    if region not in tables.regions or tables.regions[region].successes is None:
        form.draft.setdefault("route", {}).setdefault("distance", DISTANCES[0])
        form.choice("route.distance", "distances", DISTANCES)
        if form.value("route.distance") == "across":
            form.numbers("route.crossed")
    form.choice("route.charts", "charts", tables.charts)
    form.texts("route.origin", "route.system")


def _charting(form: Form, tables: Tables) -> None:
    region = form.value("route.destination")
    if region in tables.regions and not tables.astronomican[tables.conditions(region)[1]].chartable:
        return
    form.toggles("orders.chart_route")
    if form.value("orders.chart_route"):
        form.numbers("orders.date_class")


def _weapons(form: Form) -> None:
    rows = list(form.rows("ship.weapons"))
    names = [Text(en=str(name)) for row in rows if (name := form.value(f"{row}.name"))]
    form.section("weapons", summary=names or [form.say("form.no_weapons")], folded=True)
    for row in rows:
        form.texts(f"{row}.name")
        form.numbers(f"{row}.strength")
        form.texts(f"{row}.damage")

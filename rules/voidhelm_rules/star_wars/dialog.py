"""The Navigate dialog for Star Wars D6."""

from ..form import Form
from .clock import FAMILIARITIES
from .damage import SPACEWORTHY
from .voyage_file import POINTS, SKILLS


def lay_out(form: Form) -> None:
    _route(form)
    _ship(form)
    form.officers(SKILLS, "text")
    _points(form)


def _route(form: Form) -> None:
    form.section("route")
    form.texts("route.origin", "route.destination")
    form.numbers("route.base_hours")
    form.field("route.difficulty", "number", note=form.say("form.difficulty"))
    form.field("route.hours_saved", "number", note=form.say("form.hours_saved"))
    form.numbers("route.obstacles")
    form.toggles("route.hasty")
    if not form.value("route.hasty"):
        form.choice("route.familiarity", "familiarity", FAMILIARITIES)


def _ship(form: Form) -> None:
    drives = ("hyperdrive", "backup_hyperdrive")
    summary = [
        form.say("form.drive", drive=drive, value=str(value).lstrip("xX×"))
        for drive in drives
        if (value := form.value(f"ship.{drive}"))
    ]
    if (damage := form.value("ship.damage")) in SPACEWORTHY:
        summary.append(form.say.name("damage", damage))
    form.section("ship", summary=summary, folded=True)
    form.field("ship.name", "text", wide=True)
    form.texts(*(f"ship.{drive}" for drive in drives))
    form.choice("ship.damage", "damage", SPACEWORTHY)
    form.numbers("ship.consumables")
    form.toggles("ship.nav_computer")
    if not form.value("ship.nav_computer"):
        form.toggles("ship.astromech")
    form.damaged_parts()


def _points(form: Form) -> None:
    named = [(row, name) for row in form.rows("officers") if (name := form.value(f"{row}.name"))]
    if named:
        form.section("points", folded=True)
    for row, name in named:
        for track in POINTS:
            form.field(
                f"{row}.{track}", "number", form.say("line.officer_track", name=str(name), track=track)
            )

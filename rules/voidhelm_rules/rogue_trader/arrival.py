"""Step 5: leaving the warp, and charting the route afterwards."""

from functools import cache

from ..dice import Dice
from ..table import Modifier, Question, Table, VoyageOver
from ..voidship.percentile import capped
from .aftermath import has_aftermath
from .components import course_now
from .course import TIMING_BY_DATE_CLASS as TIMING_BY_DATE_CLASS  # Where 0.1.0 had it.
from .course import Course
from .dropping_out import leave_the_warp
from .escorts import regroup
from .lasting import hardships
from .skill_tests import FATE_BONUS, test_aboard
from .thresholds import desertion, slow_passage
from .voyage import Step, Voyage

IN_SYSTEM_DAYS = Dice(1, 100, 20)
FINE_CHARTS_SAVE = 5
CHART_THE_ROUTE = Question("charting", ("skip", "chart"), routine=True)


def leaving(voyage: Voyage, table: Table) -> Step:
    if has_aftermath(voyage, table):
        return "aftermath"
    table.chapter("leaving")
    course = course_now(voyage, table)
    if course.time_savers:
        _save_real_days(voyage, table, course)
    if course.crew_effects:
        slow_passage(voyage, table)
    leave_the_warp(voyage, table, arriving=True)
    if course.runs_in:
        _run_in(voyage, table, course)
    else:
        table.tell("leaving.passing")
    if course.has_escorts:
        regroup(voyage, table)
    return "convalescence" if voyage.outbreaks else "charting"


def _run_in(voyage: Voyage, table: Table, course: Course) -> None:
    fix = test_aboard(voyage, table, "leaving", course.navigator["navigation_stellar"], (), False)
    days = table.roll("system_days", IN_SYSTEM_DAYS)
    if fix.degrees:
        shift = table.roll("days_saved" if fix.passed else "days_lost", _d10s(fix.degrees))
        days += -shift if fix.passed else shift
    if (slowness := course.condition.slowness) > 1:
        table.tell("criticals.limping", "bad", times=slowness)
    voyage.system_days = (days if days > 1 else 1) * slowness
    table.tell("leaving.in_system", days=voyage.system_days)
    if course.crew_effects:
        desertion(table)


@cache
def _d10s(count: int) -> Dice:
    return Dice(count, 10)


def _save_real_days(voyage: Voyage, table: Table, course: Course) -> None:
    charts = voyage.plan.charts
    for part in course.time_savers:
        if part.needs_charts and charts == "none":
            continue
        days = FINE_CHARTS_SAVE if part.needs_charts and charts in ("good", "best") else 0
        if part.saves_weeks:
            days += 7 * table.roll("weeks_saved", part.saves_weeks)
        if part.saves_days:
            days += table.roll("days_saved", part.saves_days)
        voyage.real_days -= days
        table.tell("leaving.saved", "good", part=part.name, days=days)


def charting(voyage: Voyage, table: Table) -> Step:
    course = voyage.course
    if course.eats:
        hardships(voyage, table).eat(voyage.days_aboard)
    if not course.chartable:
        if course.charting_ordered:
            table.tell("charting.impossible", light=course.light_key)
    elif _wants_chart(voyage, table):
        _chart(voyage, table)
    raise VoyageOver("arrived")


def _wants_chart(voyage: Voyage, table: Table) -> bool:
    """A test that no roll could pass is not offered, unless standing orders ask for it."""
    ordered = voyage.course.charting_ordered
    if not ordered and _best_target(voyage, table) < 1:
        return False
    return table.choose(CHART_THE_ROUTE, "chart" if ordered else "skip") == "chart"


def _best_target(voyage: Voyage, table: Table) -> int:
    """With a Fate point, and the GM's lasting modifiers."""
    course = voyage.course
    best = course.hands["trade_astrographer"][0]
    fate = 0 if best.seat is None else FATE_BONUS
    is_dated = voyage.date_class is not None
    total = sum(size for _, size in _charting_modifiers(voyage)) if is_dated else course.charting_total
    return best.value + capped(total + course.charting_help + fate + table.lasting_modifier())


def _charting_modifiers(voyage: Voyage) -> tuple[Modifier, ...]:
    """The Astropath's date takes the place of the one in the standing orders."""
    ordered = voyage.course.charting
    if voyage.date_class is None:
        return ordered
    timing = ("timing", TIMING_BY_DATE_CLASS[voyage.date_class])
    return tuple(timing if name == "timing" else (name, size) for name, size in ordered)


def _chart(voyage: Voyage, table: Table) -> None:
    plan, course = voyage.plan, voyage.course
    table.chapter("charting")
    astrographer = table.pick(plan.hands["trade_astrographer"])
    survey = test_aboard(voyage, table, "charting", astrographer, _charting_modifiers(voyage))
    if not survey.passed:
        table.tell("charting.failed", "bad")
        return
    charts = "best" if survey.degrees >= 4 else "good" if survey.degrees >= 2 else "common"
    table.tell("charting.charted", "good", charts=charts)
    route = plan.route
    name = " → ".join(filter(None, (route.origin, route.system or course.region.name)))
    values = route.model_dump(exclude_none=True, exclude={"run_in", "names_region"})
    table.keep("routes", name, values | {"destination": plan.region, "charts": charts})

"""Step 5: leaving the warp, and charting the route afterwards."""

from ..dice import Dice
from ..table import Modifier, Question, Table, VoyageOver
from ..voidship.percentile import target_for
from .dropping_out import leave_the_warp
from .skill_tests import FATE_BONUS, test_aboard
from .voyage import Step, Voyage

IN_SYSTEM_DAYS = Dice(1, 100, 20)
FINE_CHARTS_SAVE = 5
TIMING_BY_DATE_CLASS = (0, 0, 0, -20, -20, -20, -40, -40, -40, -40)
CHART_THE_ROUTE = Question("charting", ("skip", "chart"), routine=True)


def leaving(voyage: Voyage, table: Table) -> Step:
    table.chapter("leaving")
    if voyage.plan.course.time_savers:
        _save_real_days(voyage, table)
    leave_the_warp(voyage, table)
    fix = test_aboard(voyage, table, "leaving", voyage.plan.navigator["navigation_stellar"], (), False)
    days = table.roll("system_days", IN_SYSTEM_DAYS)
    if fix.degrees:
        shift = table.roll("days_saved" if fix.passed else "days_lost", Dice(fix.degrees, 10))
        days += -shift if fix.passed else shift
    voyage.system_days = max(1, days)
    table.tell("leaving.in_system", days=voyage.system_days)
    return "convalescence" if voyage.outbreaks else "charting"


def _save_real_days(voyage: Voyage, table: Table) -> None:
    charts = voyage.plan.charts
    for part in voyage.plan.course.time_savers:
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
    plan = voyage.plan
    if not plan.course.light.chartable:
        if plan.orders.chart_route:
            table.tell("charting.impossible", light=plan.course.light_key)
    elif _wants_chart(voyage, table):
        _chart(voyage, table)
    raise VoyageOver("arrived")


def _wants_chart(voyage: Voyage, table: Table) -> bool:
    """A test that no roll could pass is not offered, unless standing orders ask for it."""
    ordered = voyage.plan.orders.chart_route
    if not ordered and _best_target(voyage, table) < 1:
        return False
    return table.choose(CHART_THE_ROUTE, "chart" if ordered else "skip") == "chart"


def _chart_modifiers(voyage: Voyage) -> tuple[Modifier, ...]:
    plan, course = voyage.plan, voyage.plan.course
    return (
        (course.route_key, course.route.charting),
        (course.light_key, course.light.charting),
        ("timing", TIMING_BY_DATE_CLASS[plan.orders.date_class]),
    )


def _best_target(voyage: Voyage, table: Table) -> int:
    """With a Fate point, and the GM's lasting modifiers."""
    best = voyage.plan.hands["trade_astrographer"][0]
    helps = (("fate", 0 if best.seat is None else FATE_BONUS), ("gm", table.lasting_modifier()))
    return target_for(best.value, (*_chart_modifiers(voyage), *helps))


def _chart(voyage: Voyage, table: Table) -> None:
    plan, course = voyage.plan, voyage.plan.course
    table.chapter("charting")
    astrographer = table.pick(plan.hands["trade_astrographer"])
    survey = test_aboard(voyage, table, "charting", astrographer, _chart_modifiers(voyage))
    if not survey.passed:
        table.tell("charting.failed", "bad")
        return
    charts = "best" if survey.degrees >= 4 else "good" if survey.degrees >= 2 else "common"
    table.tell("charting.charted", "good", charts=charts)
    route = plan.route
    name = " → ".join(filter(None, (route.origin, route.system or course.region.name)))
    table.keep(
        "routes", name, route.model_dump(exclude_none=True) | {"destination": plan.region, "charts": charts}
    )

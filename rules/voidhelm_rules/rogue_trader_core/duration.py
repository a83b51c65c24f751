"""How many days a passage takes aboard: the base, as the components and the steering test change it."""

from math import ceil, floor

from ..dice import D10
from ..table import Table
from .fittings import Fittings
from .tables import Component
from .voyage_file import VoyageFile

WEEK = 7
ERRATIC_ADDS_UP_TO = 6
ROUNDINGS = {"up": ceil, "nearest": lambda days: floor(days + 0.5), "down": floor}


def days_in_the_warp(plan: VoyageFile, fittings: Fittings, table: Table, percent: int) -> int:
    """`percent` is the steering test's. The dice are secret, as the base is."""
    base = plan.route.base_days
    for part in fittings.timed:
        base += _change_to_base(table, part)
        table.tell("duration.part", part=part.name)
    if fittings.engine_labours:
        table.tell("duration.engine", "bad")
    days = scaled(plan, fittings, max(1, base), percent)
    for part in fittings.timed:
        if part.cuts_days:
            days -= table.roll("days_saved", part.cuts_days, True)
    return max(1, days)


def _change_to_base(table: Table, part: Component) -> int:
    days = 0
    if part.saves_days:
        days -= table.roll("days_saved", part.saves_days, True)
    if part.saves_weeks:
        days -= WEEK * table.roll("weeks_saved", part.saves_weeks, True)
    if part.erratic_weeks:
        sign = 1 if table.roll("temper", D10, True) <= ERRATIC_ADDS_UP_TO else -1
        days += sign * WEEK * table.roll("weeks", part.erratic_weeks, True)
    return days


def scaled(plan: VoyageFile, fittings: Fittings, base: int, percent: int) -> int:
    """Rounded once, after every multiplier."""
    days, whole = base * percent * (2 if fittings.engine_labours else 1), 100
    for part in fittings.timed:
        days, whole = days * part.percent, whole * 100
    return max(1, ROUNDINGS[plan.rulings.round](days / whole))

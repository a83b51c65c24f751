"""What ends when the ship leaves the warp, at its destination or short of it."""

from ..table import Table
from .astropath import fix_the_date
from .trial import give_back_fate
from .voyage import Step, Voyage


def leave_the_warp(voyage: Voyage, table: Table, arriving: bool = False) -> None:
    voyage.omens = 0
    voyage.in_warp = voyage.storm = False
    if voyage.fate_held:
        give_back_fate(voyage, table)
    fix_the_date(voyage, table, arriving)


def start_over(voyage: Voyage, table: Table) -> Step:
    """Clocks, damage and sickness carry over into the new attempt."""
    table.chapter("deep_space")
    voyage.earned, voyage.coming, voyage.station = 0, None, None
    leave_the_warp(voyage, table)
    if voyage.plan.rulings.holds_for_scenes:
        table.hold("drop_out")
    return "distance"

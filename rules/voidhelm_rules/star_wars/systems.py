"""A system that a Close Call has damaged. The table says only that it must be fixed, so the rest is ours."""

from ..dice import D6, Dice
from ..spelling import fold
from ..table import LARGEST_LOSS, Question, Table
from .voyage import Voyage

DELAYS = {"sublight_drives": Dice(3, 6)}
"""Hours lost in making port. Any other system takes 1D to make safe."""
KNOWN = ("sublight_drives", "nav_computer", "escape_pods", "weapons")
CONSEQUENCE = Question("consequence", ("apply", "scratched"), gm=True, number=(0, LARGEST_LOSS))


def knock_out(voyage: Voyage, table: Table, system: str) -> None:
    rows = voyage.plan.tables.systems
    key = next((key for key in KNOWN if fold(rows.get(key, "")) == fold(system)), "another")
    proposed = table.roll("hours_lost", DELAYS.get(key, D6))
    answer = table.ask(CONSEQUENCE, proposed, system=system, effect=key, hours=proposed)
    if answer.option == "scratched":
        table.overrule("systems.scratched", system=system)
        return
    hours = answer.number or 0
    if hours != proposed:
        table.overrule("systems.changed", before=proposed, after=hours)
    table.tell(f"systems.{key}", "bad", system=system)
    table.keep("damaged", system, {})
    if hours:
        voyage.hours += hours
        table.tell("systems.delay", "bad", hours=hours)

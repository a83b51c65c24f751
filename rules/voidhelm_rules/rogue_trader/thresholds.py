"""What a ship does worse while its Crew or Morale is below each of the book's figures."""

from collections.abc import Mapping

from ..dice import D5
from ..table import Modifier, Table
from .voyage import Voyage

# By the figure that the track is below. Each is the whole penalty, and the worst comes first.
COMMAND = {10: -30, 50: -15, 80: -5}
GUNNERY = {40: -10, 60: -5}
DAMAGE_CONTROL = {10: -20, 60: -5}
SLOW_BELOW = 80
CRIPPLED_BELOW = 20
DESERTS_BELOW = 20


def handicaps(table: Table, label: str, skill: str) -> tuple[Modifier, ...]:
    """For any test aboard. A Pilot test has its own, which apply under every ruling."""
    found: tuple[Modifier, ...] = ()
    if skill == "command" or label == "gunnery":
        found += (
            ("low_morale", _penalty(COMMAND if skill == "command" else GUNNERY, table.level("morale"))),
        )
    if label in ("firefighting", "jury_rig"):
        found += (("too_few_hands", _penalty(DAMAGE_CONTROL, table.level("crew"))),)
    return found


def _penalty(steps: Mapping[int, int], level: int) -> int:
    return next((size for figure, size in steps.items() if level < figure), 0)


def fights_as_if_crippled(voyage: Voyage, table: Table) -> bool:
    return bool(voyage.fight and voyage.plan.rulings.crew_effects and table.level("crew") < CRIPPLED_BELOW)


def slow_passage(voyage: Voyage, table: Table) -> None:
    if table.level("crew") < SLOW_BELOW:
        days = table.roll("days_lost", D5)
        voyage.real_days += days
        table.tell("thresholds.slow", "bad", days=days)


def desertion(table: Table) -> None:
    """The ship has arrived, so it is not lost for this: the last point of Crew stays."""
    if table.level("morale") < DESERTS_BELOW:
        gone = min(table.roll("crew", D5), table.level("crew") - 1)
        table.tell("thresholds.desertion", "bad")
        table.change("crew", -gone, "desertion")

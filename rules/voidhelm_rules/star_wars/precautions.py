"""The changes open to a ship before it jumps."""

from collections.abc import Iterator

from ..ruleset import Precaution
from ..text import Phrasebook
from .plan import Plan
from .voyage_file import MOST_HOURS_SAVED

EXTRA_HOURS = (5, 10)
USUAL_BACKUP = 12


def precautions(plan: Plan, say: Phrasebook) -> Iterator[Precaution]:
    ship, route = plan.ship, plan.route
    if route.hasty:
        yield Precaution(say("precaution.no_haste"), {"route.hasty": False})
    if route.hours_saved > 0:
        yield Precaution(say("precaution.no_short_cut"), {"route.hours_saved": 0})
    for more in EXTRA_HOURS:
        extra = max(0, -route.hours_saved) + more
        if extra <= MOST_HOURS_SAVED:
            yield Precaution(say("precaution.extra_hours", hours=extra), {"route.hours_saved": -extra})
    if not (ship.nav_computer or ship.astromech):
        yield Precaution(say("precaution.nav_computer"), {"ship.nav_computer": True})
    if not ship.backup_hyperdrive:
        yield Precaution(
            say("precaution.backup", multiplier=USUAL_BACKUP), {"ship.backup_hyperdrive": USUAL_BACKUP}
        )
    if plan.rulings.damaged_systems and ship.damaged:
        yield Precaution(say("precaution.systems", systems=", ".join(ship.damaged)), {"ship.damaged": []})
    if ship.damage != "none":
        yield Precaution(say("precaution.repairs"), {"ship.damage": "none"})

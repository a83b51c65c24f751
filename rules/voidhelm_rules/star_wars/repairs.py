"""Mending a damaged hyperdrive, and what is left if it cannot be mended."""

from typing import NoReturn

from ..officers.testing import helped_test
from ..table import Question, Table, VoyageOver
from . import duties
from .clock import DAY, MINUTE, spoken
from .realspace import offer_hook
from .skill_tests import SkillRoll
from .voyage import Step, Voyage
from .voyage_file import HYPERDRIVE as HYPERDRIVE  # Where 0.1.0 had it.

REPAIR_TIMES = (("quarter_hour", 15 * MINUTE), ("hour", 1), ("day", DAY), ("two_days", 2 * DAY))
WITH_BACKUP = Question("repair", ("repair", "backup"))
WITHOUT_BACKUP = Question("repair", ("repair", "give_up"))
NEARBY = Question("nearby", ("limp",), gm=True, number=(0, 1000), text=True)


def repair(voyage: Voyage, table: Table) -> Step:
    """One attempt. Every one after the fourth takes as long as the fourth."""
    if voyage.plan.rulings.duties and duties.are_due(voyage):
        return "duties"
    plan = voyage.plan
    table.chapter("repairs")
    left = plan.rulings.repair_attempts - voyage.repairs_tried
    takes, hours = REPAIR_TIMES[min(voyage.repairs_tried, len(REPAIR_TIMES) - 1)]
    question = WITH_BACKUP if plan.spare_drive else WITHOUT_BACKUP
    if left <= 0 or table.choose(question, takes=takes, left=left) != "repair":
        _do_without(voyage, table)

    roll = helped_test(
        voyage, table, SkillRoll("repair", table.pick(plan.course.mechanics), plan.course.moderate)
    )
    voyage.repairs_tried += 1
    voyage.hours += hours
    if not roll.passed:
        table.tell("repairs.failed", "bad", takes=takes)
        return "repair"
    table.tell("repairs.mended", "good", takes=takes)
    table.tell("mishap.the_rest", hours=spoken(voyage.remaining))
    voyage.drive_down, voyage.calculating = False, "cut_out"
    return "astrogation"


def _do_without(voyage: Voyage, table: Table) -> NoReturn:
    table.keep("damaged", HYPERDRIVE, {})
    backup = voyage.plan.spare_drive
    if not backup:
        table.tell("repairs.stranded", "bad")
        raise VoyageOver("stranded")

    table.tell("repairs.limping", "bad", multiplier=backup)
    # The rules give no distance to a nearby system, so the crawl takes time only if the GM gives one.
    answer = table.ask(NEARBY, multiplier=backup)
    if answer.number:
        voyage.hours += answer.number * backup
        table.tell("repairs.limped", hours=spoken(answer.number * backup))
    if name := answer.text.strip():
        table.tell("realspace.named", name=name)
    offer_hook(table, "settled", voyage.plan.rulings.holds_for_scenes)
    raise VoyageOver("diverted")

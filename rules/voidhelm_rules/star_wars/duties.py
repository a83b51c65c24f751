"""Everyone lends a hand after the first mishap that leaves a repair or another jump to make."""

from ..officers.duties import call_to_duties
from ..table import Table
from .skill_tests import SkillRoll
from .voyage import Step, Voyage


def are_due(voyage: Voyage) -> bool:
    return bool(voyage.met) and not voyage.duties_called


def duties(voyage: Voyage, table: Table) -> Step:
    plan = voyage.plan
    easy = ("easy", plan.rulings.easy)
    call_to_duties(
        voyage,
        table,
        lambda seat, skill: plan.course.hands[skill][seat].value,
        lambda hand: SkillRoll("duty", hand, easy),
    )
    return "repair" if voyage.drive_down else "astrogation"

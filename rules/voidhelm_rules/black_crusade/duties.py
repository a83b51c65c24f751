"""When a Black Crusade voyage calls its officers to their duties."""

from ..table import Table
from ..voidship.officers import take_duties
from .skill_tests import SkillTest
from .voyage import Step, Voyage

LONG = 20
"""Days in the warp."""
TROUBLED = 2
"""Encounters of the kinds in `TROUBLES`."""
TROUBLES = ("dire", "threat", "misfortune")


def are_due(voyage: Voyage) -> bool:
    if voyage.duties_called:
        return False
    rows = voyage.plan.tables.encounters
    troubles = sum(count for key, count in voyage.met.items() if key in rows and rows[key].kind in TROUBLES)
    return voyage.day >= LONG or troubles >= TROUBLED


def duties(voyage: Voyage, table: Table) -> Step:
    take_duties(voyage, table, voyage.plan, SkillTest)
    return "passage"

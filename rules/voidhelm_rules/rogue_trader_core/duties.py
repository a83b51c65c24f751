"""When a voyage by the book calls its officers to their duties."""

from ..table import Table
from ..voidship.officers import take_duties
from .skill_tests import SkillTest
from .voyage import Step, Voyage

LONG = 20
"""Days in the warp."""
TROUBLED = 2
"""Encounters that are not quiet."""


def are_due(voyage: Voyage) -> bool:
    if voyage.duties_called:
        return False
    rows = voyage.plan.tables.encounters
    return voyage.day >= LONG or sum(n for key, n in voyage.met.items() if not rows[key].quiet) >= TROUBLED


def duties(voyage: Voyage, table: Table) -> Step:
    take_duties(voyage, table, voyage.plan, SkillTest)
    return "passage"

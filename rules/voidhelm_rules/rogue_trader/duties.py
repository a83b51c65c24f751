"""When a Rogue Trader voyage calls its officers to their duties."""

from ..table import Table
from ..voidship.officers import take_duties
from .skill_tests import SkillTest
from .voyage import Step, Voyage

LONG = 4
"""Steering checks."""
TROUBLED = 2
"""Encounters."""


def are_due(voyage: Voyage) -> bool:
    return not voyage.duties_called and (voyage.checks >= LONG or sum(voyage.met.values()) >= TROUBLED)


def duties(voyage: Voyage, table: Table) -> Step:
    take_duties(voyage, table, voyage.plan, SkillTest)
    return "steering_check"

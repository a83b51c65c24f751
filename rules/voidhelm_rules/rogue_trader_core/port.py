"""A port call by the book."""

from collections.abc import Mapping

from ..voidship.port.plan import BerthedShip, VoidshipPortPlan
from ..voidship.port.ruleset import VoidshipPort, with_port_phrases
from .skill_tests import SkillTest
from .tables import Tables
from .voyage_file import Rulings
from .words import PHRASEBOOK


class Plan(VoidshipPortPlan):
    test_type = SkillTest
    bare_degrees = 1

    ship: BerthedShip
    rulings: Rulings = Rulings()
    tables: Tables

    @property
    def qualities(self) -> Mapping[str, int]:
        return self.tables.charts


class PortCall(VoidshipPort):
    phrasebook = with_port_phrases(PHRASEBOOK)
    plan_type = Plan

"""A Black Crusade port call. It follows Rogue Trader's, with Infamy in place of Profit Factor."""

from collections.abc import Mapping
from typing import cast

from ..table import Table, officer_track
from ..voidship.percentile import PercentileTest
from ..voidship.port.call import Call
from ..voidship.port.plan import BerthedShip, VoidshipPortPlan
from ..voidship.port.ruleset import VoidshipPort, with_port_phrases
from .skill_tests import SkillTest, test_with_infamy
from .tables import Tables
from .voyage import Voyage
from .voyage_file import ChartedShip, Rulings
from .words import PHRASEBOOK

INFAMY = {
    "hand": {"purse": "The warband"},
    "skill": {"profit_factor": "Infamy"},
    "field": {"port": {"profit_factor": "Infamy"}},
}


class Ship(BerthedShip, ChartedShip):
    pass


class Plan(VoidshipPortPlan):
    test_type = SkillTest

    ship: Ship
    rulings: Rulings = Rulings()
    tables: Tables

    @property
    def qualities(self) -> Mapping[str, int]:
        return self.tables.charts

    def tracks(self) -> dict[str, int]:
        seats = enumerate(self.officers) if self.rulings.infamy else ()
        return super().tracks() | {officer_track("infamy_points", n): each.infamy_points for n, each in seats}


class PortCall(VoidshipPort):
    phrasebook = with_port_phrases(PHRASEBOOK).extended("black-crusade-port", INFAMY)
    plan_type = Plan

    def take_test(self, call: Call, table: Table, test: PercentileTest) -> PercentileTest:
        # Infamy reads only the officers, the rulings and the abilities used, which a call has too.
        return test_with_infamy(cast(Voyage, call), table, cast(SkillTest, test))

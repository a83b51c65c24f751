"""A voidship whose officers have abilities and take duties."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from .. import plan
from ..officers import abilities
from ..officers import plan as able
from ..officers.duties import call_to_duties
from ..officers.testing import Voyage
from ..table import Table
from ..text import Phrasebook, Text, packaged
from .percentile import PercentileTest
from .plan import SHIP_TRACKS, SKILLS, Officer, VoidshipPlan

__all__ = ["ABILITIES", "AbleOfficer", "AblePlan", "AbleTables", "take_duties"]

ABILITIES = packaged(__package__, "abilities.toml")


class AbleOfficer(Officer, able.Officer):
    role: Annotated[str | None, plan.Roles(*plan.ROLES, "astropath")] = None


class AbleTables(abilities.Tables):
    skills = SKILLS
    restorable = SHIP_TRACKS


class AblePlan(VoidshipPlan, able.Plan):
    officers: Annotated[tuple[AbleOfficer, ...], Field(max_length=plan.MOST_OFFICERS)] = ()
    rulings: able.Rulings = able.Rulings()
    tables: AbleTables

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        yield from VoidshipPlan.warnings(self, say)
        yield from able.Plan.warnings(self, say)


def take_duties(voyage: Voyage, table: Table, plan: AblePlan, kind: type[PercentileTest]) -> None:
    """Each is a plain test, with the crew's rating for a skill that the officer lacks."""

    def rating(seat: int, skill: str) -> int:
        return plan.officers[seat].skills.get(skill, plan.ship.crew_rating)

    call_to_duties(voyage, table, rating, lambda hand: kind("duty", hand, (), False))

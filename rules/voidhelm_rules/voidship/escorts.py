"""A voidship that sails as an escort."""

from collections.abc import Mapping
from typing import Self

from pydantic import model_validator

from .. import escorts
from ..inputs import Fault
from ..table import Modifier, Table
from ..text import because
from . import PHRASES
from .plan import Rating, Ship


class Escort(Ship, escorts.Escort):
    """Without a `pilot`, the crew's rating takes the helm."""

    pilot_skill = "pilot"

    pilot: Rating | None = None

    @model_validator(mode="after")
    def _can_keep_formation(self) -> Self:
        if not self.hull:
            raise Fault("hull", because(PHRASES("problem.crippled_escort")))
        return self

    @property
    def helm(self) -> int:
        return self.crew_rating if self.pilot is None else self.pilot

    @staticmethod
    def ruin(levels: Mapping[str, int]) -> str | None:
        if not (levels["crew"] and levels["morale"]):
            return "lost"
        return None if levels["hull"] else "crippled"


def handling(escort: Escort, table: Table, place: int) -> tuple[Modifier, ...]:
    crew, morale = (table.level(escorts.escort_track(track, place)) for track in ("crew", "morale"))
    return ship_handling(escort, crew, morale)


def ship_handling(ship: Ship, crew: int, morale: int) -> tuple[Modifier, ...]:
    """What any ship adds to a Pilot test."""
    return (
        ("manoeuvrability", ship.manoeuvrability),
        ("short_handed", -10 * (crew < 50)),
        ("low_morale", -10 * ((morale < 40) + (morale < 10))),
    )

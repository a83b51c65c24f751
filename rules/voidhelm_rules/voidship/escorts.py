"""A voidship that sails as an escort, and how it handles."""

from collections.abc import Mapping, Sequence
from typing import Self, cast

from pydantic import model_validator

from .. import escorts
from ..dice import Dice
from ..inputs import Fault
from ..table import Modifier, Table
from ..text import because
from . import PHRASES
from .percentile import PercentileTest
from .plan import Rating, Ship

__all__ = ["Escort", "handling", "hold_station", "ship_handling"]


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


def hold_station(
    plan: escorts.EscortedPlan, table: Table, kind: type[PercentileTest], losses: Mapping[str, Dice]
) -> None:
    """Our ruling: each escort in formation passes a Pilot test, or takes the `losses`."""
    ships = cast(Sequence[Escort], plan.escorts)
    for place in escorts.escorts_at(plan, table):
        modifiers = handling(ships[place], table, place)
        if not table.test(kind("escort", plan.escort_pilot(place, "pilot"), modifiers, False)).passed:
            for track, dice in losses.items():
                size = max(0, table.roll("loss", dice))
                table.change(escorts.escort_track(track, place), -size, "encounter")
            escorts.tell_if_ruined(plan, table, place)

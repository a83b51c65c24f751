"""What an Infamy Point buys, which depends on a Heretic's Corruption and patron."""

from typing import NamedTuple

from ..table import Table, officer_track
from .plan import Plan

FAVOURED_FROM = 21
"""The Corruption from which a point buys more than a bonus."""


class Favours(NamedTuple):
    bonus: bool = False
    reroll: bool = False
    degree: bool = False
    many_degrees: bool = False


def favours_of(plan: Plan, table: Table, seat: int) -> Favours:
    patron = plan.officers[seat].patron
    favoured = table.level(officer_track("corruption", seat)) >= FAVOURED_FROM
    return Favours(
        bonus=patron != "tzeentch",
        reroll=favoured and patron != "nurgle",
        degree=favoured or patron == "tzeentch",
        many_degrees=favoured and patron == "tzeentch",
    )

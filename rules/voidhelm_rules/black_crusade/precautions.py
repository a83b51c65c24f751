"""The changes open to a Black Crusade ship before it sails."""

from collections.abc import Iterator

from ..ruleset import Precaution
from ..text import Phrasebook
from .plan import Plan
from .voyage_file import NO_RITUAL, RITUALS


def precautions(plan: Plan, say: Phrasebook) -> Iterator[Precaution]:
    bonuses, orders = plan.tables.charts, plan.orders
    for charts, bonus in bonuses.items():
        if bonus > bonuses[plan.charts]:
            yield Precaution(say.name("charts", charts), {"route.charts": charts})
    for skill in RITUALS:
        if skill != orders.ritual:
            yield Precaution(say("precaution.ritual", skill=skill), {"orders.ritual": skill})
    if orders.ritual != NO_RITUAL and not orders.clan_ritual:
        yield Precaution(say("precaution.clan_ritual"), {"orders.clan_ritual": True})

"""Aetheric Breakers: the Navigator calls them, and the helm turns in time or does not."""

from ..table import Table
from .criticals import hit_ship
from .damage import past_armour, warp_damage
from .escorts import weather
from .skill_tests import navigator_awareness, pilot_test
from .voyage import Step, Voyage


def aetheric_breakers(voyage: Voyage, table: Table) -> Step:
    lookout = navigator_awareness(voyage, table)
    warning, dice = ("warning", 10 * lookout.signed_degrees), warp_damage(voyage, 2)
    if pilot_test(voyage, table, "evading", warning).passed:
        table.tell("breakers.cleared", "good")
    else:
        damage = table.roll("damage", dice)
        hit_ship(voyage, table, past_armour(voyage, damage), "breakers", critical=damage - dice.bonus == 10)
    if voyage.plan.escorts:
        weather(voyage, table, dice, "breakers", warning)
    return voyage.next_round

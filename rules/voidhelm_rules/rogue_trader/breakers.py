"""Aetheric Breakers: the Navigator calls them, and the helm turns in time or does not."""

from ..dice import Dice
from ..table import Table
from .damage import STRIKE_A_COMPONENT, critical_hit, past_armour, strike_hull, take_stock, warp_damage
from .skill_tests import navigator_awareness, pilot_test
from .voyage import Step, Voyage


def aetheric_breakers(voyage: Voyage, table: Table) -> Step:
    lookout = navigator_awareness(voyage, table)
    helm = pilot_test(voyage, table, "evading", ("warning", 10 * lookout.signed_degrees))
    if helm.passed:
        table.tell("breakers.cleared", "good")
        return voyage.next_round

    dice = warp_damage(voyage, 2)
    damage = table.roll("damage", dice)
    critical = damage - dice.bonus == 10
    if critical and critical_hit(table) in STRIKE_A_COMPONENT:
        _strike_external_component(voyage, table)
    strike_hull(voyage, table, max(past_armour(voyage, damage), 1 if critical else 0), "breakers")
    take_stock(voyage, table)
    return voyage.next_round


def _strike_external_component(voyage: Voyage, table: Table) -> None:
    parts = voyage.plan.course.external
    struck = table.roll("component", Dice(1, len(parts))) if len(parts) > 1 else 1
    table.keep("damaged", parts[struck - 1], {})

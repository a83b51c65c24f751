"""Escorts in breakers and storms, and the formation that an escape from a Horror scatters."""

from ..dice import Dice
from ..escorts import (
    ADRIFT,
    FORMATION,
    IN_FORMATION,
    SCATTERED,
    escort_track,
    escorts_at,
    tell_if_ruined,
)
from ..table import Modifier, Table
from ..voidship.escorts import handling
from .skill_tests import SkillTest
from .voyage import Voyage


def _pilot_test(voyage: Voyage, table: Table, place: int, label: str, *modifiers: Modifier) -> SkillTest:
    plan = voyage.plan
    modifiers = handling(plan.escorts[place], table, place) + modifiers
    return table.test(SkillTest(label, plan.escort_pilot(place, "pilot"), modifiers, False))


def weather(voyage: Voyage, table: Table, dice: Dice, cause: str, *modifiers: Modifier) -> None:
    """Each escort in formation passes a Pilot test, or takes `dice` less its own Armour."""
    plan = voyage.plan
    for place in escorts_at(plan, table):
        if _pilot_test(voyage, table, place, "escort", *modifiers).passed:
            continue
        damage = table.roll("damage", dice) - plan.escorts[place].armour
        if damage <= 0:
            table.tell("escort.armour_holds", "good", name=plan.escort_names[place])
            continue
        change = table.change(escort_track("hull", place), -damage, cause)
        for track in ("crew", "morale") if plan.rulings.hull_loss_costs_crew else ():
            table.change(escort_track(track, place), change, "hull_damage", follows=True)
        tell_if_ruined(plan, table, place)


def scatter(voyage: Voyage, table: Table) -> None:
    if places := list(escorts_at(voyage.plan, table)):
        table.tell("escort.scattered", "bad")
    for place in places:
        table.change(escort_track(FORMATION, place), SCATTERED - IN_FORMATION, "horror", follows=True)


def regroup(voyage: Voyage, table: Table) -> None:
    """Our ruling: each scattered escort follows the wake in, or is adrift. The clock waits for the last."""
    plan, longest = voyage.plan, 0
    for place in escorts_at(plan, table, SCATTERED):
        name, formation = plan.escort_names[place], escort_track(FORMATION, place)
        wake = _pilot_test(voyage, table, place, "wake")
        if not wake.passed and wake.degrees >= plan.rulings.adrift_degrees:
            table.tell("escort.adrift", "bad", name=name)
            table.change(formation, ADRIFT - SCATTERED, "wake_lost", follows=True)
            continue
        days = table.roll("days_late", Dice(1 if wake.passed else 2 + wake.degrees, 10))
        table.tell("escort.late", name=name, days=days)
        table.change(formation, IN_FORMATION - SCATTERED, "rejoined", follows=True)
        longest = max(longest, days)
    if longest:
        voyage.real_days = voyage.real_days_passed + longest
        table.tell("escort.waited", days=longest)

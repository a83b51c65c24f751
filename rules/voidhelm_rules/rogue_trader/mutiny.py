"""Mutiny: the captain keeps the crew in hand, or an officer must win the ship back."""

from ..dice import D5, D10, Dice
from ..table import Hand, Question, Table, VoyageOver
from .damage import lose, take_stock
from .skill_tests import SkillTest, test_aboard
from .voyage import Step, Voyage

TAKES_THE_SHIP = 3
COSTS = {
    "command": (("crew", D5), ("morale", D5)),
    "charm": (("morale", D10),),
    "intimidate": (("crew", Dice(0, 1, 1)), ("morale", D10)),
}
SUPPRESS = Question("mutiny", tuple(COSTS), gm_options=("settled",))


class Uprising(SkillTest):
    __slots__ = ()
    hostile = True


def crew_rises(voyage: Voyage, table: Table) -> bool:
    plan = voyage.plan
    table.chapter("unrest")
    leaders = plan.hands["command"]
    captains = [
        hand for hand in leaders if hand.seat is not None and plan.officers[hand.seat].holds("captain")
    ]
    if test_aboard(voyage, table, "keeping_order", table.pick(captains or leaders)).passed:
        table.tell("mutiny.averted", "good")
        return False
    table.chapter("mutiny")
    if plan.rulings.holds_for_scenes:
        table.hold("mutiny")
    return True


def mutiny_round(voyage: Voyage, table: Table) -> Step:
    """One opposed test. A pass beats a failure; between two of a kind, the better by degrees wins."""
    plan = voyage.plan
    skill = table.choose(SUPPRESS, max(COSTS, key=lambda skill: plan.hands[skill][0].value))
    if skill == "settled":
        table.overrule("mutiny.settled")
        return "aftermath"
    officer = test_aboard(voyage, table, f"mutiny.{skill}", table.pick(plan.hands[skill]))
    mob = table.test(Uprising("uprising", Hand("mutineers", skill, plan.ship.crew_rating), (), False))

    if (officer.passed, officer.signed_degrees) > (mob.passed, mob.signed_degrees):
        table.tell(f"mutiny.ended.{skill}", "good")
        for track, dice in COSTS[skill]:
            lose(table, track, table.roll(track, dice), "mutiny")
        take_stock(voyage, table)
        return "aftermath"
    if mob.passed and mob.signed_degrees - officer.signed_degrees >= TAKES_THE_SHIP:
        table.tell("mutiny.ship_taken", "bad")
        raise VoyageOver("lost")
    table.tell("mutiny.goes_on", "bad")
    return "mutiny_round"

"""Duties: once in a long or troubled voyage, each player character does something to help. Our own rule."""

from collections.abc import Callable
from typing import NamedTuple

from ..inputs import choose_from
from ..table import Hand, Question, Table, Test
from ..text import Value
from .plan import Plan
from .testing import Voyage, helped_test

__all__ = ["call_to_duties"]

MOST_OFFERED = 4
MOST_PASSES = 2
"""A duty that this many have passed has no use for more hands."""
USUAL = "usual"

Rating = Callable[[int, str], int]
"""An officer's value in a skill, by seat and skill."""


class Offer(NamedTuple):
    duty: str
    hand: Hand


def call_to_duties(voyage: Voyage, table: Table, rating: Rating, new_test: Callable[[Hand], Test]) -> None:
    """The question is the whole table's, so that nobody waits for a player who has stepped out."""
    plan, asking, taken = voyage.plan, True, set[str]()
    voyage.duties_called = True
    for seat, officer in enumerate(plan.officers):
        if not (officer.player and (offers := _offers(voyage, seat, rating, taken))):
            continue
        table.chapter("duties")
        offer = offers[0]
        if asking:
            choice = _ask(plan, table, offers)
            asking, offer = choice is not None, choice or offer
        taken.add(offer.duty)
        test = new_test(offer.hand)
        test.weighty = False
        # Choosing the duty was the click, so its test stops for nobody.
        with table.unattended():
            passed = helped_test(voyage, table, test).passed
        _outcome(voyage, table, offer.duty, passed)


def _offers(voyage: Voyage, seat: int, rating: Rating, taken: set[str]) -> list[Offer]:
    """The officer's usual duty comes first: the one that they are best at, of those that nobody has tried."""
    plan, offers = voyage.plan, []
    for key, duty in plan.tables.duties.items():
        if voyage.duties_done.count(key) < MOST_PASSES:
            skills = (choose_from(skill, plan.tables.skills) for skill in duty.skills)
            skill = max(skills, key=lambda skill: rating(seat, skill))
            offers.append(Offer(key, Hand(plan.officers[seat].name, skill, rating(seat, skill), seat)))
    return sorted(offers, key=lambda each: (each.duty in taken, -each.hand.value))[:MOST_OFFERED]


def _ask(plan: Plan, table: Table, offers: list[Offer]) -> Offer | None:
    """`None` sends this officer, and all who are left, to their usual duties."""
    values: dict[str, Value] = {}
    for place, (key, hand) in enumerate(offers):
        values |= {
            f"name_{place}": plan.tables.duties[key].name,
            f"skill_{place}": hand.skill,
            f"value_{place}": str(hand.value),
            f"effect_{place}": plan.duty_rewards[key],
        }
    places = tuple(map(str, range(len(offers))))
    choice = table.choose(Question("duty", (*places, USUAL)), who=offers[0].hand.name, **values)
    return None if choice == USUAL else offers[int(choice)]


def _outcome(voyage: Voyage, table: Table, key: str, passed: bool) -> None:
    plan = voyage.plan
    duty = plan.tables.duties[key]
    table.colour(f"duty.{key}.{'passed' if passed else 'failed'}")
    if not passed:
        table.tell("duty.failed", name=duty.name)
        return
    voyage.duties_done += (key,)
    table.tell("duty.done", "good", name=duty.name, effect=plan.duty_bonuses[key])
    for track, dice in duty.restores.items():
        amount = max(0, table.roll("restored", dice))
        table.change(choose_from(track, plan.tables.restorable), amount, "duty")

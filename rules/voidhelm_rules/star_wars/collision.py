"""After a collision: into the survival suits before the air goes."""

from ..officers.testing import helped_test
from ..table import Question, Table, VoyageOver
from .clock import ROUND
from .skill_tests import SkillRoll
from .voyage import Step, Voyage

WHO_IS_THERE = Question("ruptured", ("everyone", "some", "nobody"), gm=True)
IS_THERE = Question("exposed", ("inside", "clear"), gm=True)


def rupture(voyage: Voyage, table: Table) -> Step:
    table.chapter("rupture")
    who = table.choose(WHO_IS_THERE)
    caught = [
        seat
        for seat, officer in enumerate(voyage.plan.officers)
        if who == "everyone" or (who == "some" and table.choose(IS_THERE, name=officer.name) == "inside")
    ]
    voyage.exposed = [seat for seat in caught if not _suits_up(voyage, table, seat)]
    return _next_round(voyage, table)


def airless_round(voyage: Voyage, table: Table) -> Step:
    course = voyage.plan.course
    voyage.airless_rounds += 1
    table.tell("collision.round", "bad", n=voyage.airless_rounds)
    for seat in tuple(voyage.exposed):
        hand = course.hands["stamina"][seat]
        if not helped_test(
            voyage, table, SkillRoll("stamina", hand, course.airless(voyage.airless_rounds))
        ).passed:
            table.tell("collision.passed_out", "bad", name=hand.name)
            voyage.passed_out.append(seat)
            voyage.exposed.remove(seat)
        elif _suits_up(voyage, table, seat):
            voyage.exposed.remove(seat)
    return _next_round(voyage, table)


def _suits_up(voyage: Voyage, table: Table, seat: int) -> bool:
    course = voyage.plan.course
    hand = course.hands["survival"][seat]
    sealed = helped_test(voyage, table, SkillRoll("suit", hand, course.moderate)).passed
    if sealed:
        table.tell("collision.suited", "good", name=hand.name)
    return sealed


def _next_round(voyage: Voyage, table: Table) -> Step:
    voyage.hours += ROUND
    if voyage.exposed:
        return "airless_round"
    if voyage.passed_out:
        table.tell("collision.rescue", "gm")
    table.tell("collision.abandon_ship", "bad")
    raise VoyageOver("lost")

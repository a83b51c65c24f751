"""The jump: its duration, the astrogation roll, and arriving."""

from ..dice import Dice
from ..officers.testing import helped_test
from ..table import REROLL, VETO, Modifier, Question, Table, VoyageOver
from . import duties
from .clock import CALCULATING, spoken
from .skill_tests import SkillRoll
from .voyage import Step, Voyage

TWO_DICE = Dice(2, 6)
NO_JUMP_MARGIN = 10
MOST_MISSES = 20
DAMAGE_TERMS: tuple[Modifier, ...] = (("undamaged", 0), ("light", 5), ("heavy", 10), ("severe", 10))
NO_JUMP = Question("no_jump", ("again", "abandon"))
ROUTINE_NO_JUMP = Question("no_jump", NO_JUMP.options, routine=True)


def plotting(voyage: Voyage, table: Table) -> Step:
    plan = voyage.plan
    route, saved = plan.route, plan.route.hours_saved
    voyage.remaining = plan.course.hours
    voyage.calculating = "hasty" if route.hasty else route.familiarity
    table.tell(
        "duration.saved" if saved > 0 else "duration.extra" if saved else "duration.plain",
        base=spoken(route.base_hours),
        multiplier=plan.multiplier,
        change=abs(saved),
        hours=spoken(voyage.remaining),
    )
    if plan.course.floored:
        table.tell("duration.floor")
    return "astrogation"


def astrogation(voyage: Voyage, table: Table) -> Step:
    if voyage.plan.rulings.duties and duties.are_due(voyage):
        return "duties"
    course, hasty = voyage.plan.course, voyage.calculating == "hasty"
    table.chapter("astrogation")
    voyage.hours += CALCULATING[voyage.calculating]
    table.tell(f"calculating.{voyage.calculating}")
    damage = DAMAGE_TERMS[min(table.level("damage"), len(DAMAGE_TERMS) - 1)]
    terms = (("hasty", course.base[1] if hasty else 0), damage, *course.terms)
    roll = helped_test(voyage, table, SkillRoll("astrogation", course.astrogator, course.base, terms))
    voyage.checks += 1
    if roll.passed:
        return "arrival"
    if roll.degrees >= NO_JUMP_MARGIN:
        return _no_jump(voyage, table, hasty)

    voyage.misses, voyage.missed_by = 0, roll.degrees
    return mishap_roll(voyage, table)


def mishap_roll(voyage: Voyage, table: Table) -> Step:
    course = voyage.plan.course
    while (
        verdict := table.approve(course.mishap_at[table.roll("mishap", TWO_DICE)], course.mishaps)
    ) == REROLL:
        if table.overlong():
            return "mishap_roll"
    if verdict == VETO:
        return "arrival"
    voyage.coming = verdict
    return "mishap"


def _no_jump(voyage: Voyage, table: Table, hasty: bool) -> Step:
    voyage.misses += 1
    table.tell("jump.none", "bad")
    hopeless = voyage.misses >= MOST_MISSES
    # A ship in a hurry is usually being shot at, so the table gets its round between tries.
    question = NO_JUMP if hasty or hopeless else ROUTINE_NO_JUMP
    if table.choose(question, "abandon" if hopeless else "again", n=voyage.misses) == "abandon":
        raise VoyageOver("abandoned")
    return "astrogation"


def arrival(voyage: Voyage, table: Table) -> Step:
    table.chapter("arrival")
    place = voyage.plan.route.destination
    table.tell(
        "jump.arrived_at" if place else "jump.arrived", "good", hours=spoken(voyage.remaining), place=place
    )
    voyage.hours += voyage.remaining
    voyage.remaining = 0
    raise VoyageOver("arrived")

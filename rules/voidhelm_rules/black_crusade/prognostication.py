"""The Ritual of Prognostication: re-rolls, at a price."""

from ..dice import D5
from ..table import Modifier, Question, Table, officer_track
from .contempt import contempt_of_the_warp
from .plan import Plan
from .skill_tests import SkillTest, test_with_infamy
from .voyage import Step, Voyage
from .voyage_file import NO_RITUAL, RITUALS

HARD = -20
CLAN_RITUAL = 10
RITUAL = Question("ritual", (NO_RITUAL, *RITUALS), routine=True)


def ritual_modifiers(plan: Plan, skill: str) -> tuple[Modifier, ...]:
    return (
        ("hard", HARD if skill == "willpower" else 0),
        ("clan_ritual", CLAN_RITUAL if plan.orders.clan_ritual else 0),
    )


def ritual(voyage: Voyage, table: Table) -> Step:
    plan = voyage.plan
    skill = table.choose(RITUAL, plan.orders.ritual, plan.navigator_seat)
    if skill == NO_RITUAL:
        return "estimate"

    table.chapter("ritual")
    rite = test_with_infamy(
        voyage, table, SkillTest("ritual", plan.navigator[skill], ritual_modifiers(plan, skill), False)
    )
    if not rite.passed:
        table.tell("ritual.failed", "bad")
        if plan.rulings.contempt_of_the_warp:
            contempt_of_the_warp(voyage, table, rite.degrees)
        else:
            table.tell("ritual.contempt", "gm")
        return "estimate"

    voyage.rerolls = rite.degrees
    table.tell("ritual.passed", "good", n=rite.degrees)
    taint = table.roll("corruption", D5) - rite.degrees
    if taint > 0:
        table.change(officer_track("corruption", plan.navigator_seat), taint, "ritual")
    else:
        table.tell("ritual.untainted", "good")
    return "estimate"

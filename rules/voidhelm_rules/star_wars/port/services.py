"""A Star Wars port call, beat by beat."""

from dataclasses import dataclass
from math import ceil
from typing import NoReturn

from ...officers import testing
from ...ports.ruleset import FULL_STORES, agreed, cast_off
from ...ruleset import Unsaved
from ...table import Question, Table
from ..clock import DAY, spoken
from ..skill_tests import SkillRoll
from .plan import Plan
from .words import PHRASES

LONGEST_STAY = 100_000
AGAIN = Question("port_again", ("again", "leave"), gm_options=("grant",))
SPENT = Question("port_spent", ("leave", "grant"), gm=True)


@dataclass(slots=True)
class Call(testing.Voyage):
    """`job` is the place of the repair in hand, which has been `tried` that often.

    `state_fixed` counts the repairs that have gone towards the ship's state of damage.
    """

    plan: Unsaved[Plan]
    job: int = 0
    tried: int = 0
    state_fixed: int = 0
    minutes: int = 0
    credits: int = 0

    @property
    def hours(self) -> float:
        return self.minutes / 60

    @property
    def round(self) -> str:
        return f"{self.job} {self.tried}"


def berth(call: Call, table: Table) -> str:
    table.tell(f"berth.{call.plan.port.kind}")
    return "repair" if "repairs" in call.plan.wanted() else "cast_off"


def repair(call: Call, table: Table) -> str:
    """One try. The parts are paid for with the first."""
    plan = call.plan
    job = plan.jobs[call.job]
    table.chapter("port_repairs")
    if not call.tried:
        credits = plan.credits(job)
        call.credits += credits or 0
        table.tell(
            "call.unpriced" if credits is None else "call.parts", job=job.name, cost=plan.cost(job, PHRASES)
        )
    roll = SkillRoll("repair", table.pick(plan.mechanics), plan.difficulty(job))
    passed = testing.helped_test(call, table, roll).passed
    call.minutes += (minutes := plan.minutes(call.tried))
    call.tried += 1
    choice = "fixed"
    if not passed:
        table.tell("call.not_fixed", "bad", job=job.name, time=spoken(minutes / 60))
        question = AGAIN if call.tried < plan.tries else SPENT
        choice = table.choose(question, job=job.name, time=spoken(plan.minutes(call.tried) / 60))
    if choice == "again":
        return "repair"
    if choice == "grant":
        table.overrule("override.granted")
    if choice != "leave":
        _fix(call, table)
    call.job, call.tried = call.job + 1, 0
    return "repair" if call.job < len(plan.jobs) else "cast_off"


def _fix(call: Call, table: Table) -> None:
    jobs = call.plan.jobs
    if (job := jobs[call.job]).part:
        table.repair(job.name)
        return
    table.tell("call.fixed", "good", job=job.name)
    call.state_fixed += 1
    if call.state_fixed == sum(not each.part for each in jobs):
        table.change("damage", -table.level("damage"), "repaired")


def casting_off(call: Call, table: Table) -> NoReturn:
    plan, wanted = call.plan, call.plan.wanted()
    table.chapter("cast_off")
    if (hours := agreed(table, "hours", ceil(call.hours), LONGEST_STAY)) != ceil(call.hours):
        call.minutes = 60 * hours
    supplies = 0
    if "restock" in wanted:
        supplies = plan.port.days or FULL_STORES
        call.credits += plan.restocking_fee
        table.tell("call.restocked", "good", days=plan.days_to_restock, n=f"{plan.restocking_fee:,}")
    if "docking" in wanted:
        days = max(1, ceil(call.hours / DAY))
        call.credits += days * plan.docking_fee
        table.tell("call.docked", days=days, n=f"{days * plan.docking_fee:,}")
    call.credits = agreed(table, "credits", call.credits)
    table.tell("call.summed_up", credits=f"{call.credits:,}")
    cast_off(table, plan.ship, int(call.hours // DAY), supplies)

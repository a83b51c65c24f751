"""Takes a test with all the help that the officers' abilities and duties give it."""

from dataclasses import dataclass, field

from ..ruleset import Unsaved
from ..table import AnyTest, Hand, Question, Table, Test
from .plan import Help, Plan

__all__ = ["Voyage", "helped_test"]

USE_IT = Question("ability", ("use", "save"), routine=True)


@dataclass(slots=True)
class Voyage:
    """`abilities_used` has the round in which each was last used, and `duties_done` one key for each pass."""

    plan: Unsaved[Plan]
    abilities_used: dict[str, str] = field(default_factory=dict, kw_only=True)
    duties_called: bool = field(default=False, kw_only=True)
    duties_done: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def round(self) -> str:
        """Anything that differs from one round of the voyage to the next."""
        return ""


def helped_test(voyage: Voyage, table: Table, test: AnyTest) -> AnyTest:
    """Use this in place of `table.test`."""
    plan = voyage.plan
    if not (plan.helps or voyage.duties_done) or test.label in plan.tables.opposing:
        return table.test(test)
    kind = plan.tables.kind_of(test.label)
    for key in voyage.duties_done:
        if kind in (tests := plan.duty_tests[key]) or test.hand.skill in tests:
            duty = plan.tables.duties[key]
            test.modifiers += ((duty.name, plan.tables.bonus_sign * duty.bonus),)

    rerolls = []
    for each in _fitting(plan, kind, test.hand):
        if not _is_ready(voyage, table, each, test):
            continue
        if each.bonus:
            test.modifiers += ((_credit(plan, each, test), each.bonus),)
            _use(voyage, each)
        if each.ability.reroll:
            rerolls.append(each)
    if not rerolls:
        return table.test(test)
    # A test is rolled again only once, by whichever ability is the least scarce.
    reroll = min(rerolls, key=lambda each: (None, "round", "voyage").index(each.ability.once_a))
    if table.test_with_second_chance(test, _credit(plan, reroll, test)):
        _use(voyage, reroll)
    return test


def _fitting(plan: Plan, kind: str, hand: Hand) -> tuple[Help, ...]:
    known, key = plan.helps_by_test, (kind, hand.skill, hand.seat)
    if key not in known:
        known[key] = tuple(each for each in plan.helps if each.fits(kind, hand))
    return known[key]


def _is_ready(voyage: Voyage, table: Table, help: Help, test: Test) -> bool:
    once_a = help.ability.once_a
    if not once_a:
        return True
    # What is scarce, and good for any test, is kept for one that matters.
    if not (help.tests or test.weighty):
        return False
    if once_a == "round":
        return voyage.abilities_used.get(help.key) != voyage.round
    if help.key in voyage.abilities_used:
        return False
    if not help.bonus:
        return True
    who = voyage.plan.officers[help.seat].name
    return table.choose(USE_IT, "use", help.seat, who=who, name=help.ability.name, label=test.label) == "use"


def _use(voyage: Voyage, help: Help) -> None:
    if help.ability.once_a:
        voyage.abilities_used[help.key] = voyage.round


def _credit(plan: Plan, help: Help, test: Test) -> str:
    """The ability's name on the card, with its owner's when the test is another's."""
    name = help.ability.name
    return name if help.seat == test.hand.seat else f"{name} ({plan.officers[help.seat].name})"

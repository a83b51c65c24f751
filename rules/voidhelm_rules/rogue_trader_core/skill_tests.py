"""Tests as the rulebook takes them, with all that the ship and the Astronomican add."""

from collections.abc import Iterator

from ..officers.testing import helped_test
from ..table import Hand, Modifier, Question, Table
from ..voidship.escorts import ship_handling
from ..voidship.fate import FateTest
from .beacon import beacon_modifier
from .voyage import Voyage

NAVIGATION = "navigation_warp"
CRIPPLED = -10


class SkillTest(FateTest):
    __slots__ = ()

    has_series = False


class SecretTest(SkillTest):
    """Fate cannot be spent on it, since a point leaving the sheet would give its result away."""

    __slots__ = ()

    boosts = ()

    def offers(self) -> Iterator[Question]:
        return iter(())


def test_aboard(
    voyage: Voyage,
    table: Table,
    label: str,
    hand: Hand,
    modifiers: tuple[Modifier, ...] = (),
    secret: bool = False,
) -> SkillTest:
    plan = voyage.plan
    modifiers += voyage.fittings(table).bonuses_to(label, hand.skill)
    if hand.skill == NAVIGATION:
        modifiers += (beacon_modifier(plan, label, voyage.beacon, voyage.beacon_lost),)
    elif hand.skill == "pilot":
        modifiers += ship_handling(plan.ship, table.level("crew"), table.level("morale"))
        modifiers += (("crippled", 0 if table.level("hull") else CRIPPLED),)
    kind = SecretTest if secret else SkillTest
    return helped_test(voyage, table, kind(label, hand, modifiers, weighty=not secret, secret=secret))


def event_test(voyage: Voyage, table: Table, skill: str, difficulty: int) -> SkillTest:
    """Only the Navigator can steer. Any other test goes to whomever the table picks."""
    plan = voyage.plan
    hand = plan.navigator[skill] if skill == NAVIGATION else table.pick(plan.hands[skill])
    return test_aboard(voyage, table, "event", hand, (("difficulty", difficulty),))

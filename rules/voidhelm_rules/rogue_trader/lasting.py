"""What the ship brings from its earlier voyages, and takes on to its next."""

from collections.abc import Sequence
from functools import partial

from ..conditions import MALADIES
from ..table import Table
from ..voidship import hardship
from .components import put_out_of_action
from .damage import lose, take_stock
from .plan import Plan
from .skill_tests import test_aboard
from .voyage import Outbreak, Voyage


def hardships(voyage: Voyage, table: Table) -> hardship.Hardships:
    def suffer(track: str, amount: int, cause: str) -> None:
        lose(table, track, amount, cause)
        take_stock(voyage, table)

    test, damage = partial(test_aboard, voyage, table), partial(put_out_of_action, voyage, table)
    return hardship.Hardships(voyage, table, test, suffer, damage)


def embark(voyage: Voyage, table: Table) -> None:
    plan = voyage.plan
    for malady in () if voyage.follows_a_leg else MALADIES:
        if afflicted := getattr(plan.ship.conditions, malady):
            voyage.outbreaks.append(Outbreak(malady, afflicted, taint_offered=True))
            table.tell(f"condition.{malady}.kept", "bad", n=afflicted)
    hardships(voyage, table).embark()


def conditions_after(voyage: Voyage) -> dict[str, int]:
    levels = {}
    if voyage.embarked:
        levels = dict.fromkeys(MALADIES, 0) | {each.malady: each.afflicted for each in voyage.outbreaks}
    return {**levels, **hardship.conditions_after(voyage, voyage.days_aboard)}


def next_leg(voyage: Voyage, leg: Plan, damaged: Sequence[str]) -> Voyage:
    """A leg that arrives has seen its outbreaks out."""
    return Voyage(
        leg,
        damaged=list(damaged) if leg.rulings.critical_effects else [],
        earlier_days=voyage.earlier_days + voyage.days_aboard,
        taints=voyage.taints,
        follows_a_leg=True,
    )

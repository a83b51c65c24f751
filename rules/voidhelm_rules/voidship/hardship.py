"""What a voidship suffers for sailing haunted, with a Death Cult aboard, or on spent supplies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from pydantic import Field

from ..conditions import SUPPLIES, TAINTS, still_aboard
from ..dice import D5, Dice
from ..inputs import Switch, Whole
from ..officers import plan as able
from ..officers import testing
from ..ruleset import Precaution, Unsaved
from ..spelling import fold, mentions
from ..table import Hand, Modifier, Question, Table, Test
from ..text import Phrasebook, Text
from .officers import AblePlan

__all__ = ["TAINT_TOLLS", "Hardships", "Plan", "Rulings", "Voyage", "conditions_after", "remedies"]

MONTH = 30
LEAN_MONTHS = 6
HALF_A_YEAR = 185
"""From the end of an ordinary ship's supplies to a year without any, when it starves."""
LARDERS = ("supply vault", "supply vaults", "arboretum")
TAINT_TOLLS = {"haunted": "morale", "death_cult": "crew"}
MISHAP = Question("shortage", ("sickness", "scurvy", "wear"), gm=True)


class Rulings(able.Rulings):
    lasting_conditions: Switch = False
    supplies: Switch = False
    supply_days: Annotated[Whole, Field(ge=1, le=3650)] = 180


class Plan(AblePlan):
    rulings: Rulings = Rulings()

    @cached_property
    def supply_days(self) -> int:
        """How long full stores last. A second larder adds nothing, and nor does a damaged one."""
        out = set(map(fold, self.ship.damaged))
        working = (name for name in self.ship.components if fold(name) not in out)
        has_larder = any(mentions(name, larder) for name in working for larder in LARDERS)
        return self.rulings.supply_days * (2 if has_larder else 1)

    @property
    def supplies_left(self) -> int:
        return max(0, self.supply_days - self.ship.conditions.days_since_supplies)

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        yield from super().warnings(say)
        if self.rulings.lasting_conditions:
            yield from still_aboard(say, self.ship.conditions, TAINTS)


@dataclass(slots=True)
class Voyage(testing.Voyage):
    """`days_reckoned` are the days aboard whose supplies have been eaten, and `earlier_days` those of the
    legs that a forecast has sailed before this one. `taints` came aboard on this voyage, or on those."""

    plan: Unsaved[Plan]
    embarked: bool = field(default=False, kw_only=True)
    earlier_days: int = field(default=0, kw_only=True)
    days_reckoned: int = field(default=0, kw_only=True)
    taints: tuple[str, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True, slots=True)
class Hardships:
    """Played with a ruleset's own ways to take a test, lose Crew or Morale, and damage a component."""

    voyage: Voyage
    table: Table
    test: Callable[[str, Hand, tuple[Modifier, ...]], Test]
    lose: Callable[[str, int, str], object]
    damage: Callable[[str], object]

    def embark(self) -> None:
        """Each taint takes its toll once a voyage."""
        self.voyage.embarked = True
        for taint, track in TAINT_TOLLS.items():
            if getattr(self.voyage.plan.ship.conditions, taint) or taint in self.voyage.taints:
                self.table.tell(f"hardship.{taint}", "bad")
                self.lose(track, self.table.roll("hardship", D5), taint)

    def eat(self, days_aboard: int) -> None:
        """Play what the days since the last reckoning bring."""
        voyage, table, plan = self.voyage, self.table, self.voyage.plan
        spare = plan.supply_days - plan.ship.conditions.days_since_supplies - voyage.earlier_days
        was, now = max(0, voyage.days_reckoned - spare), days_aboard - spare
        voyage.days_reckoned = days_aboard
        # A month counts from its first day, and the months end where starvation begins.
        for month in range(-(-was // MONTH), -(-min(now, LEAN_MONTHS * MONTH) // MONTH)):
            table.chapter("shortage")
            table.tell("hardship.short_again" if month else "hardship.short", "bad", n=month + 1)
            self.lose("morale", 2, "shortage")
            self._mishap(month)
        if (starving := now - max(was, HALF_A_YEAR)) > 0:
            table.chapter("shortage")
            table.tell("hardship.starving", "bad", days=starving)
            self.lose("crew", starving, "starvation")
            self.lose("morale", 2 * starving, "starvation")

    def _mishap(self, month: int) -> None:
        table, plan = self.table, self.voyage.plan
        mishap = table.choose(MISHAP)
        table.tell(f"hardship.{mishap}", "bad")
        if mishap == "scurvy":
            self.lose("crew", table.roll("hardship", D5), "scurvy")
        elif mishap == "sickness":
            if not self.test("rationing", table.pick(plan.hands["medicae"]), ()).passed:
                self.lose("crew", table.roll("hardship", D5), "bad_food")
                self.lose("morale", table.roll("hardship", D5), "bad_food")
        elif not self.test("upkeep", table.pick(plan.hands["tech_use"]), (("wear", -10 * month),)).passed:
            parts = [part for part in plan.ship.components if part not in plan.ship.damaged]
            if parts:
                self.damage(parts[table.roll("worn_part", Dice(1, len(parts))) - 1])


def conditions_after(voyage: Voyage, days_aboard: int) -> dict[str, int]:
    plan = voyage.plan
    levels = dict.fromkeys(voyage.taints, 1) if plan.rulings.lasting_conditions else {}
    if plan.rulings.supplies:
        levels[SUPPLIES] = plan.ship.conditions.days_since_supplies + days_aboard
    return levels


def remedies(plan: Plan, say: Phrasebook, names: tuple[str, ...]) -> Iterator[Precaution]:
    """What a forecast may suggest dealing with first, among these conditions and the supplies."""
    levels = plan.ship.conditions.levels()
    for name in (*(names if plan.rulings.lasting_conditions else ()), *[SUPPLIES] * plan.rulings.supplies):
        if levels[name]:
            yield Precaution(say(f"condition.{name}.remedy"), {f"ship.conditions.{name}": 0})

"""What the voyages of five stages have in common: Black Crusade's, and that of Rogue Trader's rulebook."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NoReturn, TypeVar

from pydantic import Field

from .. import plan
from ..conditions import SUPPLIES, TAINTS, supply_warning
from ..decks import ON_ARRIVAL, ON_THE_WAY
from ..dice import Dice
from ..events import Ended, Event, Fact
from ..inputs import Whole
from ..log_checks import labelled
from ..ruleset import Unsaved
from ..table import LARGEST_LOSS, Question, Table, VoyageOver
from ..text import Phrasebook, Text, packaged
from . import hardship
from .ruleset import VoidshipRuleset

__all__ = [
    "MOST_DAYS",
    "STAGES",
    "STAGE_PHRASES",
    "Plan",
    "Route",
    "StagedRuleset",
    "Voyage",
    "come_out",
    "days_off_target",
    "strays",
    "suffer",
    "take_stock",
    "wrong_figure",
]

STAGE_PHRASES = packaged(__package__, "stages.toml")
STAGES = 5
MOST_DAYS = 3650
WHERE = Question("off_course", ("name",), gm=True, text=True)
OFF_TARGET = Question("off_target", ("apply",), gm=True, number=(0, LARGEST_LOSS))


class Route(plan.Route):
    base_days: Annotated[Whole, Field(ge=1, le=MOST_DAYS)]


class Plan(hardship.Plan):
    route: Route


class Voyage(hardship.Voyage):
    """A ruleset's own dataclass has these among its fields, in whatever order it likes.

    `duration` is the truth, which players learn only at `journeys_end`; `day` is how far they have come.
    """

    __slots__ = ()

    plan: Unsaved[Plan]
    stages_done: int
    estimate: int
    duration: int
    day: int
    days_astray: int
    journeys_end: bool

    @property
    def real_days(self) -> int:
        raise NotImplementedError

    @property
    def days_aboard(self) -> int:
        return self.day + self.days_astray

    @property
    def round(self) -> str:
        return f"{self.stages_done} {self.day}"


def wrong_figure(base: int, degrees: int, too_low: bool) -> int:
    """An estimate that is out by a fifth for each degree. It errs upward sooner than come to no days."""
    error = max(1, base * degrees // 5)
    return base - error if too_low and error < base else base + error


def strays(roll: int) -> bool:
    """Whether a failed steering test that rolled this goes off course."""
    return 9 in divmod(roll, 10)


def take_stock(table: Table) -> None:
    if table.level("crew") == 0 or table.level("morale") == 0:
        raise VoyageOver("lost")


def suffer(table: Table, track: str, amount: int, cause: str) -> None:
    table.change(track, -amount, cause)
    take_stock(table)


def days_off_target(table: Table, dice: int) -> int:
    """Our ruling, since no source has figures: 1d5 days for each of the `dice`, which the GM can change."""
    proposed = table.roll("days_astray", Dice(dice, 5))
    days = table.ask(OFF_TARGET, proposed, days=proposed).number or 0
    if days != proposed:
        table.overrule("consequences.changed", before=proposed, after=days)
    if days:
        table.tell("consequences.long_haul", "bad", days=days)
    return days


def come_out(table: Table, off_course: bool) -> NoReturn:
    if not off_course:
        raise VoyageOver("arrived")
    where = table.ask(WHERE).text.strip()
    table.tell("leaving.elsewhere" if where else "leaving.nowhere", "bad", where=where)
    raise VoyageOver("off-course")


PlanT = TypeVar("PlanT", bound=Plan)
VoyageT = TypeVar("VoyageT", bound=Voyage)


class StagedRuleset(VoidshipRuleset[PlanT, VoyageT]):
    endings = ("arrived", "off-course", "abandoned", "lost")
    interludes = {"passage": ON_THE_WAY, "leaving": ON_ARRIVAL}
    ruling_conditions = {"supplies": (SUPPLIES,), "lasting_conditions": TAINTS}

    def conditions_after(self, voyage: VoyageT) -> Mapping[str, int]:
        return hardship.conditions_after(voyage, voyage.days_aboard)

    def route_warnings(self, legs: Sequence[PlanT], say: Phrasebook) -> Iterator[Text]:
        if legs[0].rulings.supplies:
            # Ordinary bad luck doubles a passage.
            yield from supply_warning(
                say, legs[0].supplies_left, 2 * sum(leg.route.base_days for leg in legs)
            )

    def take_stock(self, voyage: VoyageT, table: Table) -> None:
        take_stock(table)

    def check_ending(self, ending: Ended, log: Sequence[Event], moved: Mapping[str, int]) -> Iterator[str]:
        yield from super().check_ending(ending, log, moved)
        if ending.ending in ("arrived", "off-course") and not labelled(log, "test.leaving"):
            yield "is an arrival, and the ship never left the warp"

    def seconds(self, voyage: VoyageT) -> int:
        return voyage.real_days * 86_400

    def clocks(self, voyage: VoyageT, say: Phrasebook) -> list[Fact]:
        """For the status. Stage III has no fact, not even a secret one: all are made public at the ending."""

        def days(label: str, count: int, secret: bool = False) -> Fact:
            return Fact(label=say(label), value=say.name("days", count), secret=secret)

        facts = [days("status.day", voyage.day), days("figure.real_days", voyage.real_days)]
        if voyage.estimate:
            facts.append(days("status.estimate", voyage.estimate))
        if voyage.duration:
            facts.append(days("status.duration", voyage.duration, secret=not voyage.journeys_end))
        return facts

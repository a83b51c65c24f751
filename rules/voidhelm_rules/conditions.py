"""What a ship carries from one voyage to the next, besides its tracks and its damaged parts."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import Annotated, Final, Self

from pydantic import Field

from . import plan
from .events import Kept
from .inputs import Input, Switch, Whole
from .text import Phrasebook, Text

__all__ = ["MALADIES", "SUPPLIES", "TAINTS", "Conditions", "Ship", "still_aboard", "supply_warning"]

MOST_DAYS = 100_000
MOST_AFFLICTED = 1000
MALADIES: Final = ("illness", "insanity", "corruption")
TAINTS = ("haunted", "death_cult")
SUPPLIES = "days_since_supplies"

Afflicted = Annotated[Whole, Field(ge=0, le=MOST_AFFLICTED)]


class Conditions(Input):
    """`[ship.conditions]`. Each is a level, and 0 is none of it.

    An outbreak's level is the Crew that it has afflicted, who are off that track until they are cured.
    """

    days_since_supplies: Annotated[Whole, Field(ge=0, le=MOST_DAYS)] = 0
    illness: Afflicted = 0
    insanity: Afflicted = 0
    corruption: Afflicted = 0
    haunted: Switch = False
    death_cult: Switch = False

    def levels(self) -> dict[str, int]:
        return {name: int(level) for name, level in self}

    def moved(self, name: str, amount: int) -> Self:
        """With one level raised or lowered, as far as it can go."""
        level = max(0, getattr(self, name) + amount)
        most = MOST_DAYS if name == SUPPLIES else MOST_AFFLICTED
        return self.model_copy(update={name: level > 0 if name in TAINTS else min(level, most)})


class Ship(plan.Ship):
    """A ship whose ruleset keeps conditions."""

    conditions: Conditions = Conditions()


def condition_set(say: Phrasebook, name: str, was: int, now: int) -> Kept:
    text = say(f"condition.{name}.{'kept' if now else 'cleared'}", n=int(now))
    return Kept(
        text=text, book="conditions", name=name, values={"was": int(was), "now": int(now)}, undoable=True
    )


def still_aboard(say: Phrasebook, conditions: Conditions, names: Iterable[str]) -> Iterator[Text]:
    levels = conditions.levels()
    return (say(f"condition.{name}.kept", n=levels[name]) for name in names if levels[name])


def supply_warning(say: Phrasebook, left: int, days: float) -> Iterator[Text]:
    """With supplies for `left` days, on a route that could take this many `days` aboard."""
    if days > left:
        yield say("condition.may_run_out" if left else "condition.run_out", left=left, days=ceil(days))

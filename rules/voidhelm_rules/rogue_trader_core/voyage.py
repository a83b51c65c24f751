"""The state of a voyage by the book between beats."""

from dataclasses import dataclass, field
from typing import Literal

from ..ruleset import Unsaved
from ..table import Table
from ..voidship import stages
from .fittings import Fittings
from .plan import Plan

Step = Literal[
    "estimate",
    "astronomican",
    "charting",
    "steering",
    "passage",
    "encounter_roll",
    "encounter",
    "duties",
    "leaving",
]


@dataclass(slots=True)
class Voyage(stages.Voyage):
    """`beacon` is the signed degrees of stage II, and `charted` the secret of stage III.

    `days_outside` is the GM's own figure for the passage in real time. `damaged` was struck on the way.
    """

    plan: Unsaved[Plan]
    stages_done: int = 0
    estimate: int = 0
    beacon: int = 0
    beacon_lost: bool = False
    charted: bool = False
    duration: int = 0
    day: int = 0
    days_per_roll: int = 0
    coming: str = ""
    met: dict[str, int] = field(default_factory=dict)
    damaged: list[str] = field(default_factory=list)
    off_course: bool = False
    off_target: bool = False
    journeys_end: bool = False
    days_outside: int | None = None
    days_astray: int = 0

    @property
    def real_days(self) -> int:
        usual = self.plan.rulings.real_days_per_day * self.day
        return (usual if self.days_outside is None else self.days_outside) + self.days_astray

    def still_damaged(self, table: Table) -> list[str]:
        """A part works again once the GM has undone its mark for repair."""
        undone = table.undone_marks()
        self.damaged = [part for part in self.damaged if part not in undone]
        return self.damaged

    def fittings(self, table: Table) -> Fittings:
        return self.plan.fittings_without(self.still_damaged(table)) if self.damaged else self.plan.fittings

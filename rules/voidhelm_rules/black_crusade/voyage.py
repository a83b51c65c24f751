"""The state of a Black Crusade voyage between beats."""

from dataclasses import dataclass, field
from typing import Literal

from ..ruleset import Unsaved
from ..voidship import stages
from .plan import Plan

Step = Literal[
    "ritual",
    "estimate",
    "astronomican",
    "charting",
    "steering",
    "passage",
    "encounter",
    "leaving",
    "encounter_roll",
    "duties",
]
REAL_DAYS_PER_DAY = 12


@dataclass(slots=True)
class Voyage(stages.Voyage):
    """`beacon` is the Astronomican's modifier to steering, and `forewarned` the secret of stage III."""

    plan: Unsaved[Plan]
    stages_done: int = 0
    rerolls: int = 0
    estimate: int = 0
    estimate_degrees: int = 0
    beacon: int = 0
    forewarned: bool = False
    duration: int = 0
    day: int = 0
    coming: str | None = None
    off_course: bool = False
    off_target: bool = False
    journeys_end: bool = False
    threats_escalated: int = 0
    met: dict[str, int] = field(default_factory=dict)
    pursued: bool = False
    days_astray: int = 0

    @property
    def real_days(self) -> int:
        return REAL_DAYS_PER_DAY * self.day + self.days_astray

"""The state of a Rogue Trader voyage between beats."""

from dataclasses import dataclass, field
from typing import Literal

from ..ruleset import Unsaved
from ..voidship import hardship
from .course import Course
from .plan import Plan

Step = Literal[
    "distance",
    "auguries",
    "astronomican",
    "storm_round",
    "steering_check",
    "sickness_cycles",
    "outcome",
    "encounter",
    "stern_chase",
    "fight_round",
    "test_of_the_soul",
    "leaving",
    "convalescence",
    "charting",
    "broadside",
    "long_rest",
    "aftermath",
    "mutiny_round",
    "duties",
]
Malady = Literal["illness", "insanity", "corruption"]


@dataclass(slots=True)
class Outbreak:
    malady: Malady
    afflicted: int = 0
    banked: int = 0
    crew_tests: int = 0
    taint_offered: bool = False


@dataclass(slots=True)
class Fight:
    """`gunner` is a place among those who can shoot, who has `fired` that many weapons this round."""

    hull: int
    surprise: int
    round: int = 0
    gunner: int = 0
    fired: int = 0


@dataclass(slots=True)
class Voyage(hardship.Voyage):
    """`omens` is the penalty for pressing on, and `beacon` the Astronomican's modifier to steering.

    The last steering check leaves `earned`, `coming` or `station` for the end of its round.
    Parts that are `damaged` or `unpowered` went out of action on this voyage, and those `to_rig` await
    an emergency repair. Crew and Morale were last `counted` at these levels.
    """

    plan: Unsaved[Plan]
    course: Unsaved[Course] = field(init=False, repr=False, compare=False)
    needed: int = 0
    successes: int = 0
    omens: int = 0
    beacon: int = 0
    earned: int = 0
    coming: str | None = None
    station: str | None = None
    storm: bool = False
    adrift_in_time: bool = False
    sailing_crippled: bool = False
    date_class: int | None = field(default=None, kw_only=True)
    in_warp: bool = False
    fight: Fight | None = None
    outbreaks: list[Outbreak] = field(default_factory=list)
    visited: list[str] = field(default_factory=list)
    met: dict[str, int] = field(default_factory=dict)
    checks: int = 0
    ship_days: int = 0
    real_days: int = 0
    wait_days: int = 0
    system_days: int = 0
    damaged: list[str] = field(default_factory=list)
    unpowered: list[str] = field(default_factory=list)
    to_rig: list[str] = field(default_factory=list)
    counted: dict[str, int] = field(default_factory=dict)
    fate_held: int = 0
    follows_a_leg: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        # Nearly every rule reads it, and a field is several times quicker to read than the plan's property.
        self.course = self.plan.course

    @property
    def next_round(self) -> Step:
        return "storm_round" if self.storm else "steering_check"

    @property
    def real_days_passed(self) -> int:
        """Currents and engines can take the running total below 1, so it is floored only when read."""
        if not self.checks:
            return 0
        return self.real_days if self.real_days > 1 else 1

    @property
    def days_aboard(self) -> int:
        return self.wait_days + self.ship_days + self.system_days

    @property
    def round(self) -> str:
        return str(self.checks)

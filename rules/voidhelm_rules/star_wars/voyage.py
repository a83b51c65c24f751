"""The state of a Star Wars voyage between beats."""

from dataclasses import dataclass, field
from typing import Literal

from ..officers import testing
from ..ruleset import Unsaved
from .plan import Plan

Step = Literal[
    "plotting",
    "astrogation",
    "mishap",
    "repair",
    "rupture",
    "airless_round",
    "arrival",
    "mishap_roll",
    "duties",
]


@dataclass(slots=True)
class Voyage(testing.Voyage):
    """`hours` have passed, and `remaining` are left to fly. `calculating` is a key of `CALCULATING`.

    `misses` counts failures to jump in a row. `exposed` and `passed_out` hold officers' seats.
    """

    plan: Unsaved[Plan]
    hours: float = 0
    remaining: float = 0
    calculating: str = "known"
    checks: int = 0
    misses: int = 0
    missed_by: int = 0
    coming: str | None = None
    drive_down: bool = False
    repairs_tried: int = 0
    airless_rounds: int = 0
    exposed: list[int] = field(default_factory=list)
    passed_out: list[int] = field(default_factory=list)
    met: dict[str, int] = field(default_factory=dict)

    @property
    def round(self) -> str:
        return f"{self.checks} {self.repairs_tried} {self.airless_rounds}"

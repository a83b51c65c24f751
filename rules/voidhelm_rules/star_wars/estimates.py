"""Quick figures for a leg, by which the search compares lanes. The odds that people see are forecasts."""

from collections import Counter
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from ..dice import D6
from ..lane_rules import Estimate
from ..places import RouteValues
from .clock import CALCULATING, DAY
from .course import NO_NAV_COMPUTER
from .dice_code import PIPS_PER_DIE
from .jump import DAMAGE_TERMS, MOST_MISSES, NO_JUMP_MARGIN
from .plan import Plan

MOST_SIXES = 12
"""A longer run on the Wild Die comes less than once in a thousand million rolls."""


@lru_cache(maxsize=64)
def _totals(pips: int) -> dict[int, float]:
    dice, bonus = divmod(pips, PIPS_PER_DIE)
    totals = {6 * n + face + bonus: 6.0 ** -(n + 1) for n in range(MOST_SIXES) for face in range(1, 6)}
    for _ in range(dice - 1):
        reach = range(min(totals) + 1, max(totals) + 7)
        totals = {total: sum(totals.get(total - face, 0) for face in range(1, 7)) / 6 for total in reach}
    return totals


def reaches(pips: int, target: int) -> float:
    return sum(chance for total, chance in _totals(pips).items() if total >= target)


class Jump(NamedTuple):
    """It takes `stretch` times the plotted hours, and `delay` more."""

    chance: float
    stretch: float
    delay: float


class Estimates:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._jump = cache(self._work_out_jump)
        self._handicap = DAMAGE_TERMS[plan.tracks()["damage"]][1] + NO_NAV_COMPUTER * (not plan.has_computer)
        throws = product(range(1, 7), repeat=2)
        self._mishaps = Counter(plan.course.mishap_at[one + other] for one, other in throws)

    def of(self, leg: RouteValues) -> Estimate:
        hasty, saved = leg.get("hasty"), int(leg.get("hours_saved", 0))
        base = int(leg.get("difficulty") or self.plan.rulings.difficulty)
        jump = self._jump(
            base + int(leg.get("obstacles", 0)) + saved + self._handicap,
            base if hasty else 0,
            "hasty" if hasty else str(leg.get("familiarity", "known")),
        )
        hours = max(1.0, float(leg["base_hours"]) * self.plan.multiplier - saved)
        return Estimate(jump.chance, hours * jump.stretch + jump.delay)

    def _rolling(self, target: int) -> tuple[float, float, float]:
        """Rolling until the ship jumps: the chances of a clean jump and of a mishap, and the rolls taken."""
        pips = self.plan.course.astrogator.value
        passes, jumps = reaches(pips, target), reaches(pips, target - NO_JUMP_MARGIN + 1)
        rolls = sum((1 - jumps) ** misses for misses in range(MOST_MISSES))
        return passes * rolls, (jumps - passes) * rolls, rolls

    def _work_out_jump(self, target: int, haste: int, calculating: str) -> Jump:
        plan = self.plan
        share = self._mishaps
        unmended = 1 - reaches(plan.course.mechanics[0].value, plan.rulings.moderate)
        ends = (share["collision"] + share["cut_out_damaged"] * unmended**plan.rulings.repair_attempts) / 36
        again = (
            sum(share[key] for key in ("collision", "cut_out_damaged", "cut_out", "off_course")) / 36 - ends
        )
        clean, mishap, rolls = self._rolling(target + haste)
        # Only the first calculation is hasty.
        later_clean, later_mishap, later_rolls = self._rolling(target)
        repeats = 1 - later_mishap * again
        later = (later_clean + later_mishap * (1 - ends - again)) / repeats if repeats > 0 else 0
        mishaps = mishap / max(repeats, 0.01) / 36
        delays = sum(row.delay.mean * share[key] for key, row in plan.tables.mishaps.items() if row.delay)
        delays += share["mynocks"] * D6.mean * DAY
        delays += sum(share[key] * CALCULATING[key] * later_rolls for key in ("cut_out", "off_course"))
        return Jump(
            clean + mishap * (1 - ends - again + again * later),
            # A ship that goes off course has, on average, made half of the trip in vain.
            1 + mishaps * share["off_course"] / 2,
            rolls * CALCULATING[calculating] + mishaps * delays,
        )

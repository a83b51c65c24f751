"""Quick figures for a leg, by which the search compares lanes. The odds that people see are forecasts."""

from functools import cache
from math import exp
from typing import NamedTuple

from ..dice import Dice
from ..encounter_table import row_for
from ..lane_rules import Estimate
from ..places import RouteValues
from ..voidship.lanes import faces, signed_degrees
from ..voidship.percentile import target_for
from .course import distance_dice
from .plan import Plan
from .skill_tests import SkillTest
from .steering import REAL_DAYS

HAZARDS = {
    "current": 0.0,
    "breakers": 0.005,
    "sickness": 0.05,
    "storm": 0.005,
    "horror": 0.05,
    "incursion": 0.03,
}
"""How much each encounter takes off the chance to arrive, fitted to forecasts of the example ships."""
OTHER_HAZARD = 0.02


class Check(NamedTuple):
    """What one steering check brings on average. `spare` successes are wasted by the last of a voyage."""

    successes: float
    spare: float
    hazard: float
    passes: float


class Estimates:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.tables = plan, plan.tables
        parts = plan.fitted.values()
        self.locating = sum(part.locating for part in parts)
        self.steering = sum(part.steering for part in parts)
        self._check, self._hazard = cache(self._work_out_check), cache(self._work_out_hazard)
        self._helms = cache(self._work_out_helms)

    def of(self, leg: RouteValues) -> Estimate:
        key, charts = str(leg["destination"]), str(leg["charts"])
        region = self.tables.regions[key]
        kind, light = self.tables.conditions(key)
        needed = region.successes or self.tables.routes[kind].multiplier * _mean(
            distance_dice(str(leg["distance"]), int(leg.get("crossed", 1)))
        )
        chance = checks = steerable = 0.0
        for share, check in self._helms(kind, light, charts):
            taken = max(1 / check.passes, (needed + check.spare) / check.successes)
            # The first failures in a passage end at its Stations, and bring no encounter.
            exposed = taken * (1 - check.passes) ** len(region.stations)
            chance += share * exp(-exposed * check.hazard)
            checks += share * taken
            steerable += share
        days = checks / steerable * _mean(REAL_DAYS) if steerable else needed * 100 * _mean(REAL_DAYS)
        return Estimate(chance, max(1, days - self._days_saved(charts)))

    def _work_out_helms(self, kind: str, light: str, charts: str) -> list[tuple[float, Check]]:
        """The steering check for each sighting of the Astronomican that leaves the ship steerable."""
        tables, navigator = self.tables, self.plan.navigator
        locating = tables.astronomican[light].locating + self.locating
        course = tables.routes[kind].steering + tables.charts[charts] + self.steering
        sightings = signed_degrees(SkillTest, target_for(navigator["psyniscience"].value, [("", locating)]))
        targets = (
            (share, target_for(navigator["navigation_warp"].value, [("", course + 10 * degrees)]))
            for degrees, share in sightings
        )
        return [(share, self._check(target)) for share, target in targets if target >= 1]

    def _work_out_check(self, target: int) -> Check:
        adds, factor = self.plan.rulings.degrees_add_successes, self.plan.course.success_factor
        rolls = faces(SkillTest, target)
        earned = [(1 + face.degrees * adds) * factor for face in rolls if face.passed]
        hazard = sum(self._hazard(face.degrees) for face in rolls if not face.passed)
        spare = sum(each * (each - 1) for each in earned) / 2 / sum(earned)
        return Check(sum(earned) / 100, spare, hazard / 100, len(earned) / 100)

    def _work_out_hazard(self, degrees: int) -> float:
        return HAZARDS.get(row_for(self.tables.encounters, degrees + self.plan.course.failure), OTHER_HAZARD)

    def _days_saved(self, charts: str) -> float:
        return sum(
            7 * _mean(part.saves_weeks) + _mean(part.saves_days)
            for part in self.plan.course.time_savers
            if not (part.needs_charts and charts == "none")
        )


def _mean(dice: Dice | None) -> float:
    return dice.mean if dice else 0

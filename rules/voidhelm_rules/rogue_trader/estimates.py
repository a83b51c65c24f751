"""Quick figures for a leg, by which the search compares lanes. The odds that people see are forecasts."""

from collections import defaultdict
from functools import cache
from math import exp
from typing import NamedTuple

from ..dice import D10, Dice
from ..encounter_table import row_for
from ..lane_rules import Estimate
from ..places import RouteValues
from ..voidship.lanes import faces, signed_degrees
from ..voidship.percentile import target_for
from .arrival import IN_SYSTEM_DAYS
from .course import distance_dice
from .hazards import hazards
from .plan import Plan
from .skill_tests import SkillTest
from .steering import REAL_DAYS


class Check(NamedTuple):
    """What one steering check brings on average. `spare` successes are wasted by the last of a voyage."""

    successes: float
    spare: float
    hazard: float
    passes: float


class Estimates:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.tables = plan, plan.tables
        parts = plan.course.condition.fitted.values()
        self.locating = sum(part.locating for part in parts)
        self.steering = sum(part.steering for part in parts)
        self.locating += plan.steady_bonus("astronomican", plan.navigator["psyniscience"])
        self.steering += plan.steady_bonus("steering", plan.navigator["navigation_warp"])
        self._hazards, self._omens = hazards(plan), _bad_omens(plan)
        self._check, self._hazard = cache(self._work_out_check), cache(self._work_out_hazard)
        self._helms, self._sightings = cache(self._work_out_helms), cache(self._work_out_sightings)

    def of(self, leg: RouteValues) -> Estimate:
        key, charts = str(leg["destination"]), str(leg["charts"])
        region = self.tables.regions[key]
        kind, light = self.tables.conditions(key)
        needed = region.successes or self.tables.routes[kind].multiplier * _mean(
            distance_dice(str(leg["distance"]), int(leg.get("crossed", 1)))
        )
        chance = checks = steerable = fails = 0.0
        for share, check in self._helms(kind, light, charts):
            taken = max(1 / check.passes, (needed + check.spare) / check.successes)
            arrives = share * exp(-taken * check.hazard)
            chance += arrives
            checks += arrives * taken
            steerable += share
            fails += share * (1 - check.passes)
        # With no hope of arriving, it is reckoned at one success in a hundred checks.
        days = (checks / chance if chance else 100 * needed) * REAL_DAYS.mean
        # The first failures in a passage bring no encounter, only a Station and a new sighting.
        chance += (steerable - chance) * (1 - fails ** len(region.stations))
        return Estimate(chance, max(1, days - self._days_saved(charts)))

    def days_aboard(self, plan: Plan) -> float:
        """What a leg that is a quarter longer than usual takes by the ship's own clock."""
        real_days = self.of(
            plan.route.model_dump(exclude_none=True) | {"destination": plan.region, "charts": plan.charts}
        ).time
        checks = (real_days + self._days_saved(plan.charts)) / REAL_DAYS.mean
        run_in = IN_SYSTEM_DAYS.mean * plan.course.condition.slowness if plan.route.run_in else 0
        return 1.25 * (checks * D10.mean + run_in)

    def _work_out_sightings(self, light: str) -> dict[int, float]:
        """The chance of each sum of the Astronomican's modifier to steering and the omens'."""
        locating = self.tables.astronomican[light].locating + self.locating
        skill, sums = self.plan.navigator["psyniscience"].value, defaultdict[int, float](float)
        for penalty, chance in self._omens.items():
            for degrees, share in signed_degrees(SkillTest, target_for(skill, [("", locating - penalty)])):
                sums[10 * degrees - penalty] += chance * share
        return sums

    def _work_out_helms(self, kind: str, light: str, charts: str) -> list[tuple[float, Check]]:
        """The steering check for each sighting of the Astronomican that leaves the ship steerable."""
        course = self.tables.routes[kind].steering + self.tables.charts[charts] + self.steering
        skill, sightings = self.plan.navigator["navigation_warp"].value, self._sightings(light).items()
        targets = ((share, target_for(skill, [("", course + size)])) for size, share in sightings)
        return [(share, self._check(target)) for share, target in targets if target >= 1]

    def _work_out_check(self, target: int) -> Check:
        adds, factor = self.plan.rulings.degrees_add_successes, self.plan.course.success_factor
        rolls = faces(SkillTest, target)
        earned = [(1 + face.degrees * adds) * factor for face in rolls if face.passed]
        hazard = sum(self._hazard(face.degrees) for face in rolls if not face.passed)
        spare = sum(each * (each - 1) for each in earned) / 2 / sum(earned)
        return Check(sum(earned) / 100, spare, hazard / 100, len(earned) / 100)

    def _work_out_hazard(self, degrees: int) -> float:
        return self._hazards[row_for(self.tables.encounters, degrees + self.plan.course.failure)]

    def _days_saved(self, charts: str) -> float:
        return sum(
            7 * _mean(part.saves_weeks) + _mean(part.saves_days)
            for part in self.plan.course.time_savers
            if not (part.needs_charts and charts == "none")
        )


def _bad_omens(plan: Plan) -> dict[int, float]:
    """The chance of each penalty for pressing on. A ship that waits out bad omens takes none."""
    penalties = defaultdict[int, float](float)
    if plan.orders.bad_omens == "press-on":
        readers, modifier = plan.course.auguries[plan.orders.augury]
        charm = plan.course.authorities[0].value
        for reading in faces(SkillTest, target_for(readers[0].value, [modifier])):
            if not reading.passed:
                for calming in faces(SkillTest, target_for(charm, [("", -10 * reading.degrees)])):
                    if not calming.passed:
                        penalties[10 * (1 + calming.degrees)] += 1 / 100**2
    return {0: 1 - sum(penalties.values()), **penalties}


def _mean(dice: Dice | None) -> float:
    return dice.mean if dice else 0

"""Quick figures for a leg, by which the search compares lanes. The odds that people see are forecasts."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from ..encounter_table import row_for
from ..inputs import choose_from
from ..lane_rules import Estimate
from ..places import RouteValues
from ..table import Modifier
from ..voidship.lanes import faces, pass_chance, signed_degrees, survival
from ..voidship.percentile import target_for
from ..voidship.stages import strays
from .charts import DEFAULT_QUALITY, best_chart
from .encounters import DAYS_PER_ROLL
from .plan import Plan
from .prognostication import ritual_modifiers
from .skill_tests import SkillTest
from .stages import ORDINARY
from .voyage_file import NO_RITUAL


class Steering(NamedTuple):
    """The chance of keeping to the course, and that of each row of the durations."""

    on_course: float
    durations: dict[str, float]


class Estimates:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.tables = plan, plan.tables
        self._steering = cache(self._work_out_steering)
        misfortunes = (row for row in self.tables.encounters.values() if row.kind == "misfortune")
        per_roll = sum(max(0, row.proposes.mean) * (row.high - row.low + 1) / 100 for row in misfortunes)
        self._morale_a_day = per_roll / DAYS_PER_ROLL

    def of(self, leg: RouteValues) -> Estimate:
        steering, base = self._steering(self._quality(leg)), int(leg["base_days"])
        days = survives = 0.0
        for row, share in steering.durations.items():
            taken = self.tables.durations[row].days(base)
            days += share * taken
            survives += share * survival(taken * self._morale_a_day, self.plan.ship.morale)
        return Estimate(steering.on_course * survives, days)

    def _quality(self, leg: RouteValues) -> str:
        if "charts" in leg or "origin" not in leg:
            return str(leg.get("charts", DEFAULT_QUALITY))
        chart = best_chart(
            self.plan.chart_room, str(leg["origin"]), str(leg["destination"]), self.tables.charts
        )
        return choose_from(chart.quality, self.tables.charts) if chart else DEFAULT_QUALITY

    def _target(self, skill: str, *modifiers: Modifier) -> int:
        return target_for(self.plan.navigator[skill].value, modifiers)

    def _work_out_steering(self, quality: str) -> Steering:
        plan, charts = self.plan, ("charts", self.tables.charts[quality])
        ritual, rerolls = plan.orders.ritual, 0.0
        if ritual != NO_RITUAL:
            rerolls = pass_chance(SkillTest, self._target(ritual, *ritual_modifiers(plan, ritual)))
        off_course, degrees = 0.0, defaultdict[int, float](float)
        for beacon, share in signed_degrees(SkillTest, self._target("awareness", *ORDINARY)):
            target = self._target("navigation_warp", charts, ("astronomican", 10 * beacon))
            astray = sum(not face.passed and strays(face.total) for face in faces(SkillTest, target)) / 100
            off_course += share * astray * (1 - rerolls * pass_chance(SkillTest, target))
            timed = (
                target
                if plan.rulings.duration_test == "steering"
                else self._target("navigation_warp", charts)
            )
            for size, chance in signed_degrees(SkillTest, timed):
                degrees[size] += share * chance
        results, durations = defaultdict[int, float](float), defaultdict[str, float](float)
        for size, chance in degrees.items():
            for die in range(1, 11):
                results[die + size] += chance / 10
        for result, chance in results.items():
            durations[row_for(self.tables.durations, result)] += chance
        return Steering(1 - off_course, durations)

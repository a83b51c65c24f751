"""Quick figures for a leg, by which the search compares lanes. The odds that people see are forecasts."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ..dice import Dice
from ..lane_rules import Estimate
from ..places import RouteValues
from ..table import Modifier
from ..voidship.lanes import USUAL_CHARTS, faces, pass_chance, survival
from ..voidship.percentile import target_for
from ..voidship.stages import strays
from . import beacon
from .duration import WEEK, scaled
from .event_table import Outcome
from .plan import Plan
from .skill_tests import NAVIGATION, SkillTest


class Steering(NamedTuple):
    """The chance of keeping to the course, and that of each percentage of the base days."""

    on_course: float
    percents: dict[int, float]


def _at(luck: float, dice: Dice | None) -> float:
    """What the dice come to, from their least at a `luck` of 0 to their most at 1."""
    return dice.count * (1 + luck * (dice.faces - 1)) + dice.bonus if dice else 0


class Estimates:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.tables, self.fittings = plan, plan.tables, plan.fittings
        self._steering = cache(self._work_out_steering)
        self._morale = self._per_roll(
            lambda each: each.losses["morale"].mean if "morale" in each.losses else 0
        )
        self._astray = self._per_roll(lambda each: each.off_course)
        self._delay = self._per_roll(lambda each: each.days.mean)
        self._days = cache(self._work_out_days)

    def of(self, leg: RouteValues) -> Estimate:
        passage = self.tables.passage(str(leg.get("charts", USUAL_CHARTS)), str(leg.get("passage", "")))
        base = int(leg["base_days"])
        if passage.waivable and self.plan.rulings.waiver:
            return Estimate(1, self._days(base, 100))
        steering, days, arrives = self._steering(passage.steering), 0.0, 0.0
        for percent, share in steering.percents.items():
            taken = self._days(base, percent)
            rolls = max(1, taken // self.fittings.days_per_roll)
            days += share * (taken + rolls * self._delay)
            survives = survival(rolls * self._morale, self.plan.ship.morale)
            arrives += share * survives * max(0, 1 - self._astray) ** rolls
        return Estimate(steering.on_course * arrives, days)

    def _work_out_days(self, base: int, percent: int) -> float:
        """The mean of a poor throw and a good one of the components' dice, since a day is the least."""

        def days(luck: float) -> float:
            parts = self.fittings.timed
            saved = sum(_at(luck, each.saves_days) + WEEK * _at(luck, each.saves_weeks) for each in parts)
            taken = scaled(self.plan, self.fittings, max(1, round(base - saved)), percent)
            return max(1, taken - sum(_at(luck, each.cuts_days) for each in parts))

        return (days(0.2) + days(0.8)) / 2

    def _target(self, label: str, skill: str, *modifiers: Modifier) -> int:
        hand = self.plan.navigator[skill]
        steady = (
            ("difficulty", getattr(self.tables.difficulties, label)),
            ("abilities", self.plan.steady_bonus(label, hand)),
        )
        return target_for(hand.value, (*steady, *self.fittings.bonuses_to(label, skill), *modifiers))

    def _work_out_steering(self, passage: int) -> Steering:
        plan, astray, percents = self.plan, 0.0, defaultdict[int, float](float)
        sightings = Counter(face[1:] for face in faces(SkillTest, self._target("astronomican", "awareness")))
        for (passed, degrees), count in sightings.items():
            signed, share = degrees if passed else -degrees, count / 100**2
            light = beacon.beacon_modifier(plan, "steering", signed, beacon.is_lost(plan, signed, passed))
            for helm in faces(SkillTest, self._target("steering", NAVIGATION, ("passage", passage), light)):
                percents[self.tables.durations.percent(helm.passed, helm.degrees)] += share
                astray += share * (not helm.passed and strays(helm.total))
        return Steering(1 - astray, percents)

    def _per_roll(self, measure: Callable[[Outcome], float]) -> float:
        """The mean over the bare table, with each event's test taken by the best hand."""
        total = 0.0
        for key, row in self.tables.encounters.items():
            events = [self.tables.events[each] for each in self.tables.events_of(key)]
            share = max(0, min(100, row.high) - max(1, row.low) + 1) / 100
            for event in events:
                mean = measure(event)
                if test := event.test:
                    passes = pass_chance(SkillTest, self.plan.hands[test.skill][0].value + test.difficulty)
                    mean += passes * measure(test.passed) + (1 - passes) * measure(test.failed)
                total += share * max(0, mean) / len(events)
        return total

"""Lanes by the book. Their base days are the GM's secret, so the map gives only a rough length."""

from ..form import Form
from ..inputs import Raw
from ..lane_rules import Estimator, Look
from ..places import Place, RouteValues
from ..voidship.lanes import USUAL_CHARTS, TimedLanes
from .dialog import add_route
from .estimates import Estimates
from .plan import Plan
from .tables import Tables

MOST_DANGER = 3


class Lanes(TimedLanes[Plan]):
    ordinary_days = 7
    tables: Tables

    def estimator(self, plan: Plan) -> Estimator:
        return Estimates(plan).of

    def look(self, route: RouteValues, start: Place, end: Place) -> Look:
        own = self.own(route)
        charts = str(own.get("charts", USUAL_CHARTS))
        passage = self.tables.passage(charts, str(own.get("passage", "")))
        length = self.length(int(own.get("base_days", 0)))
        words = [self.say(f"lane.length.{length}")] if "base_days" in own else []
        words += (self.say.name("name", passage.name), self.say.name("charts", charts))
        danger = min(MOST_DANGER, length + (passage.steering < 0))
        return Look(danger, self.charted(own), self.joined(*words))

    def form(self, form: Form) -> None:
        add_route(form, self.tables)

    def check(self, route: Raw) -> RouteValues:
        return self.spell(super().check(route), "passage", self.tables.passages)

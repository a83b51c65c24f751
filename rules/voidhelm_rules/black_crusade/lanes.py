"""Black Crusade's lanes. A chart aboard that covers both ends counts whenever it is the better."""

from collections.abc import Collection, Iterable

from ..form import Form
from ..lane_rules import Estimator, Look
from ..places import Place, RouteValues
from ..spelling import fold
from ..voidship.lanes import USUAL_CHARTS, ChartedLanes
from .charts import best_chart
from .estimates import Estimates
from .plan import Plan
from .tables import Tables
from .voyage_file import MOST_DAYS

ORDINARY_DAYS = 5
DANGEROUS_FROM = (11, 30, 100)
"""Base days. Every five in the warp bring another encounter."""


class Lanes(ChartedLanes[Plan]):
    by_region = False
    time_key = "base_days"
    tables: Tables

    def for_ship(self, plan: Plan, leg: RouteValues) -> RouteValues:
        chart = best_chart(plan.chart_room, str(leg["origin"]), str(leg["destination"]), self.tables.charts)
        if chart and self.bonus(self.own({"charts": chart.quality})) >= self.bonus(leg):
            return {key: value for key, value in leg.items() if key != "charts"}
        return {"charts": USUAL_CHARTS} | leg

    def singled_out(self, plan: Plan, places: Iterable[Place]) -> Collection[str]:
        systems = {fold(system) for chart in plan.chart_room for system in chart.systems}
        return {place.id for place in places if fold(place.name) in systems} if systems else ()

    def estimator(self, plan: Plan) -> Estimator:
        return Estimates(plan).of

    def look(self, route: RouteValues, start: Place, end: Place) -> Look:
        own = self.own(route)
        days = int(own.get("base_days", 0))
        words = [self.say.name("days", days)] if days else []
        if "charts" not in own:
            shared = best_chart(self.tables.star_charts.values(), start.name, end.name, self.tables.charts)
            own |= self.own({"charts": shared.quality if shared else USUAL_CHARTS})
        danger = sum(days >= step for step in DANGEROUS_FROM)
        return Look(danger, self.charted(own), self.joined(*words, self.say.name("charts", own["charts"])))

    def form(self, form: Form) -> None:
        form.field("route.base_days", "number", note=form.say("form.base_days"))
        form.choice(
            "route.charts",
            "charts",
            self.tables.charts,
            blank="form.usual_charts",
            note=form.say("lane.aboard"),
        )

    def from_distance(self, span: float) -> RouteValues:
        return {"base_days": max(1, min(MOST_DAYS, round(span * ORDINARY_DAYS)))}

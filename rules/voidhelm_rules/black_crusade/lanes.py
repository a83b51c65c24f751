"""Black Crusade's lanes. A chart aboard that covers both ends counts whenever it is the better."""

from collections.abc import Collection, Iterable

from ..form import Form
from ..lane_rules import Estimator, Look
from ..places import Place, RouteValues
from ..spelling import fold
from ..voidship.lanes import USUAL_CHARTS, TimedLanes
from .charts import best_chart
from .estimates import Estimates
from .plan import Plan
from .tables import Tables


class Lanes(TimedLanes[Plan]):
    ordinary_days = 5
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
        text = self.joined(*words, self.say.name("charts", own["charts"]))
        return Look(self.length(days), self.charted(own), text)

    def form(self, form: Form) -> None:
        form.field("route.base_days", "number", note=form.say("form.base_days"))
        form.choice(
            "route.charts",
            "charts",
            self.tables.charts,
            blank="form.usual_charts",
            note=form.say("lane.aboard"),
        )

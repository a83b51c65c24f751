"""Star Wars' lanes, which hold a jump's hours and its difficulty."""

from ..form import Form
from ..lane_rules import Estimator, LaneRules, Look
from ..places import Place, RouteValues
from .clock import FAMILIARITIES, spoken
from .estimates import Estimates
from .plan import Plan
from .voyage_file import MOST_HOURS, Rulings

ORDINARY_HOURS = 12


class Lanes(LaneRules[Plan]):
    choices = ("hasty", "hours_saved")
    by_region = False
    time_key = "base_hours"
    rulings: Rulings

    def estimator(self, plan: Plan) -> Estimator:
        return Estimates(plan).of

    def look(self, route: RouteValues, start: Place, end: Place) -> Look:
        own, rulings = self.own(route), self.rulings
        difficulty = int(own.get("difficulty", rulings.difficulty)) + int(own.get("obstacles", 0))
        familiarity = str(own.get("familiarity", "known"))
        words = [self.say("lane.difficulty", n=difficulty), self.say(f"lane.familiarity.{familiarity}")]
        if hours := own.get("base_hours"):
            words.insert(0, self.say("lane.hours", hours=spoken(float(hours))))
        danger = sum(difficulty > step for step in (rulings.easy, rulings.moderate, rulings.difficult))
        return Look(danger, FAMILIARITIES[::-1].index(familiarity), self.joined(*words))

    def form(self, form: Form) -> None:
        form.draft.setdefault("route", {}).setdefault("familiarity", "known")
        form.numbers("route.base_hours")
        form.field("route.difficulty", "number", note=form.say("form.difficulty"))
        form.numbers("route.obstacles")
        form.choice("route.familiarity", "familiarity", FAMILIARITIES)

    def choices_form(self, form: Form) -> None:
        form.field("route.hours_saved", "number", note=form.say("form.hours_saved"))
        form.toggles("route.hasty")

    def from_distance(self, span: float) -> RouteValues:
        return {"base_hours": max(1, min(MOST_HOURS, round(span * ORDINARY_HOURS)))}

    def uncharted(self) -> RouteValues:
        return {"difficulty": self.rulings.difficult, "familiarity": "new"}

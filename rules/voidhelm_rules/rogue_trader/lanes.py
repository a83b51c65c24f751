"""Rogue Trader's lanes: a leg is sailed under the conditions of the region that it goes to."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from ..errors import BadInput, Problem
from ..form import Form
from ..inputs import Raw
from ..lane_rules import Estimator, Look
from ..places import Place, RouteValues
from ..spelling import fold, hint
from ..text import Text
from ..voidship.lanes import USUAL_CHARTS, ChartedLanes
from .estimates import Estimates
from .plan import Plan
from .tables import Tables
from .voyage_file import DISTANCES, MOST_CROSSED

LONGEST_WITHIN = 1.5
SUB_SECTOR = 3
"""A sub-sector's width, in ordinary lanes."""


class Lanes(ChartedLanes[Plan]):
    """A lane's own `destination` puts it in that region, whichever way it is sailed."""

    per_leg = ("origin", "system", "run_in", "names_region")
    required = ()
    tables: Tables

    def conditions(self, route: RouteValues, start: Place, end: Place) -> RouteValues:
        region = str(route.get("destination") or self._sailed_in(start, end))
        conditions: RouteValues = {"destination": region, "charts": route.get("charts", USUAL_CHARTS)}
        if self.tables.regions[region].successes is None:
            usual = "within" if self._is_same(start.region, end.region) else "adjacent"
            conditions["distance"] = route.get("distance", "across" if "crossed" in route else usual)
            if conditions["distance"] == "across":
                conditions["crossed"] = route.get("crossed", 1)
        return conditions

    def _sailed_in(self, start: Place, end: Place) -> str:
        """A passage such as the Maw lies between its own places, so a leg from outside does not enter it.

        Where the rules know neither end's region, the first ordinary one in their table stands in.
        """
        known = [key for place in (end, start) if (key := self._known(place.region))]
        rows = self.tables.regions
        return min(known or rows, key=lambda key: rows[key].successes is not None)

    def _is_same(self, one: str, other: str) -> bool:
        return one == other or (self._known(one) or fold(one)) == (self._known(other) or fold(other))

    @cached_property
    def _known(self) -> Callable[[str], str | None]:
        return lru_cache(maxsize=4096)(self.tables.region_named)

    def leg(self, route: RouteValues, start: Place, end: Place, stopping: bool = True) -> RouteValues:
        leg = self.conditions(route, start, end) | {"origin": start.name, "system": end.name}
        if leg["destination"] != self._known(end.region):
            leg["names_region"] = False
        return leg if stopping else leg | {"run_in": False}

    def estimator(self, plan: Plan) -> Estimator:
        return Estimates(plan).of

    def look(self, route: RouteValues, start: Place, end: Place) -> Look:
        """A lane between two regions is drawn as the worse of them."""
        own, routes = self.own(route), self.tables.routes
        both_ways = (self.conditions(own, start, end), self.conditions(own, end, start))
        kind, light = max(
            (self.tables.conditions(str(each["destination"])) for each in both_ways),
            key=lambda keys: (routes[keys[0]].multiplier, -self.tables.astronomican[keys[1]].locating),
        )
        words = [
            self.say("form.conditions", route=kind, light=light),
            self.say.name("charts", own.get("charts", USUAL_CHARTS)),
        ]
        if distance := both_ways[0].get("distance"):
            words.append(self.say.name("distances", distance))
        return Look(min(3, routes[kind].multiplier.bit_length() - 1), self.charted(own), self.joined(*words))

    def region_name(self, region: str) -> Text:
        known = self._known(region)
        return self.say.name("region", known) if known else Text(en=region)

    def regions(self) -> list[str]:
        return [row.name for row in self.tables.regions.values()]

    def form(self, form: Form) -> None:
        form.draft.setdefault("route", {}).setdefault("charts", USUAL_CHARTS)
        form.choice("route.charts", "charts", self.tables.charts)
        form.choice("route.distance", "distances", DISTANCES, blank="lane.by_regions")
        if form.value("route.distance") == "across":
            form.numbers("route.crossed")
        label = form.say("lane.region")
        form.choice(
            "route.destination", "region", self.tables.regions, blank="lane.by_goal", label=label, wide=True
        )

    def from_distance(self, span: float) -> RouteValues:
        """A short lane goes by its ends' regions."""
        if span <= LONGEST_WITHIN:
            return {}
        if span <= SUB_SECTOR:
            return {"distance": "adjacent"}
        return {"distance": "across", "crossed": min(MOST_CROSSED, round(span / SUB_SECTOR))}

    def improve(self, route: RouteValues | None, values: Mapping[str, Any]) -> RouteValues:
        """A voyage's `destination` holds only for the way that it went, unless it is a passage."""
        region = self._known(str(values.get("destination", "")))
        if not (region and self.tables.regions[region].successes):
            values = {key: value for key, value in values.items() if key != "destination"}
        return super().improve(route, values)

    def check(self, route: Raw) -> RouteValues:
        checked = super().check(route)
        if name := str(checked.get("destination", "")):
            if not (region := self._known(name)):
                cause = f"“{name}” is not a known region; {hint(name, self.regions())}"
                raise BadInput([Problem("route.destination", cause)])
            checked["destination"] = region
        if "crossed" in checked and checked.get("distance", "across") != "across":
            raise BadInput([Problem("route.crossed", "counts only when the distance is “across”")])
        return checked

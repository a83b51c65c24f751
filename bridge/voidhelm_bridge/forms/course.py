"""The chart's part of the Navigate dialog: where from, where to, and by which way."""

from hashlib import blake2b

from voidhelm_rules.chart.file import known
from voidhelm_rules.chart.search import NoWay, plans_of, uncharted
from voidhelm_rules.chart.ways import Way
from voidhelm_rules.errors import BadInput
from voidhelm_rules.form import Form, Section
from voidhelm_rules.inputs import Raw
from voidhelm_rules.places import Chart, Position
from voidhelm_rules.plan import Plan
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..protocol.journeys import Course, ShownWay, Waypoint
from ..protocol.shown import FormView
from ..state.journeys import Journey
from ..state.lane_charts import without_crews_charts
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from .found_ways import found_ways
from .ships.draft import Draft
from .ships.ship_draft import ShipDraft
from .waypoints import LIMP, Waypoints

UNCHARTED = "uncharted"


def uses_chart(world: WorldTransaction, ship: ShipDraft) -> bool:
    """A module that cannot draw a chart keeps the plain dialog, and so does a macro that gives a route.

    So does everyone, while the crew knows of too few places to sail between.
    """
    edited = [path.partition(".")[::2] for path in ship.basis.edits]
    if not any(part == "chart" for part, _ in edited):
        own = ship.rules.lanes.choices
        gives_route = any(part in ("route", "book") and key not in own for part, key in edited)
        if gives_route or "chart" not in world.features:
            return False
    return world.chart.exists and len(known(world.chart.current).places) > 1


def chart_of(world: WorldTransaction, ship: ShipDraft) -> Chart:
    """The chart that this ship steers by."""
    return without_crews_charts(world.chart) if ship.in_secret else world.chart.current


class CourseDraft:
    """`ways` go by their keys, and are empty until `plans` has found some."""

    def __init__(self, chart: Chart, ship: ShipDraft, last: StoredVoyage | None) -> None:
        self._chart, self._ship, self._edits = chart, ship, ship.basis.edits
        self._earlier = last.part_of if last else None
        self._asked = Waypoints(chart, ship, last)
        self._no_way: Text | None = self._asked.objection
        self._may_leave_lanes = False
        self.ways: dict[str, Way] = {}
        self.chosen = ""

    def without_route(self, draft: Draft, sections: list[Section]) -> list[Section]:
        """Lanes say what the route's fields would, so only those that the ship chooses are left."""
        form = Form(self._ship.say, draft.fields, self._ship.ruleset.plan_type)
        form.section("route")
        self._ship.rules.lanes.choices_form(form)
        for section in sections:
            section.fields = [field for field in section.fields if not field.path.startswith("route.")]
        sections[0].fields += form.sections[0].fields
        return [section for section in sections if section.fields]

    def plans(self, given: Raw) -> dict[str, list[Plan]]:
        """The legs of each way. Raises `BadInput` if the ship is not fit to sail, even with no way yet."""
        rules = self._ship.rules
        self._search(given)
        if not self.ways:
            try:
                rules.plan(given)
            except BadInput as bad:
                if faults := [each for each in bad.problems if not each.key.startswith("route")]:
                    raise BadInput(faults) from None
        return {key: plans_of(way, rules, given, self._chart) for key, way in self.ways.items()}

    def _search(self, given: Raw) -> None:
        asked, rules = self._asked, self._ship.rules
        if asked.objection or not (asked.start and asked.goal):
            return
        is_there = asked.moored == Position(place=asked.goal)
        # A ship that is adrift near its goal needs no lane to reach it.
        if asked.start != asked.goal or asked.stops or is_there:
            try:
                found = found_ways(self._chart, rules, given, asked)
                self.ways = {_key(way): way for way in found}
            except NoWay as no_way:
                self._no_way = no_way.text
        self._may_leave_lanes = (
            bool(self.ways) and not asked.stops and all(len(way.legs) > 1 for way in self.ways.values())
        )
        wanted = self._edits.get("chart.uncharted") is True or self._edits.get("chart.way") == UNCHARTED
        if not (self.ways or asked.stops or is_there) or (self._may_leave_lanes and wanted):
            self.ways[UNCHARTED] = uncharted(self._chart, rules, asked.start, asked.goal)
        self.chosen = self._choose()
        if self.chosen:
            # The same edits lead to other legs only if the chart or the ship's position has changed.
            self._ship.basis.rests_on(f"way {_digest(repr(self._edits))}", self.ways[self.chosen].legs)

    def _choose(self) -> str:
        """Of `chart.way` and `chart.uncharted`, the later edit counts. Else the ship keeps its last aim."""
        wishes = [self._earlier.aim if self._earlier else "", "safest"]
        for path, value in self._edits.items():
            if path == "chart.way" or (path == "chart.uncharted" and value is True):
                wishes.insert(0, UNCHARTED if value is True else str(value))
        fitting = (key for wish in wishes for key, way in self.ways.items() if wish in (key, *way.best_for))
        return next(fitting, next(iter(self.ways), ""))

    @property
    def _may_make_lane(self) -> bool:
        return self.chosen == UNCHARTED and self._asked.start != self._asked.goal and not self._ship.in_secret

    @property
    def _makes_lane(self) -> bool:
        return self._may_make_lane and self._edits.get("chart.makes_lane") is not False

    def complete(self, view: FormView, is_wanting: bool) -> None:
        """Add the course to the dialog. It `is_wanting` if only the lack of a way stopped a departure."""
        view.course, view.notes = self._shown(), [*view.notes, *self._asked.notes]
        if is_wanting:
            lacks = "course.choose_goal" if self._asked.start else "course.choose_start"
            view.problems.append(self._no_way or SAY(lacks))
        values = {
            "uncharted": UNCHARTED in self.ways,
            "makes_lane": self._makes_lane,
            "limp": self._asked.limps,
        }
        form = Form(SAY, {"chart": values})
        form.section("course")
        if haven := self._asked.haven:
            form.field(LIMP, "toggle", SAY("course.limp", place=self._chart.places[haven].name), wide=True)
        if self._may_leave_lanes:
            form.field("chart.uncharted", "toggle", wide=True)
        if self._may_make_lane:
            form.field("chart.makes_lane", "toggle", wide=True)
        view.sections[:0] = [section for section in form.sections if section.fields]

    def _shown(self) -> Course:
        asked = self._asked
        return Course(
            start=self._named([asked.start])[0] if asked.start else None,
            may_set_start=asked.may_set_start,
            goal=self._named([asked.goal])[0] if asked.goal else None,
            stops=self._named(asked.stops),
            avoid=self._named(asked.avoid),
            ways=[
                ShownWay(
                    key=key,
                    places=self._named(way.places),
                    best_for=way.best_for,
                    notes=[SAY("course.uncharted")] if key == UNCHARTED else [],
                )
                for key, way in self.ways.items()
            ],
            chosen=self.chosen,
            no_way=self._no_way,
        )

    def journey(self) -> Journey:
        """Along the chosen way."""
        asked, way = self._asked, self.ways[self.chosen]
        wishes = (self._edits.get("chart.way"), self._earlier and self._earlier.aim)
        aims = sorted(way.best_for, key=lambda aim: aim not in wishes)
        return Journey(
            places=self._named(way.places),
            legs=way.legs,
            moored=asked.moored,
            stops=asked.stops,
            avoid=asked.avoid,
            aim=aims[0] if aims else "safest",
            makes_lane=self._makes_lane,
        )

    def _named(self, places: list[str]) -> list[Waypoint]:
        return [Waypoint(id=key, name=self._chart.places[key].name) for key in places]


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()


def _key(way: Way) -> str:
    """It stays the same while the dialog's other fields change."""
    return _digest(" ".join((way.legs[0].start, *(leg.lane for leg in way.legs))))

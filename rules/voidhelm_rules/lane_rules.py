"""What a star chart's lanes mean to a ruleset. The defaults suit any `[route]`."""

import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from pydantic import BaseModel, create_model

from .errors import BadInput, Problem
from .form import Form, Kind
from .inputs import Input, Raw, validate
from .places import Place, RouteValues
from .plan import Plan
from .text import Phrasebook, Text

__all__ = ["Estimate", "Estimator", "LaneRules", "Look"]

PlanT = TypeVar("PlanT", bound=Plan)
KINDS: dict[str, Kind] = {"boolean": "toggle", "integer": "number", "number": "number"}


class Estimate(NamedTuple):
    """A leg's chance of the hoped-for ending, and the time that it takes when it ends that way."""

    chance: float
    time: float


Estimator = Callable[[RouteValues], Estimate]


class Look(NamedTuple):
    """`danger` runs from 0 to 3, and `charted` from 0 (blind) to 3 (the best charts). `text` says both."""

    danger: int
    charted: int
    text: Text


class LaneRules(Generic[PlanT]):
    """Made for the tables and rulings in force: `Rules.lanes` has it. Every `route` here is a lane's."""

    per_leg: ClassVar[tuple[str, ...]] = ("origin", "destination")
    """Keys of `[route]` that `leg` fills in, which no lane holds."""
    choices: ClassVar[tuple[str, ...]] = ()
    """Keys of `[route]` that the ship chooses in the dialog, for every leg of its journey."""
    by_region: ClassVar[bool] = True
    """Whether `conditions` reads the regions. A large chart is searched sooner if it does not."""
    time_key: ClassVar[str] = ""
    """The key that grows in step with a lane's length, if any does."""

    def __init__(
        self, plan_type: type[PlanT], tables: Any, rulings: Any, say: Phrasebook, starter_file: str = ""
    ) -> None:
        self.route_type = cast(type[BaseModel], plan_type.model_fields["route"].annotation)
        self.tables = tables
        self.rulings = rulings
        self.say = say
        self._starter_file = starter_file
        self._accepted: dict[tuple[str, object], RouteValues] = {}

    def conditions(self, route: RouteValues, start: Place, end: Place) -> RouteValues:
        """A leg's `[route]` without the names of its ends. Of those it may read only the regions."""
        return route

    def leg(self, route: RouteValues, start: Place, end: Place, stopping: bool = True) -> RouteValues:
        """A leg's whole `[route]`. Unless it is `stopping`, the ship only passes its `end`."""
        return self.conditions(route, start, end) | {"origin": start.name, "destination": end.name}

    def for_ship(self, plan: PlanT, leg: RouteValues) -> RouteValues:
        """The leg as this ship would sail it, if something aboard makes a difference."""
        return leg

    def singled_out(self, plan: PlanT, places: Iterable[Place]) -> Collection[str]:
        """Ids of places. A lane between two of them is estimated as `for_ship` has it, names and all."""
        return ()

    def estimator(self, plan: PlanT) -> Estimator | None:
        """Quick figures for the plan's ship, from `conditions`. With none, the search sails trial voyages."""
        return None

    def look(self, route: RouteValues, start: Place, end: Place) -> Look:
        """How to draw a lane. It takes one as it is stored, whichever ruleset wrote it."""
        words = (
            self.say("lane.value", label=self._label(key), value=value)
            for key, value in self.own(route).items()
        )
        return Look(1, 2, self.joined(*words))

    def region_name(self, region: str) -> Text:
        return Text(en=region)

    def regions(self) -> list[str]:
        """Regions that the rules know, to suggest for a place."""
        return []

    def form(self, form: Form) -> None:
        """Add a lane's fields to the open section, at `route.<key>`. The form speaks with `self.say`."""
        fields = self._lane_type.model_json_schema()["properties"]
        for key in self.keys:
            if key not in self.choices:
                kind = KINDS.get(fields[key].get("anyOf", [fields[key]])[0].get("type"), "text")
                form.field(f"route.{key}", kind, self._label(key))

    def choices_form(self, form: Form) -> None:
        """Add the fields of the ship's `choices` to the open section."""

    def from_distance(self, span: float) -> RouteValues:
        """Keys for a lane that is `span` times as long as an ordinary one, such as one hex of a map."""
        example = tomllib.loads(self._starter_file).get("route", {})
        return self.own({key: example.get(key, 1) for key in self.required})

    def uncharted(self) -> RouteValues:
        """What to lay over `from_distance` where no lane runs."""
        return {}

    def improve(self, route: RouteValues | None, values: Mapping[str, Any]) -> RouteValues:
        """A lane, or `None` for a new one, after a voyage has charted it as `values`. It is never worse."""
        return self.own(values) if route is None else route

    def check(self, route: Raw) -> RouteValues:
        """A lane's keys as someone typed them, tidied. Any may be left out. Raises `BadInput`."""
        checked = validate(self._lane_type, route, "route")
        values = checked.model_dump(mode="json", exclude_unset=True, exclude_none=True)
        if many := [key for key, value in values.items() if isinstance(value, list | dict)]:
            raise BadInput(Problem(f"route.{key}", "is not a single value, as a lane needs") for key in many)
        return values

    def own(self, route: Mapping[str, Any]) -> RouteValues:
        """The keys that these rules can use. The rest are another ruleset's, or an old house rule's."""
        usable: RouteValues = {}
        for pair in route.items():
            if isinstance(pair[1], list | dict):
                continue
            if pair not in self._accepted:
                try:
                    self._accepted[pair] = self.check(dict([pair]))
                except BadInput:
                    self._accepted[pair] = {}
            usable |= self._accepted[pair]
        return usable

    def joined(self, *words: Text) -> Text:
        if len(words) > 1:
            return self.say("lane.joined", first=words[0], rest=self.joined(*words[1:]))
        return words[0] if words else self.say("lane.plain")

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """All that a lane may hold."""
        return tuple(key for key in self.route_type.model_fields if key not in self.per_leg)

    @cached_property
    def required(self) -> tuple[str, ...]:
        """Those that come from a lane's length when it lacks them."""
        return tuple(key for key in self.keys if self.route_type.model_fields[key].is_required())

    @cached_property
    def _lane_type(self) -> type[BaseModel]:
        fields: Raw = {}
        for key in self.keys:
            field = self.route_type.model_fields[key]
            fields[key] = (Annotated[field.annotation, *field.metadata, None], None)
        return create_model("Lane", __base__=Input, **fields)

    def _label(self, key: str) -> Text:
        return self.say.name("field.route", key)

"""The chart file: reading one as people type it, and writing one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from hashlib import blake2b
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from pydantic import BeforeValidator, Field, create_model

from ..engine.house_rules import Rules
from ..errors import BadInput, Problem
from ..inputs import Decimal, Input, Label, Name, Prose, Raw, Switch, excerpt, spelt, validate
from ..places import MOST_LANES, MOST_PLACES, Chart, Lane, Place
from ..spelling import fold

MOST_PROBLEMS = 30
FARTHEST = 1e9
Coordinate = Annotated[Decimal, Field(ge=-FARTHEST, le=FARTHEST)]
Rows = Annotated[list[Any], BeforeValidator(lambda rows: [rows] if isinstance(rows, Mapping) else rows)]


class Top(Input):
    ruleset: Label = ""
    name: Label = ""
    places: Annotated[Rows, Field(max_length=MOST_PLACES)] = []
    lanes: Annotated[Rows, Field(max_length=MOST_LANES)] = []


class PlaceRow(Input):
    """An `id` tells apart two places of one name, and keeps a renamed place's ships at it."""

    id: Annotated[str, Field(max_length=64, pattern=r"^[^,]*$")] = ""
    name: Name
    x: Coordinate
    y: Coordinate
    region: Label = ""
    port: Switch = False
    hidden: Switch = False
    text: Prose = ""
    notes: Prose = ""
    journal: Label = ""


# A class cannot have a field called `from`.
_LANE_FIELDS: Raw = {
    "from": (Name, ...),
    "to": (Name, ...),
    "one_way": (Switch, False),
    "hidden": (Switch, False),
    "route": (Raw, {}),
}
LaneRow = create_model("LaneRow", __base__=Input, **_LANE_FIELDS)


def id_for(*words: str) -> str:
    """The same for each reading of a file. Ids that counted up would show where hidden rows lie."""
    return blake2b("\n".join(words).encode(errors="replace"), digest_size=6).hexdigest()


class Gazetteer:
    """Finds places by what someone typed: an id, or a name in any case and punctuation."""

    def __init__(self, places: Iterable[Place]) -> None:
        self._exact: dict[str, list[Place]] = {}
        self._folded: dict[str, list[Place]] = {}
        self._ids = {place.id: place for place in places}
        for place in self._ids.values():
            self._exact.setdefault(place.name, []).append(place)
            self._folded.setdefault(fold(place.name) or place.name, []).append(place)

    def find(self, typed: str, key: str) -> Place:
        """Raises `BadInput`, blaming `key`."""
        if typed in self._ids:
            return self._ids[typed]
        found = self._exact.get(typed) or self._folded.get(fold(typed) or typed, [])
        if len(found) == 1:
            return found[0]
        if found:
            cause = f"names {len(found)} places; give one’s id: {', '.join(each.id for each in found[:5])}"
        else:
            close = get_close_matches(fold(typed[:120]), self._folded, n=1)
            cause = "is not a place on the chart"
            cause += f"; did you mean “{self._folded[close[0]][0].name}”?" if close else ""
        raise BadInput([Problem(key, f"“{excerpt(typed)}” {cause}")])


def read_chart(raw: Raw, rules: Rules) -> Chart:
    """Raises `BadInput`, naming each row at fault."""
    top, key = validate(Top, raw), rules.ruleset.key
    if top.ruleset and not spelt(top.ruleset, [key]):
        raise BadInput([Problem("ruleset", f"is “{top.ruleset}”, but the rules in use are {key}")])
    chart = Chart(key, top.name)
    for problems in (_read_places(top.places, chart), _read_lanes(top.lanes, chart, rules)):
        if found := [problem for _, problem in zip(range(MOST_PROBLEMS), problems, strict=False)]:
            raise BadInput(found)
    return chart


def _read_places(rows: list[Any], chart: Chart) -> Iterator[Problem]:
    for index, typed in enumerate(rows):
        try:
            row = validate(PlaceRow, typed)
            place = Place(**vars(row) | {"id": row.id or id_for(row.name)})
            if place.id in chart.places:
                cause = "is given twice" if row.id else "is given twice; rename one, or give each an id"
                raise BadInput([Problem("id" if row.id else "name", cause)])
            chart.places[place.id] = place
        except BadInput as bad:
            yield from _blamed(bad, f"places.{index}", typed, "name")


def _read_lanes(rows: list[Any], chart: Chart, rules: Rules) -> Iterator[Problem]:
    places, seen = Gazetteer(chart.places.values()), Counter[tuple[str, str]]()
    for index, typed in enumerate(rows):
        try:
            row = vars(validate(LaneRow, typed))
            ends = start, end = places.find(row["from"], "from").id, places.find(row["to"], "to").id
            if start == end:
                raise BadInput([Problem("to", "is the place that the lane starts from")])
            seen[ends] += 1
            key, route = id_for(start, end, str(seen[ends])), rules.lanes.check(row["route"])
            chart.lanes[key] = Lane(
                id=key, start=start, end=end, one_way=row["one_way"], hidden=row["hidden"], route=route
            )
        except BadInput as bad:
            yield from _blamed(bad, f"lanes.{index}", typed, "from", "to")


def _blamed(bad: BadInput, path: str, row: object, *naming: str) -> Iterator[Problem]:
    """Nobody can count to row 212 of a long file, so the row is named as well."""
    typed = {fold(str(key)): value for key, value in row.items()} if isinstance(row, Mapping) else {}
    names = " to ".join(f"“{excerpt(typed[key])}”" for key in naming if typed.get(key))
    for key, cause in bad.problems:
        yield Problem(f"{path}.{key}" if key else path, f"{cause} (in {names})" if names else cause)


def chart_file(chart: Chart) -> Raw:
    """What `read_chart` reads, with every default left out."""
    names = Counter(place.name for place in chart.places.values())

    def called(key: str) -> str:
        name = chart.places[key].name
        return name if names[name] == 1 and name not in chart.places else key

    def place_row(place: Place) -> Raw:
        is_implied = place.id == id_for(place.name)
        row = place.model_dump(exclude_defaults=True, exclude={"id"} if is_implied else None)
        return row | {axis: int(row[axis]) for axis in "xy" if row[axis] == int(row[axis])}

    def lane_row(lane: Lane) -> Raw:
        rest = lane.model_dump(exclude_defaults=True, exclude={"id", "start", "end"})
        return {"from": called(lane.start), "to": called(lane.end), **rest}

    return {
        "ruleset": chart.ruleset,
        "name": chart.name,
        "places": [place_row(place) for place in chart.places.values()],
        "lanes": [lane_row(lane) for lane in chart.lanes.values()],
    }


_KNOWN: WeakKeyDictionary[Chart, Chart] = WeakKeyDictionary()


def known(chart: Chart) -> Chart:
    """The chart as the crew has it: no hidden place or lane, and no lane to a hidden place."""
    if chart not in _KNOWN:
        places = {key: place for key, place in chart.places.items() if not place.hidden}
        lanes = {
            key: lane
            for key, lane in chart.lanes.items()
            if not lane.hidden and lane.start in places and lane.end in places
        }
        _KNOWN[chart] = Chart(chart.ruleset, chart.name, places, lanes)
    return _KNOWN[chart]

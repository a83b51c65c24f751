"""Reads which places the Navigate dialog is asked about. To it, a hidden place is no place at all."""

from functools import cached_property

from voidhelm_rules.places import Chart, Place, Position
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..state.voyage import StoredVoyage
from .ships.ship_draft import ShipDraft

LIMP = "chart.limp"


class Waypoints:
    """Places by id, with "" for none. With an `objection`, there is no point in looking for a way.

    `moored` is where the ship lies as it sets out, which need not be at its `start`. A ship that is at no
    place has a `haven`, the nearest port, which is its goal if it `limps`.
    """

    def __init__(self, chart: Chart, ship: ShipDraft, last: StoredVoyage | None) -> None:
        self._places, request, edits = chart.places, ship.request, ship.basis.edits
        self._sees_hidden = request.sender.gm and request.private
        self.objection: Text | None = None
        self.notes: list[Text] = []

        position = ship.record.position
        if position and position.place not in chart.places:
            position = None
        self.may_set_start = request.sender.gm or position is None
        start = self._find(edits.get("chart.from", "")) if self.may_set_start else ""
        self.moored = position if position and start in ("", position.place) else Position(place=start)

        goal, stops, avoid = self._remembered(last)
        self.haven = self._nearest_port(chart)
        wishes = [
            path for path, value in edits.items() if path == "chart.to" or (path == LIMP and value is True)
        ]
        self.limps = bool(self.haven) and wishes[-1:] == [LIMP]
        self.goal = self.haven if self.limps else self._find(edits.get("chart.to", goal))
        self.start = self._start(chart)
        self.stops = [] if self.limps else self._listed(edits.get("chart.stops", ",".join(stops)))
        avoided = self._listed(edits.get("chart.avoid", ",".join(avoid)))
        self.avoid = [key for key in avoided if key not in (self.start, self.goal, *self.stops)]

    def _remembered(self, last: StoredVoyage | None) -> tuple[str, list[str], list[str]]:
        """What the last journey avoided, and what is left of it if it was cut short or has only halted."""
        if not (last and (journey := last.part_of)):
            return "", [], []
        outcome, avoid = last.state.outcome, [key for key in journey.avoid if self._is_known(key)]
        arrived = outcome.arrived or last.setup.port_call is not None
        left = [key for key in journey.ahead[arrived:] if self._is_known(key)]
        if outcome.stopped or journey.ahead[-1] not in left or self.moored == Position(place=left[-1]):
            return "", [], avoid
        return left[-1], [key for key in journey.stops if key in left], avoid

    def _nearest_port(self, chart: Chart) -> str:
        moored = self.moored
        if not (moored.towards or moored.adrift):
            return ""
        ports = (place for place in chart.places.values() if place.port and not place.hidden)
        return next((place.id for place in chart.nearest(moored, ports, 1)), "")

    def _start(self, chart: Chart) -> str:
        """A ship between places sets out from the one behind it, unless that is where it wants to go.

        One that limps sets out from the nearer, unless its own lane leads to the port.
        """
        moored = self.moored
        if not moored.place:
            return ""
        if not self._is_known(moored.place):
            self.objection = SAY("course.unknown_position")
            return ""
        turns_back = self.goal == moored.place and self._is_known(moored.towards)
        start = moored.towards if turns_back else moored.place
        if self.limps and self._is_known(moored.towards) and not self._is_on_a_lane_to_goal(chart):
            start = moored.towards if moored.share > 0.5 else moored.place
        if moored.towards or moored.adrift:
            self.notes.append(SAY("course.counted_from", place=self._places[start].name))
        return start

    def _is_on_a_lane_to_goal(self, chart: Chart) -> bool:
        ends = {self.moored.place, self.moored.towards}
        lanes = (lane for lane in chart.lanes.values() if not lane.hidden)
        return self.goal in ends and any({lane.start, lane.end} == ends for lane in lanes)

    def _is_known(self, key: str) -> bool:
        return key in self._places and not self._places[key].hidden

    def _listed(self, typed: str | bool) -> list[str]:
        return list(filter(None, map(self._find, str(typed).split(","))))

    def _find(self, typed: str | bool) -> str:
        """A place's id, from that or from its name."""
        if not (wanted := str(typed).strip()):
            return ""
        place = self._places.get(wanted) or self._by_name.get(wanted.casefold())
        if place and not place.hidden:
            return place.id
        self.objection = SAY("course.no_such_place")
        if place and self._sees_hidden:
            self.objection = SAY("course.hidden", place=place.name)
        return ""

    @cached_property
    def _by_name(self) -> dict[str, Place]:
        return {place.name.casefold(): place for place in self._places.values()}

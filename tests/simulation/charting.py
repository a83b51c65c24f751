"""GMs who edit the chart while its ship sails, and what must hold of it afterwards."""

import json
from itertools import count

from tests.bridge.charting import with_frame
from voidhelm_bridge.play.chart_views import ChartViews
from voidhelm_bridge.state import chart_rows

from .network import PAIRED

SECRET = "Unspoken"
"""It is in the name of every hidden place that they add, and in all of their notes."""
FAR_OFF = 5000


class Charting:
    """They leave the journey's own lanes alone, so that its oracle still knows where the ship should be."""

    def __init__(self, people, server):
        self.people, self.server, self.chance = people, server, people.chance
        self.takes_back = self.chance.one_in(2)
        self.added, self.edits = set(), 0
        self._heard = None
        self._numbers = count()

    def play(self):
        moves = [self.add_place, self.add_place, self.move_place, self.add_lane, self.write_notes, self.look]
        self.chance.pick(moves + [self.undo_or_redo, self.remove] * self.takes_back)()

    def _edit(self, edit, then=lambda: None, **fields):
        def done(_):
            self.edits += 1
            then()

        self.people.click({"do": "edit_chart", "change": {"edit": edit} | fields}, PAIRED, done)

    def _any_place(self, far_off=False):
        """They pick from the chart as it is, as someone would from an open window."""
        places = self.server.world().chart.current.places.values()
        return self.chance.pick(
            sorted(each.id for each in places if each.y >= FAR_OFF or not far_off) or [""]
        )

    def add_place(self):
        hidden, number = self.chance.one_in(2), next(self._numbers)
        name = f"{SECRET if hidden else 'Beacon'}-{number}"
        self._edit("add_place", lambda: self.added.add(name), name=name, x=number, y=FAR_OFF, hidden=hidden)

    def move_place(self):
        self._edit("move_place", place=self._any_place(far_off=True), x=self.chance.below(100), y=FAR_OFF)

    def add_lane(self):
        self._edit("add_lane", start=self._any_place(far_off=True), end=self._any_place(far_off=True))

    def remove(self):
        self._edit("remove", id=self._any_place(far_off=True))

    def undo_or_redo(self):
        self._edit(self.chance.pick(("undo", "redo")))

    def write_notes(self):
        order = {"do": "form", "form": "place", "subject": self._any_place(), "submit": True}
        self.people.click(order | {"edits": {"notes": f"{SECRET} notes"}}, (*PAIRED, "unpaired"))

    def look(self):
        self.people.click({"do": "chart"}, (*PAIRED, "unpaired", "player"))

    def forget(self):
        """A restored backup may be from before any of them."""
        self.added.clear()
        self._heard = None

    def overhear(self, text):
        assert SECRET not in text, "The players were sent a hidden place, or the GM's notes."
        for frame in _chart_frames(json.loads(text)) if '"looks"' in text else ():
            if frame["since"] is None or (self._heard and frame["since"] == self._heard["revision"]):
                self._heard = with_frame(self._heard, frame)

    def check(self):
        world = self.server.world()
        held, stored = world.chart.current, chart_rows.load(world.documents, world.chart.head)
        assert (held.places, held.lanes) == (stored.places, stored.lanes), "Memory and the disk disagree."
        names = {place.name for place in held.places.values()}
        assert not any(name.endswith(" 2") for name in names), f"One click added two places: {names}"
        assert self.takes_back or self.added <= names, f"A place was lost: {self.added - names}"
        whole = with_frame(None, ChartViews(world).public().model_dump(mode="json"))
        if self._heard and self._heard["revision"] == whole["revision"]:
            assert self._heard == whole, "The differences sent to players do not add up to the chart."


def _chart_frames(value):
    if isinstance(value, dict) and "looks" in value:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _chart_frames(each)

"""Finding a way in the Navigate dialog, and a journey under way, as people are shown them."""

from typing import Literal

from voidhelm_rules.chart.ways import Aim
from voidhelm_rules.text import Record, Text


class Waypoint(Record):
    id: str
    name: str


class ShownWay(Record):
    """`key` is what to send as `chart.way`, and what its `Odds` frames carry."""

    key: str
    places: list[Waypoint]
    best_for: list[Aim]
    notes: list[Text] = []


class Course(Record):
    """The chart's part of the dialog. `no_way` says why there are no `ways` to the `goal`.

    Its edits are `chart.from`, `chart.to`, `chart.way`, and `chart.stops` and `chart.avoid`, which are
    ids with commas between them.
    """

    start: Waypoint | None
    goal: Waypoint | None
    stops: list[Waypoint] = []
    avoid: list[Waypoint] = []
    ways: list[ShownWay] = []
    chosen: str = ""
    no_way: Text | None = None


class ShownJourney(Record):
    """The journey of which a voyage is leg number `leg`, counting from 0.

    While it is `halted` at that leg's end, the ship's owners may sail on, stop, or find a new route.
    """

    places: list[Waypoint]
    leg: int
    state: Literal["sailing", "halted", "over"]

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
    ids with commas between them. A program may give a place's name for its id, and an aim for a way's key.
    `chart.from` counts only if the sender `may_set_start`: the GM, or anyone while the ship is nowhere yet.
    A way with no `best_for` and the key `uncharted` follows no lane. It may come along with `no_way`.
    For a ship that is at no place, `chart.limp` makes the nearest port the goal, until a later `chart.to`.
    """

    start: Waypoint | None
    may_set_start: bool = False
    goal: Waypoint | None
    stops: list[Waypoint] = []
    avoid: list[Waypoint] = []
    ways: list[ShownWay] = []
    chosen: str = ""
    no_way: Text | None = None


class ShownJourney(Record):
    """The journey of which a voyage is leg number `leg`, counting from 0.

    While it is `halted` at that leg's end, the GM and the `owners` may sail on, stop, or find a new route
    by opening Navigate. `next_voyage` is then the voyage that they went on with. If the leg ended `astray`,
    the GM may say where, in the form `landfall` of this voyage. A departure that needs the GM's approval is
    an ordinary turn.
    """

    places: list[Waypoint]
    leg: int
    state: Literal["sailing", "halted", "over"]
    owners: list[str] = []
    next_voyage: str = ""
    astray: bool = False
    placed: bool = False
    """The GM has said where, and may yet say otherwise."""

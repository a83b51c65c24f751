"""The star chart as people are shown it. As in `shown.py`, a `Public` type lists what a player may get."""

from voidhelm_rules.places import Position
from voidhelm_rules.text import Record, Text

from .shown import Public


class PublicPlace(Public):
    id: str
    name: str
    x: float
    y: float
    region: str
    port: bool
    text: str
    journal: str


class ShownPlace(PublicPlace):
    hidden: bool
    notes: str


class PublicLane(Public):
    """`look` is a place in the chart's `looks`, since many lanes are alike."""

    id: str
    start: str
    end: str
    one_way: bool
    look: int


class ShownLane(PublicLane):
    hidden: bool


class LaneLook(Record):
    """`danger` runs from 0 to 3, and `charted` from 0 (blind) to 3 (the best charts). `text` says both."""

    danger: int
    charted: int
    text: Text


class ChartShip(Public):
    """`sailed` are the legs that it has behind it, as pairs of places, and `ahead` the rest of its journey.

    While it is on a `voyage`, that voyage's view says how far along the lane it has come.
    """

    id: str
    name: str
    position: Position
    voyage: str = ""
    sailed: list[tuple[str, str]] = []
    ahead: list[str] = []


class Backdrop(Record):
    """A picture to draw behind the chart, stretched over this rectangle of the chart's own units."""

    src: str
    x: float
    y: float
    width: float
    height: float


class ChartState(Public):
    """The whole chart, or with `since` only the places and lanes that differ from that revision's.

    `looks` go with this frame's own `lanes`. `ships`, `background` and `regions` are always whole, and
    `regions` has the name to show for each place's `region` where that is not its own text.
    """

    revision: int
    since: int | None = None
    name: str
    ruleset: str
    removed: list[str] = []
    looks: list[LaneLook]
    regions: dict[str, Text] = {}
    ships: list[ChartShip]
    background: Backdrop | None = None


class PublicChart(ChartState):
    places: list[PublicPlace]
    lanes: list[PublicLane]


class Starter(Record):
    key: str
    name: Text


class ShownChart(ChartState):
    """The GM's. `undo` and `redo` name the edit that each would take back or make again.

    `scene` is the UUID of the one that it is tied to. The ships in `secret` are where they are today.
    """

    places: list[ShownPlace]
    lanes: list[ShownLane]
    undo: Text | None = None
    redo: Text | None = None
    scene: str = ""
    secret: list[str] = []
    starters: list[Starter] = []

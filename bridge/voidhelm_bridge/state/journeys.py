"""What a voyage stores of the journey that it is a leg of, and of the dialog that began it."""

from voidhelm_rules.chart.ways import Aim, Leg
from voidhelm_rules.places import Position, RouteValues
from voidhelm_rules.prompts import Pace
from voidhelm_rules.text import Record

from ..protocol.journeys import Waypoint
from .ships import Values


class Choices(Record):
    """How the Navigate dialog was made to differ from the sheets, which holds for the whole journey.

    `pace` is `None` if it was left as the world's. `officers` has each one's edits by their id, and
    `ashore` the ids of those who were left behind. Tracks are not here, since they go onto the sheets.
    """

    pace: Pace | None = None
    route: Values = {}
    ship: Values = {}
    officers: dict[str, dict[str, str | bool]] = {}
    abilities: Values = {}
    """Each edited list whole, by its officer's id, since a row's number changes when one above is cleared."""
    ashore: list[str] = []


class Journey(Record):
    """A voyage is number `leg` of the `legs`, counting from 0. `places` are named as they were at the start.

    `moored` is where the ship lay before this leg. `stops`, `avoid` and `aim` are what the dialog was asked
    for, and with `makes_lane` an uncharted leg goes onto the chart once it has been sailed.
    """

    places: list[Waypoint]
    legs: list[Leg]
    leg: int = 0
    moored: Position
    stops: list[str] = []
    avoid: list[str] = []
    aim: Aim = "safest"
    makes_lane: bool = False

    @property
    def here(self) -> Leg:
        return self.legs[self.leg]

    @property
    def ahead(self) -> list[str]:
        """This leg's end, and every place after it."""
        return [leg.end for leg in self.legs[self.leg :]]


class PortCall(Record):
    """Marks a stored voyage as a port call. `place` is its id on the chart, if the ship lay at one.

    It comes `after` the ship's last voyage proper. If that had halted, the call takes its `journey` over.
    `lane` is the one whose charts it means to buy.
    """

    place: str = ""
    after: str = ""
    journey: Journey | None = None
    lane: Leg | None = None


class Charting(Record):
    """A lane's keys before and after. It had none `before` if the charting is what made it."""

    lane: str
    before: RouteValues | None
    after: RouteValues


class LegOutcome(Record):
    """What has followed from a leg's ending. A rewind starts it afresh.

    It is `stopped` once the journey has been called off, and `astray` if the GM may say where the ship is.
    Once they have, it is `placed` too.
    `next_voyage` is the voyage that has since put an end to a halt, or to the GM's say.
    """

    stopped: bool = False
    next_voyage: str = ""
    astray: bool = False
    placed: bool = False
    arrived: bool = False
    made_lane: Charting | None = None

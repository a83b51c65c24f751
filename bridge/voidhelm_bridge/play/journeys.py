"""Moves a ship on the chart as a leg of its journey begins, ends or is rewound."""

from typing import Self

from voidhelm_rules.chart.ways import Leg
from voidhelm_rules.places import Position, RouteValues

from ..protocol.shown import Line
from ..state.chart import WorldChart
from ..state.journeys import Journey, LegOutcome
from ..state.lane_charts import improve_lane, take_back
from ..state.ships import Ships
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages
from . import clock, escorts

LEGS_REMEMBERED = 100


class Journeys:
    """A voyage that is no leg of a journey leaves its ship where the chart has it."""

    def __init__(self, ships: Ships, chart: WorldChart, voyages: WorldVoyages) -> None:
        self._ships, self._chart, self._voyages = ships, chart, voyages

    @classmethod
    def of(cls, world: WorldTransaction) -> Self:
        return cls(world.ships, world.chart, world.voyages)

    def begin(self, voyage: StoredVoyage, last: StoredVoyage | None) -> None:
        """`last` is the ship's voyage or port call before this one."""
        if last and last.is_halted:
            if not voyage.is_secret:
                clock.hand_over(last, voyage)
            self._follow(last, voyage)
        # Repairs leave the ship where it lies, so the GM may still say where that is.
        if voyage.setup.port_call:
            return
        escorts.gather(self._ships, voyage)
        for escort in voyage.setup.escorts:
            self.call_off(escort.id)
            self.follow_move(escort.id)
        if (sailed := self._voyages.sailed_before(last)) and sailed.state.outcome.astray:
            self._follow(sailed, voyage)
        if voyage.setup.journey:
            self._set_out(voyage, voyage.setup.journey)
        else:
            self.call_off(voyage.setup.subject)

    def _follow(self, last: StoredVoyage, voyage: StoredVoyage) -> None:
        if last.is_secret != voyage.is_secret:
            # Neither story may lead its readers on to the other.
            last.state.outcome.astray = False
            return self.stop(last)
        last.state.outcome.next_voyage = voyage.id
        return self._restate(last)

    def end(self, voyage: StoredVoyage) -> None:
        escorts.leave_behind(self._ships, voyage)
        if not (journey := voyage.setup.journey):
            return None
        leg, outcome = journey.here, voyage.state.outcome
        if not has_arrived(voyage):
            position = _short_of_arrival(voyage, journey)
            outcome.astray = position != journey.moored or voyage.save.ending != "abandoned"
            return self.put_ship(voyage, position)
        outcome.arrived = True
        if not voyage.is_secret:
            self._chart.reveal([leg.end, leg.lane])
            if journey.makes_lane:
                outcome.made_lane = improve_lane(self._chart, leg.start, leg.end, leg.route)
            self.leave_trail(voyage)
        return self.put_ship(voyage, Position(place=leg.end), journey.ahead[1:])

    def leave_trail(self, voyage: StoredVoyage) -> None:
        """Add a leg that has arrived to the way that every chart shows behind its ship."""
        journey, ship = voyage.setup.journey, self._ships.find(voyage.setup.subject)
        if journey and ship and voyage.state.outcome.arrived:
            ship.sailed = [*ship.sailed, (journey.here.start, journey.here.end)][-LEGS_REMEMBERED:]
            self._ships.put(ship)

    def rewind(self, voyage: StoredVoyage) -> None:
        """Take back an ending. What it revealed has been seen, and so stays revealed."""
        if voyage.setup.escorts:
            escorts.gather(self._ships, voyage)
        if not (journey := voyage.setup.journey):
            return
        left_trail = voyage.state.outcome.arrived and not voyage.is_secret
        if left_trail and (ship := self._ships.find(voyage.setup.subject)):
            del ship.sailed[-1:]
            self._ships.put(ship)
        if voyage.state.outcome.made_lane:
            take_back(self._chart, voyage.state.outcome.made_lane)
        voyage.state.outcome = LegOutcome()
        self._set_out(voyage, journey)

    def amend(self, voyage: StoredVoyage) -> None:
        """Follow a change that was made to a voyage after it had ended."""
        if voyage.setup.escorts and escorts.fetch_back(self._ships, self._voyages, voyage):
            self._chart.ship_moved()

    def chart_lane(self, voyage: StoredVoyage, leg: Leg, line: Line, values: RouteValues) -> None:
        """Give the leg's lane the charts that a line of the log has made, or take a struck line's back."""
        chartings = voyage.state.chartings
        if line.struck:
            if charting := chartings.pop(line.number, None):
                take_back(self._chart, charting)
        elif charting := improve_lane(self._chart, leg.start, leg.end, values, leg.lane):
            chartings[line.number] = charting

    def stop(self, voyage: StoredVoyage) -> None:
        """End a journey where it has halted."""
        voyage.state.outcome.stopped = True
        self.call_off(voyage.setup.subject)
        self._restate(voyage)

    def call_off(self, ship_id: str) -> None:
        """Take the rest of a ship's journey off the chart."""
        if (ship := self._ships[ship_id]).ahead:
            ship.ahead = []
            self._ships.put(ship)
            self._chart.ship_moved()

    def follow_move(self, ship: str) -> None:
        """A journey is over once the GM has moved its ship from where it had halted."""
        last = self._voyages.last_of(ship)
        waits = last and (last.is_halted or (last.setup.port_call and not last.save.ending))
        if last and waits and not self._ships[ship].ahead:
            self.stop(last)

    def _restate(self, voyage: StoredVoyage) -> None:
        """Have its windows and its last card say how the journey now stands."""
        voyage.stale_cards.add(voyage.state.card)
        self._voyages.touch(voyage)

    def put_ship(
        self, voyage: StoredVoyage, position: Position | None, ahead: list[str] | None = None
    ) -> None:
        if ship := self._ships.find(voyage.setup.subject):
            ship.position, ship.ahead = position, ahead or []
            self._ships.put(ship)
            for escort in escorts.following(self._ships, voyage):
                self._ships.put(escort.model_copy(update={"position": position}))
            self._chart.ship_moved()

    def _set_out(self, voyage: StoredVoyage, journey: Journey) -> None:
        self.put_ship(voyage, Position(place=journey.here.start, towards=journey.here.end), journey.ahead)


def has_arrived(voyage: StoredVoyage) -> bool:
    """Whether it has ended well. A ruleset lists that ending first."""
    return voyage.save.ending == voyage.ruleset.endings[0]


def share_sailed(voyage: StoredVoyage) -> float:
    """How much of its way the voyage has come, from 0 to 1."""
    status = voyage.save.status
    return min(max(status.done / status.needed, 0), 1) if status.needed > 0 else 0


def _short_of_arrival(voyage: StoredVoyage, journey: Journey) -> Position:
    """As far along its lane as the voyage had come, until the GM says otherwise."""
    share, leg = share_sailed(voyage), journey.here
    if share == 0:
        return journey.moored if voyage.save.ending == "abandoned" else Position(place=leg.start, adrift=True)
    if share == 1 or leg.start == leg.end:
        return Position(place=leg.end, adrift=True)
    return Position(place=leg.start, towards=leg.end, share=share)

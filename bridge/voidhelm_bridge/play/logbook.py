"""Enters what a game does into its voyage's log, and onto the sheets and records that it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from voidhelm_rules.engine.game import Game
from voidhelm_rules.events import Changed, Ended, Kept

from ..protocol.inbound import Request
from ..protocol.shown import Line
from ..state.ships import Ships
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages
from ..state.world import ChartedRoute
from ..store.documents import Documents
from . import clock, hand_edits, last_card, sheetless_tracks
from .attachments import require_sheets
from .journeys import Journeys
from .writes import SheetWrites


@dataclass
class Logbook:
    voyages: WorldVoyages
    ships: Ships
    routes: Documents
    writes: SheetWrites
    journeys: Journeys

    @classmethod
    def of(cls, world: WorldTransaction) -> Self:
        writes = SheetWrites(world.ledgers, world.chores, world.voyages)
        return cls(world.voyages, world.ships, world.documents, writes, Journeys.of(world))

    @contextmanager
    def playing(self, voyage: StoredVoyage, request: Request) -> Iterator[Game]:
        """The voyage's game, caught up with the sheets. Whatever is done with it goes into the log."""
        require_sheets(voyage, request)
        game = self.voyages.game(voyage)
        self.catch_up(voyage, request, game)
        yield game
        self.enter(voyage, game)

    def catch_up(self, voyage: StoredVoyage, request: Request, game: Game) -> None:
        """Take in hand edits. What becomes of a ship after its voyage has ended is no part of that voyage."""
        if voyage.save.ending:
            return
        hand_edits.follow_sheets(self.writes.ledgers, voyage, request.sheets, game)
        game.follow_sheet(
            {str(track): level for track, level in sheetless_tracks.levels(self.ships, voyage).items()}
        )
        if game.events:
            self.enter(voyage, game)

    def enter(self, voyage: StoredVoyage, game: Game, card: int | None = None) -> list[Line]:
        """Move the game's new events into the log, on `card` if one is given."""
        lines = voyage.append(game.events, card)
        voyage.rows.put_checkpoints(voyage.key, game.checkpoints)
        game.events, game.checkpoints = [], []
        game.story.keep()
        self.writes.owe(voyage, lines)
        last_card.follow_log(voyage, lines)
        changes = [line.event for line in lines if isinstance(line.event, Changed)]
        if voyage.save.ending and not any(isinstance(line.event, Ended) for line in lines):
            sheetless_tracks.shift(self.ships, voyage, changes)
            self.journeys.amend(voyage)
        else:
            sheetless_tracks.store(self.ships, voyage, {change.track for change in changes})
        for line in lines:
            if isinstance(line.event, Kept):
                self.keep(voyage, line)
            elif isinstance(line.event, Ended):
                voyage.state.unapproved = voyage.state.on_hold = False
                clock.offer(voyage, voyage.state.earlier_seconds + line.event.seconds)
                self.journeys.end(voyage)
        self.voyages.touch(voyage)
        return lines

    def keep(self, voyage: StoredVoyage, line: Line) -> None:
        """Put a `Kept` line in its book, or take it out again if the line has been struck or undone."""
        record = line.event
        assert isinstance(record, Kept)
        if record.book == "routes" and voyage.state.secrecy:
            # The chart and the route book are the players', and a rival shares nothing with them.
            return
        journey, call = voyage.setup.journey, voyage.setup.port_call
        if record.book == "routes" and (leg := journey.here if journey else call and call.lane):
            self.journeys.chart_lane(voyage, leg, line, dict(record.values))
            return
        if record.book == "routes":
            key = f"{voyage.id}-{line.number}"
            if line.struck:
                self.routes.remove(ChartedRoute, key)
            else:
                self.routes.put(
                    ChartedRoute(ruleset=voyage.ruleset.key, name=record.name, values=record.values), key
                )
            return
        taken_back = line.struck or line.undone
        if taken_back and not self.ships.find(voyage.setup.subject):
            return
        ship = self.ships[voyage.setup.subject]
        ship.keep(record, taken_back)
        self.ships.put(ship)

"""A world's voyages: finding one, opening it, starting one, and noting which have changed."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.story import Story
from voidhelm_rules.errors import Refusal

from ..config.phrases import explanation, log
from ..protocol.inbound import Now
from ..store.voyages import Summary, Voyages
from .memory import Loans
from .opening import CannotOpen
from .ships import Ship
from .voyage import StoredVoyage
from .voyage_records import Secrecy, Setup, State

OFFERS_RECALLED = 3


class WorldVoyages:
    """`changed` are those to store and to show afresh, and `given_up` those abandoned unopened.

    `now` is the world's clock, if this transaction serves a request that gave it.
    """

    def __init__(
        self, rows: Voyages, loans: Loans[StoredVoyage], world: str, story: Callable[[StoredVoyage], Story]
    ) -> None:
        self._story = story
        self._rows = rows
        self._loans = loans
        self._world = world
        self.now: Now | None = None
        self.changed: dict[str, StoredVoyage] = {}
        self.given_up: list[str] = []

    def __getitem__(self, voyage: str) -> StoredVoyage:
        """Raises `Refusal` if there is no such voyage, and `CannotOpen` if this server cannot play it."""
        return self._loans.take(voyage, lambda: StoredVoyage.load(self._rows, self._summary(voyage)))

    def game(self, voyage: StoredVoyage) -> Game:
        """Its game, with the world's decks. `Logbook.enter` keeps what that has used of them."""
        return voyage.game(self._story(voyage))

    def _summary(self, voyage: str) -> Summary:
        summary = self._rows.summary(voyage)
        if summary is None or summary.world != self._world:
            raise Refusal("no_such_voyage")
        return summary

    def is_secret(self, voyage: str) -> bool:
        """This does not open it. One that does not exist is no secret."""
        return self._rows.is_secret(voyage)

    def secret_voyages_to(self, voyage: StoredVoyage) -> Iterator[StoredVoyage]:
        """It, and then its ship's voyages before it, going back for as long as they are secret."""
        found: StoredVoyage | None = voyage
        while found and found.is_secret:
            yield found
            number = found.summary.number
            before = self._rows.numbered(self._world, found.setup.subject, range(number - 1, number))
            found = next(self.readable(each.id for each in before), None)

    def awaited(self) -> Iterator[StoredVoyage]:
        secret = (each.id for each in self._rows.open_in(self._world) if each.secret)
        return (voyage for voyage in self.readable(secret) if voyage.is_awaited)

    def is_damaged(self, voyage: str) -> bool:
        """Such a voyage will never end, so it must not keep its ship from sailing again."""
        try:
            self[voyage]
        except CannotOpen as refusal:
            return refusal.damaged
        return False

    def readable(self, voyages: Iterable[str]) -> Iterator[StoredVoyage]:
        """Those of these that exist and can be opened."""
        for voyage in voyages:
            with suppress(Refusal):
                yield self[voyage]

    def start(self, voyage: str, setup: Setup, game: Game, secrecy: Secrecy | None = None) -> StoredVoyage:
        game.most_events = StoredVoyage.SLICE
        plan, heading = game.plan, game.plan.heading(game.say)
        key = self._rows.add(
            voyage, self._world, setup.subject, plan.ship.name, heading, setup.model_dump_json()
        )
        state = State(save=game.save, began=self.now, secrecy=secrecy)
        if secrecy:
            self._rows.put_secret(key, True)
        started = StoredVoyage(self._rows, key, voyage, setup, state, game.builder)
        game.story = self._story(started)
        return self._loans.take(voyage, lambda: started)

    def touch(self, voyage: StoredVoyage) -> None:
        """Have the voyage stored, and its windows and changed cards brought up to date."""
        self.changed[voyage.id] = voyage

    def give_up(self, summary: Summary) -> None:
        """Abandon a voyage that cannot be opened. What is stored of it stays as it is."""
        if summary.ending:
            raise Refusal("voyage_over")
        self._rows.put_standing(summary.key, "abandoned", still_open=False)
        self.given_up.append(summary.id)

    def latest_of(self, ship: str) -> Summary | None:
        return self._rows.latest_of(self._world, ship)

    def last_of(self, ship: str) -> StoredVoyage | None:
        """The ship's latest voyage or port call, if it can be opened."""
        latest = self.latest_of(ship)
        return next(self.readable([latest.id] if latest else []), None)

    def sailed_before(self, last: StoredVoyage | None) -> StoredVoyage | None:
        """`last` itself, or if that is a port call, the voyage that brought the ship there."""
        if last and (call := last.setup.port_call):
            return next(self.readable([call.after]), None)
        return last

    def count_before(self, ship: str, key: int) -> int:
        """How many voyages the ship had led when the one with this key began."""
        return self._rows.count_before(self._world, ship, key)

    def numbered(self, ship: str, numbers: range) -> list[Summary]:
        return self._rows.numbered(self._world, ship, numbers)

    def under_way(self, ship: str) -> StoredVoyage | None:
        """The ship's voyage, if it is on one that can be opened."""
        last = self.latest_of(ship)
        with suppress(CannotOpen):
            return self[last.id] if last and not last.ending else None
        return None

    def escorted_by(self, ship: Ship) -> StoredVoyage | None:
        """The voyage under way in which this ship is an escort."""
        voyage = self.under_way(ship.follows) if ship.follows else None
        return voyage if voyage and any(each.id == ship.id for each in voyage.setup.escorts) else None

    def listed(self, recent: int, with_secret: bool = False) -> list[Summary]:
        """Those with something left to settle, then the most `recent` others. The newest come first."""
        unsettled = (each for each in self._rows.open_in(self._world) if with_secret or not each.secret)
        secret = self._rows.recent_in(self._world, recent, secret=True) if with_secret else []
        others = self._rows.recent_in(self._world, recent) + secret
        return list(dict.fromkeys((*sorted(unsettled, reverse=True), *sorted(others, reverse=True))))

    def unsettled(self) -> Iterator[StoredVoyage]:
        """Those that are open, and any of the latest few whose offer to move the clock still stands.

        One that cannot be opened holds up no other.
        """
        still_open = self._rows.open_in(self._world)
        for summary in dict.fromkeys(
            (*reversed(self._rows.recent_in(self._world, OFFERS_RECALLED)), *still_open)
        ):
            try:
                voyage = self[summary.id]
            except Refusal as refusal:
                if summary in still_open:
                    log.error("Voyage %s cannot be opened. %s", summary.id, explanation(refusal))
                continue
            if summary in still_open or voyage.state.clock == "offered":
                yield voyage

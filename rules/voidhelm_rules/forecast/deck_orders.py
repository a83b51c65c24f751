"""Standing orders for plans that have decks: every event is approved, and each is as likely as another."""

from collections.abc import Callable, Sequence
from math import floor
from typing import Any

from ..deck_events import play_event
from ..decks import Deck, DeckEvent, due_before, takes_events
from ..plan import Plan
from ..prompts import Answer
from ..ruleset import AnyRuleset
from .standing_orders import StandingOrders

Beat = Callable[[Any, Any], str]


def with_queue(plan: Plan, queue: Sequence[DeckEvent]) -> Plan:
    """To a forecast, a queued event is a deck of one that is sure to play on the way."""
    decks = (Deck(name="queued", kind="region", where="anywhere", events=(event,)) for event in queue)
    return plan.with_decks((*decks, *plan.own_decks))


class DeckOrders(StandingOrders):
    __slots__ = ("_ruleset", "_told", "_untried", "_voyage")

    def __init__(self, random: Callable[[], float], ruleset: AnyRuleset) -> None:
        super().__init__(random)
        self._ruleset = ruleset
        self._voyage: Any = None
        self._untried: list[Deck] = []
        self._told = False

    def beats(self) -> dict[str, Beat]:
        """The ruleset's, each with the events that may come before it."""

        def with_interlude(key: str, beat: Beat) -> Beat:
            def both(voyage: Any, table: Any) -> str:
                self._before(key, voyage)
                return beat(voyage, table)

            return both

        return {key: with_interlude(key, beat) for key, beat in self._ruleset.beats.items()}

    def _before(self, beat: str, voyage: Any) -> None:
        if voyage is not self._voyage:
            self._voyage = voyage
            self._untried = [deck for deck in voyage.plan.own_decks if deck.kind != "row"]
        interludes = self._ruleset.interludes
        if self._untried and takes_events(interludes, beat):
            due = due_before(interludes, beat, self._untried)
            played = {deck.kind for deck in due}
            self._untried = [deck for deck in self._untried if deck.kind not in played]
            for deck in due:
                if self.random() * 100 < deck.chance:
                    self._play_one(deck.events)

    def encounter(self, key: str) -> None:
        ruleset, plan = self._ruleset, self._voyage.plan
        self._told = False
        if decks := [deck for deck in plan.own_decks if deck.is_for_row(key)]:
            keeps_stock = all(deck.stock for deck in decks)
            stock = ruleset.tellings(ruleset.speaking(plan.tables), key, plan.tables) if keeps_stock else ()
            self._told = self._play_one([event for deck in decks for event in deck.events], len(stock))

    def told(self) -> Answer | None:
        return Answer(option="") if self._told else None

    def _play_one(self, events: Sequence[DeckEvent], blanks: int = 0) -> bool:
        """False if one of the `blanks` came up, which are stock tellings."""
        drawn = floor(self.random() * (len(events) + blanks))
        if drawn < len(events):
            play_event(self._ruleset, self._voyage, self, events[drawn])
        return drawn < len(events)

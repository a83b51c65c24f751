"""The decks that a world's GM has written. Each belongs to a ruleset, whose skills and tracks it names."""

from collections.abc import Callable

from voidhelm_rules.decks import MOST_DECKS, MOST_EVENTS, Deck, DeckEvent
from voidhelm_rules.errors import Refusal

from ..store.documents import Document, Documents
from .story import Queued


class StoredDeck(Document):
    """Kept under its ruleset's key and its id."""

    kind = "deck"

    ruleset: str
    deck: Deck


def decks_of(documents: Documents, ruleset: str) -> list[Deck]:
    """In order of name. Each has an id, and so has each of its events."""
    decks = [stored.deck for stored in documents.every(StoredDeck).values() if stored.ruleset == ruleset]
    return sorted(decks, key=lambda deck: deck.name.casefold())


def queue_of(documents: Documents, ship: str) -> list[DeckEvent]:
    return (documents.get(Queued, ship) or Queued()).events


class WorldDecks:
    """One ruleset's, to edit."""

    def __init__(self, documents: Documents, ruleset: str, new_id: Callable[[], str]) -> None:
        self._documents, self._ruleset, self._new_id = documents, ruleset, new_id
        self.by_id = {deck.id: deck for deck in decks_of(documents, ruleset)}

    def put(self, deck: Deck) -> Deck:
        """As it is stored, with an id for whatever had none. Raises `Refusal`."""
        if len(deck.events) > MOST_EVENTS:
            raise Refusal("too_many_events", name=deck.name, most=MOST_EVENTS)
        if deck.id not in self.by_id and len(self.by_id) >= MOST_DECKS:
            raise Refusal("too_many_decks", most=MOST_DECKS)
        events = tuple(event.model_copy(update={"id": event.id or self._new_id()}) for event in deck.events)
        deck = deck.model_copy(update={"id": deck.id or self._new_id(), "events": events})
        self._documents.put(StoredDeck(ruleset=self._ruleset, deck=deck), f"{self._ruleset} {deck.id}")
        earlier, self.by_id[deck.id] = self.by_id.get(deck.id), deck
        self._update_queues(earlier)
        return deck

    def remove(self, deck_id: str) -> None:
        if earlier := self.by_id.pop(deck_id, None):
            self._documents.remove(StoredDeck, f"{self._ruleset} {deck_id}")
            self._update_queues(earlier)

    def _update_queues(self, earlier: Deck | None) -> None:
        """A queue holds copies, which follow the events of a deck that has changed, or go with them."""
        touched = {event.id for event in earlier.events} if earlier else set()
        for ship, queued in self._documents.every(Queued).items():
            held = (self.holding(each.id) if each.id in touched else (None, each) for each in queued.events)
            if (events := [pair[1] for pair in held if pair]) != queued.events:
                self._documents.put(Queued(events=events), ship)

    def holding(self, event_id: str) -> tuple[Deck, DeckEvent] | None:
        every = ((deck, event) for deck in self.by_id.values() for event in deck.events)
        return next((pair for pair in every if pair[1].id == event_id), None)

    def put_event(self, deck: Deck, event: DeckEvent) -> None:
        """It takes its old place in `deck`, or else goes last and leaves any other. Raises `Refusal`."""
        event = event.model_copy(update={"id": event.id or self._new_id()})
        former = self.holding(event.id)
        events = {each.id: each for each in deck.events} | {event.id: event}
        self.put(deck.model_copy(update={"events": tuple(events.values())}))
        if former and former[0].id != deck.id:
            self._take_out(*former)

    def remove_event(self, event_id: str) -> None:
        if held := self.holding(event_id):
            self._take_out(*held)

    def _take_out(self, deck: Deck, event: DeckEvent) -> None:
        others = tuple(each for each in deck.events if each.id != event.id)
        self.put(deck.model_copy(update={"events": others}))

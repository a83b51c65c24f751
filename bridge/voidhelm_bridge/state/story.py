"""What a world has heard, and what its GM has queued for each ship."""

from collections.abc import Callable, Sequence
from functools import cached_property

from voidhelm_rules.decks import Deck, DeckEvent
from voidhelm_rules.engine.story import Story

from ..store.documents import Document, Documents
from .memory import Loans


class Heard(Document):
    """By deck, the lines that have been told since it was last spent.

    It is kept under a ruleset's key, and that ruleset's secret voyages have one of their own.
    """

    kind = "heard"

    lines: dict[str, list[str]] = {}


class Queued(Document):
    """Kept under a ship's id. A voyage plays the first at its next chance, and takes it off."""

    kind = "queued"

    events: list[DeckEvent] = []


class WorldStory(Story):
    """One game's. Most clicks need none of it, so each part is read when it is first asked for."""

    def __init__(
        self,
        documents: Documents,
        loans: Loans[Heard],
        hearers: str,
        ship: str,
        decks: Callable[[], Sequence[Deck]],
    ) -> None:
        self._documents, self._hearers, self._ship, self._decks = documents, hearers, ship, decks
        self._loans = loans
        self._stored_heard: dict[str, list[str]] | None = None
        self._stored_queue: Sequence[DeckEvent] | None = None

    @cached_property
    def decks(self) -> Sequence[Deck]:  # type: ignore[override]
        return self._decks()

    @cached_property
    def heard(self) -> dict[str, list[str]]:  # type: ignore[override]
        self._stored_heard = self._record().lines
        return self._stored_heard

    @cached_property
    def queue(self) -> Sequence[DeckEvent]:  # type: ignore[override]
        self._stored_queue = (self._documents.get(Queued, self._ship) or Queued()).events
        return self._stored_queue

    def _record(self) -> Heard:
        return self._loans.take(self._hearers, lambda: self._documents.get(Heard, self._hearers) or Heard())

    def keep(self) -> None:
        if self._stored_heard is not None and self.heard is not self._stored_heard:
            record = self._record()
            record.lines = self._stored_heard = self.heard
            self._documents.put(record, self._hearers)
        if self._stored_queue is not None and self.queue is not self._stored_queue:
            self._documents.put(Queued(events=list(self.queue)), self._ship)
            self._stored_queue = self.queue

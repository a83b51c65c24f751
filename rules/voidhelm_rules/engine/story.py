"""What a game is given of its world: the decks, what has been heard, and what the GM has queued."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..decks import Deck, DeckEvent
from ..ruleset import AnyRuleset
from .save import Save


class Story:
    """A game replaces `heard` and `queue` as it uses them, and whoever logs it then calls `keep`.

    `decks` are those that could play on this voyage. `heard` has, by deck, the keys of the lines that have
    been told since it was last spent. The first of the `queue` plays next.
    """

    def __init__(
        self,
        decks: Sequence[Deck] = (),
        heard: dict[str, list[str]] | None = None,
        queue: Sequence[DeckEvent] = (),
    ) -> None:
        self.decks = decks
        self.heard = heard or {}
        self.queue = queue

    def keep(self) -> None:
        """Store what the game has used, if this story has anywhere to store it."""


class SavedStory(Story):
    """That of a voyage with no world, as at the terminal. Its own save keeps what it has used."""

    def __init__(self, decks: Sequence[Deck], save: Save) -> None:
        self.decks, self._save = decks, save

    @property
    def heard(self) -> dict[str, list[str]]:
        return self._save.heard

    @heard.setter
    def heard(self, heard: dict[str, list[str]]) -> None:
        self._save.heard = heard

    @property
    def queue(self) -> Sequence[DeckEvent]:
        return self._save.queue

    @queue.setter
    def queue(self, queue: Sequence[DeckEvent]) -> None:
        self._save.queue = list(queue)


class Stage(NamedTuple):
    """All that a live table needs in order to play decks."""

    ruleset: AnyRuleset
    voyage: Any
    story: Story

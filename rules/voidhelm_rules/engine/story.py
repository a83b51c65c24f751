"""What a game is given of its world: the decks, what has been heard, and what the GM has queued."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..decks import Deck, DeckEvent
from ..ruleset import AnyRuleset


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


class Stage(NamedTuple):
    """All that a live table needs in order to play decks."""

    ruleset: AnyRuleset
    voyage: Any
    story: Story

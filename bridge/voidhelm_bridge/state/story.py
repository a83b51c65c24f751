"""What a world has heard, and what its GM has queued for each ship."""

from voidhelm_rules.decks import DeckEvent

from ..store.documents import Document


class Heard(Document):
    """Kept under a ruleset's key. By deck, the lines that have been told since it was last spent."""

    kind = "heard"

    lines: dict[str, list[str]] = {}


class Queued(Document):
    """Kept under a ship's id. A voyage plays the first at its next chance, and takes it off."""

    kind = "queued"

    events: list[DeckEvent] = []

"""When a voyage left and when it ended, by the world's clock."""

from ..state.voyage import StoredVoyage
from .clock import stretch


def departure(voyage: StoredVoyage) -> float | None:
    """A later leg leaves when the one before it ended, even if the clock has yet to be moved for that."""
    return _after(voyage, voyage.state.earlier_seconds)


def arrival(voyage: StoredVoyage) -> float | None:
    """When it ended, well or badly."""
    return _after(voyage, voyage.state.seconds) if voyage.save.ending else None


def _after(voyage: StoredVoyage, seconds: int) -> float | None:
    if (began := voyage.state.began) is None:
        return None
    return began.time + round(seconds * stretch(voyage.ruleset.time_unit, began.calendar))

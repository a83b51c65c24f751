"""When a voyage left and when it ended, by the world's clock."""

from ..config.phrases import SAY
from ..config.rulesets import rulesets
from ..protocol.record import ShownDate
from ..state.epoch import Epoch
from ..state.voyage import StoredVoyage
from .clock import stretch


def departure(voyage: StoredVoyage) -> float | None:
    """A later leg leaves when the one before it ended, even if the clock has yet to be moved for that."""
    return _after(voyage, voyage.state.earlier_seconds)


def arrival(voyage: StoredVoyage) -> float | None:
    """When it ended, well or badly."""
    return _after(voyage, voyage.state.seconds) if voyage.save.ending else None


def departed(voyage: StoredVoyage) -> ShownDate | None:
    time = departure(voyage)
    return None if time is None else _shown(voyage, "departed", time)


def reached(voyage: StoredVoyage) -> ShownDate | None:
    """The date of its ending, or today's. It is for the GM, since the crew may have lost it."""
    reckoning, time = voyage.save.status.reckoning, arrival(voyage)
    if reckoning and not voyage.save.ending:
        time = _after(voyage, voyage.state.earlier_seconds + reckoning.seconds)
    if time is None:
        return None
    check = reckoning.check if reckoning else None
    date = _shown(voyage, "ended" if voyage.save.ending else "today", time, check)
    date.lost = bool(reckoning and reckoning.lost)
    return date


def shown_dates(voyage: StoredVoyage) -> list[ShownDate]:
    return [date for date in (departed(voyage), reached(voyage)) if date]


def follow_epoch(voyage: StoredVoyage, epoch: Epoch | None) -> None:
    """Date a voyage from the world's Imperial date, on the cards and in the log that it already has too."""
    state = voyage.state
    if state.began and state.epoch != epoch and rulesets()[voyage.plan.ruleset].imperial_dates:
        state.epoch = epoch
        voyage.stale_cards |= {0, state.card}
        if state.in_journal:
            voyage.unsaved |= {line.number: line for line in map(voyage.line, {0, state.lines - 1}) if line}


def _shown(voyage: StoredVoyage, label: str, time: float, check: int | None = None) -> ShownDate:
    imperial = voyage.state.epoch.date_at(time, check) if voyage.state.epoch else ""
    return ShownDate(label=SAY(f"date.{label}"), time=time, imperial=imperial)


def _after(voyage: StoredVoyage, seconds: int) -> float | None:
    if (began := voyage.state.began) is None:
        return None
    return began.time + round(seconds * stretch(voyage.ruleset.time_unit, began.calendar))

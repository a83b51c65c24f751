"""When a voyage left and when it ended, by the world's clock."""

from ..config.phrases import SAY
from ..config.rulesets import rulesets
from ..protocol.record import ShownDate
from ..state.epoch import Epoch
from ..state.ships import Ship
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages
from .clock import stretch
from .escorts import brought_in, ships_in


def begin(world: WorldTransaction, voyage: StoredVoyage, last: StoredVoyage | None) -> None:
    """Date a departure later than the clock, where the clock has yet to catch up with one of its ships.

    `last` is the lead ship's voyage before this one. Call this before the voyage gathers its company.
    """
    if not (began := voyage.state.began):
        return
    voyages, setup = world.voyages, voyage.setup
    ships = [world.ships[key] for key in ships_in(voyage)]
    if voyage.is_secret:
        # The world's clock does not wait for a secret ship, so it leaves when all in its company are free.
        earlier = [last, *(voyages.last_of(escort.id) for escort in setup.escorts)]
        earlier += (brought_in(voyages, ship) for ship in ships)
        times = [arrival(each) for each in earlier if each and each.is_secret]
        sails_on = last and last.is_secret and setup.journey and setup.journey.leg
        times += [] if sails_on else [began.time]
    else:
        times = [began.time, _lead_made_port(voyages, ships[0]) if setup.port_call else None]
    time = max((each for each in times if each is not None), default=began.time)
    voyage.state.began = began.model_copy(update={"time": time})


def _lead_made_port(voyages: WorldVoyages, escort: Ship) -> float | None:
    """When an escort's company came in, if the clock is still to be moved for that."""
    sailed, latest = brought_in(voyages, escort), voyages.last_of(escort.follows)
    if not (sailed and latest) or sailed.is_secret:
        return None
    is_owed = latest.state.clock == "offered" if latest.save.ending else latest.state.earlier_seconds
    return arrival(sailed) if is_owed else None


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

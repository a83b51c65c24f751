"""The offer to move the world's clock by the time that a voyage took, in the world's own calendar."""

from voidhelm_rules.errors import Refusal
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..protocol.inbound import Ack, Calendar, MoveClock
from ..protocol.outbound import AdvanceClock
from ..state.chores import Chores, document_id
from ..state.voyage import StoredVoyage

# A ruleset gives its time in seconds, as if these were the lengths of a day and an hour.
DAY, HOUR, MINUTE = 86_400, 3600, 60


def _moves(voyage: StoredVoyage) -> dict[str, int]:
    state = voyage.state
    if state.clock_moves is None:
        # A voyage from 0.1.0 moved the clock once at most, and by all of its time.
        state.clock_moves = {document_id(voyage.id, "clock"): state.seconds} if state.clock == "moved" else {}
    return state.clock_moves


def _due(voyage: StoredVoyage) -> int:
    return voyage.state.seconds - sum(_moves(voyage).values())


def offer(voyage: StoredVoyage, seconds: int) -> None:
    """The voyage has ended. If it had ended before, and the clock moved then, the difference is offered."""
    withdraw(voyage)
    voyage.state.seconds = seconds
    # A secret voyage takes its time while the world goes on, and costs the table none.
    if abs(_due(voyage)) >= MINUTE and not voyage.state.secrecy:
        voyage.state.clock = "offered"


def withdraw(voyage: StoredVoyage) -> None:
    _moves(voyage)
    voyage.state.clock, voyage.state.clock_failure = "waiting", None


def hand_over(leg: StoredVoyage, following: StoredVoyage) -> None:
    """An offer that still stands when a journey goes on becomes part of the next leg's."""
    if leg.state.clock == "offered":
        following.state.earlier_seconds, leg.state.clock = _due(leg), "declined"


def answer_offer(voyage: StoredVoyage, chores: Chores, order: MoveClock) -> None:
    state, moves, due = voyage.state, _moves(voyage), _due(voyage)
    if state.clock != "offered":
        raise Refusal("nothing_to_settle")
    state.clock, state.clock_failure = "declined" if order.now is None else "moved", None
    if order.now is not None:
        # The module remembers these ids, so a replay after a restored backup does not repeat the first move.
        chore = document_id(voyage.id, "clock", state.revision) if moves else document_id(voyage.id, "clock")
        moves[chore] = due
        seconds = round(due * stretch(voyage.ruleset.time_unit, order.calendar))
        chores.post(chore, state.revision, voyage.id, AdvanceClock(start=order.now, seconds=seconds))


def stretch(unit: str, calendar: Calendar) -> float:
    """How much longer the world's day or hour is than the ruleset's."""
    hour = calendar.minutes_per_hour * calendar.seconds_per_minute
    return {"days": calendar.hours_per_day * hour / DAY, "hours": hour / HOUR}.get(unit, 1)


def offer_again(voyage: StoredVoyage, failed: Ack) -> None:
    _moves(voyage).pop(failed.id, None)
    if voyage.save.ending:
        offer(voyage, voyage.state.seconds)
        cause = "overtaken" if failed.outcome == "moved" else "refused"
        voyage.state.clock_failure = SAY(f"clock.{cause}", reason=failed.reason)


def offer_text(voyage: StoredVoyage) -> Text | None:
    state, unit = voyage.state, voyage.ruleset.time_unit
    if state.clock != "offered":
        return None
    time, due = span(state.seconds, unit), _due(voyage)
    if due != state.seconds:
        moved = span(state.seconds - due, unit)
        text = SAY(
            "clock.further" if due > 0 else "clock.back", moved=moved, time=time, due=span(abs(due), unit)
        )
    elif state.earlier_seconds:
        text = SAY("clock.journey", time=time)
    elif voyage.setup.port_call:
        text = voyage.builder.say("clock.port_call", time=time)
    else:
        text = SAY("clock.offer", time=time)
    return SAY("clock.again", failure=state.clock_failure, offer=text) if state.clock_failure else text


def span(seconds: int, unit: str) -> Text:
    """A ruleset's hours are never turned into days, which may be of another length in the world."""
    if unit != "hours" and seconds >= DAY:
        days, hours = divmod(round(seconds / HOUR), DAY // HOUR)
        return SAY("clock.both", days=days, hours=hours) if hours else SAY.name("days", days)
    hours, minutes = divmod(round(seconds / MINUTE), HOUR // MINUTE)
    if hours and minutes:
        return SAY("clock.hours_and_minutes", hours=hours, minutes=minutes)
    return SAY.name("hours", hours) if hours else SAY.name("minutes", minutes)

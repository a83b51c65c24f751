"""Keeps a voyage's ending in step with its log: the facts, the figures and the fingerprint."""

from collections.abc import Iterable

from voidhelm_rules.engine.ending import restate
from voidhelm_rules.engine.fingerprint import digested, fingerprint
from voidhelm_rules.events import Changed, Ended
from voidhelm_rules.table import moved
from voidhelm_rules.tracks import TrackKey

from ..protocol.shown import Line
from ..state.voyage import StoredVoyage

LINES_DIGESTED_TOGETHER = 50
"""Only an ending needs the hash. It is kept nearly up to date, so that a long log is never read for it."""


def follow_log(voyage: StoredVoyage, lines: list[Line]) -> None:
    """Take account of lines that have just been added."""
    if not lines:
        return
    state = voyage.state
    state.undigested += len(lines)
    if state.undigested >= LINES_DIGESTED_TOGETHER:
        _digest(voyage)
    if voyage.save.ending:
        just_ended = any(isinstance(line.event, Ended) for line in lines)
        _restate(voyage, {} if just_ended else _levels_before(lines))


def correct(voyage: StoredVoyage, line: Line, error: int) -> None:
    """Add a line for a change that moved its sheet `error` further than the voyage had counted.

    A voyage that waits for a click will read the sheet then, and so needs no correction.
    """
    save, builder = voyage.save, voyage.builder
    if not error or save.prompt or not isinstance(line.event, Changed):
        return
    track, cause = line.event.track, builder.say("cause.not_taken")
    # A reading of the sheet since then has allowed for how the write would land, but not for its failing.
    later = (each.event for each in voyage.lines_among(range(line.number, voyage.state.lines)))
    read = (e for e in later if isinstance(e, Changed) and e.by_hand and e.cause != cause)
    if not line.unwritten and any(change.track == track for change in read):
        return
    before = save.tracks[track]
    save.tracks[track] = after = moved(before, error, save.tracks.get(track.maximum))
    if after != before:
        change = builder.changed(track, before, after, cause)
        change.beat, change.by_hand = save.at.number, True
        follow_log(voyage, voyage.append([change], line.card))


def _digest(voyage: StoredVoyage) -> None:
    """Bring the running hash up to the end of the log."""
    state = voyage.state
    # A voyage that began under 0.1.0 has no running hash of its earlier lines.
    first = state.lines - state.undigested if state.digest else 0
    lines = voyage.lines_among(range(first, state.lines))
    state.digest, state.undigested = digested(state.digest, (line.event for line in lines)), 0


def _levels_before(lines: Iterable[Line]) -> dict[TrackKey, int]:
    levels: dict[TrackKey, int] = {}
    for line in lines:
        if isinstance(line.event, Changed):
            levels.setdefault(line.event.track, line.event.before)
    return levels


def _restate(voyage: StoredVoyage, before: dict[TrackKey, int]) -> None:
    state = voyage.state
    lines = (line for card in range(state.card, -1, -1) for line in voyage.lines_of(card))
    line = next((line for line in lines if isinstance(line.event, Ended)), None)
    # A voyage that was abandoned when it could not be opened has no ending in its log.
    if line is None or line.struck or not isinstance(ending := line.event, Ended):
        return
    if not ending.fingerprint:
        # An ending from 0.1.0 has taken no account of any change since.
        before |= _levels_before(voyage.lines_among(range(line.number, state.lines)))
    if before:
        restate(ending, voyage.ruleset, voyage.builder, voyage.save, before)
    _digest(voyage)
    ending.fingerprint = fingerprint(state.digest, ending)
    voyage.amend(line)

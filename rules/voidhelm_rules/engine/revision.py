"""Makes a change to a track count for the question that was waiting when it was made.

The beat has read its tracks already, and the readings are on its tape. Each stale one is brought up
to date, unless something that people have seen depends on it. A rehearsal finds that out, so no rule
needs to know.
"""

from collections.abc import Callable

from ..tracks import TrackKey
from .gm_modifiers import LASTING, lasting_total
from .rehearsal import Entries, Rehearsal
from .save import Save
from .tracks_table import UNDONE_MARKS
from .waiting_table import STOCK

Rehearse = Callable[[Entries], Rehearsal]
LEVEL = "level."
Reading = int | list[str]


def revise(save: Save, rehearse: Rehearse) -> bool:
    """Update the tape of a waiting beat. True if its question no longer arises, and has been dropped."""
    assert save.prompt
    played, save.revised_modifiers = rehearse(save.tape), None
    if played.question != save.prompt.key:
        return False
    tape, cut = save.tape, None
    stale = _stale_readings(save, played)
    for place, level in stale.items():
        trial = rehearse(updated := _with(tape, place, level))
        if trial.question == played.question:
            tape = updated if trial.story == played.story else tape
        elif cut is None and not save.prompt.held and _only_read_since(tape, place, played):
            cut = place
    if cut is not None:
        save.tape, save.prompt = _with(tape, cut, stale[cut])[: cut + 1], None
        return True
    save.tape = tape
    _revise_test(save, rehearse, played, stale)
    return False


def _stale_readings(save: Save, played: Rehearsal) -> dict[int, Reading]:
    """What each would be now, the latest first. One from before the beat moved its track is history."""
    stale, moved = {}, set()
    for place, (key, reading) in reversed(list(enumerate(save.tape))):
        if key.startswith("change."):
            moved.add(key.removeprefix("change."))
        elif _is_reading(key) and place not in played.stocktaking:
            track = TrackKey(key.removeprefix(LEVEL))
            level = _as_it_is_now(save, key, track)
            if level != reading and track not in moved:
                stale[place] = level
    return stale


def _revise_test(save: Save, rehearse: Rehearse, played: Rehearsal, stale: dict[int, Reading]) -> None:
    """The dice of a test with a re-roll on offer stand, but the re-roll counts the tracks as they are."""
    if (test := played.test_in_hand) is None:
        return
    tape, (before, _) = save.tape, played.tests[test]
    for place, level in stale.items():
        trial = rehearse(updated := _with(tape, place, level))
        if test in trial.tests and trial.story[: trial.tests[test][0]] == played.story[:before]:
            tape, save.revised_modifiers = updated, list(trial.tests[test][1])


def _as_it_is_now(save: Save, key: str, track: TrackKey) -> Reading:
    if key == UNDONE_MARKS:
        return list(save.undone_marks)
    return lasting_total(save) if key == LASTING else save.tracks[track]


def _is_reading(key: str) -> bool:
    return key in (LASTING, UNDONE_MARKS) or key.startswith(LEVEL)


def _only_read_since(tape: Entries, place: int, played: Rehearsal) -> bool:
    return place >= played.last_kept and all(_is_reading(key) or key == STOCK for key, _ in tape[place:])


def _with(tape: Entries, place: int, level: Reading) -> Entries:
    return [*tape[:place], (tape[place][0], level), *tape[place + 1 :]]

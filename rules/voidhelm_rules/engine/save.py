"""A voyage as it is stored between clicks."""

from typing import Any

from ..prompts import Controls, Prompt
from ..ruleset import Status
from ..text import Record
from ..tracks import TrackKey

SAVE_VERSION = 1


class Checkpoint(Record):
    """The start of a beat. Numbers only ever rise, even across a rewind."""

    number: int
    beat: str
    state: dict[str, Any]


class Save(Record):
    """The beat in hand, and on its `tape` every die, answer and track reading that it has used.

    Tracks stand outside the beat, so a hand edit or an undo needs no replay. `paid` is what a beat
    had already moved before it had to start again; its second run is let off that much.
    """

    version: int = SAVE_VERSION
    seed: str
    draws: int = 0
    at: Checkpoint
    tape: list[tuple[str, Any]] = []
    tracks: dict[TrackKey, int]
    paid: dict[TrackKey, int] = {}
    chapter: str = ""
    controls: Controls = Controls()
    prompts: int = 0
    prompt: Prompt | None = None
    status: Status = Status()
    ending: str | None = None

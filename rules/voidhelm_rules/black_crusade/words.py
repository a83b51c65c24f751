"""The ruleset's phrases, among them the stock events of each encounter row."""

from ..text import packaged
from ..voidship import PHRASES
from ..voidship.stages import STAGE_PHRASES

_OWN = packaged(__package__, "phrases.toml") | packaged(__package__, "tellings.toml")

PHRASEBOOK = PHRASES.extended("black-crusade", STAGE_PHRASES).extended("black-crusade", _OWN)
STOCK_EVENTS = {row: tuple(f"{row}.{key}" for key in events) for row, events in _OWN["event"].items()}
"""For each row, the keys of its events under `event`."""

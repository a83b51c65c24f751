"""Plays a voyage at a live table, saves it between clicks, and checks its dice afterwards."""

from . import audit
from .event_builder import EventBuilder
from .game import ABANDON, Game
from .house_rules import Rules
from .live_dice import Draw
from .live_table import LiveTable, Waiting
from .resume import Resume
from .save import SAVE_VERSION, Checkpoint, Save
from .upgrades import open_stored

__all__ = [
    "ABANDON",
    "SAVE_VERSION",
    "Checkpoint",
    "Draw",
    "EventBuilder",
    "Game",
    "LiveTable",
    "Resume",
    "Rules",
    "Save",
    "Waiting",
    "audit",
    "open_stored",
]

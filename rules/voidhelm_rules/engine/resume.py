"""What a click brings to the beat that was waiting for it."""

from collections.abc import Callable
from typing import NamedTuple

from ..prompts import Answer
from ..table import Table
from .story import Stage


class Resume(NamedTuple):
    """How to go on from the waiting question. With the defaults, the pace alone decides."""

    answer: Answer | None = None
    by: str = ""
    """The name of whoever answered."""
    action: str | None = None
    """A GM's action, to carry out before the question is answered or put again."""
    keeps_waiting: bool = False
    """Whether to stop, whatever the pace, at the waiting question or else at the next test."""
    act: Callable[[Table, str], None] = lambda table, action: None
    """Carries out `action`, and any earlier action that the tape replays."""
    take_stock: Callable[[Table], None] = lambda table: None
    disturbed: bool = False
    """Whether to take stock before the question is put again."""
    withdrawn: bool = False
    """Whether the question no longer arises, so that the beat plays on from the end of its tape."""
    stage: Stage | None = None
    """Without it, the table plays no decks."""

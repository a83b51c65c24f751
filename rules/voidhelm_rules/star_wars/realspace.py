"""Dropping out short of the destination, and the adventures that may wait there."""

from typing import Literal

from ..dice import D6
from ..table import Question, Table
from .clock import spoken
from .voyage import Voyage

SEVENTHS = Question("sevenths", ("apply",), gm=True, number=(0, 7))


def drop_out(voyage: Voyage, table: Table) -> None:
    rolled = table.roll("sevenths", D6)
    sevenths = table.ask(SEVENTHS, rolled, n=rolled).number or 0
    if sevenths != rolled:
        table.overrule("realspace.moved", before=rolled, after=sevenths)
    left = voyage.remaining * (7 - sevenths) / 7
    flown, voyage.remaining = voyage.remaining - left, left
    voyage.hours += flown
    table.tell("realspace.dropped", hours=spoken(flown))


def offer_hook(
    table: Table, where: Literal["deep_space", "settled", "unsettled"], holds: bool = False
) -> None:
    """Something for the GM to make a scene of, before the ship goes on."""
    face = table.unheard(f"hook.{where}", str(table.roll("hook", D6, True)))
    hook = f"{where}.{face}"
    table.whisper("realspace.hook", hook=hook)
    if holds:
        table.hold("hook", hook=hook)

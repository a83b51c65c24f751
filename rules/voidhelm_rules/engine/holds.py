"""The question that a voyage waits at while the table plays a scene."""

from ..events import Chosen, Event
from ..prompts import Option, Prompt
from ..text import Phrasebook, Text

HOLD = "hold."
"""The start of every such prompt's key."""
SAIL_ON, END_HERE = "sail_on", "end_here"


def hold_prompt(say: Phrasebook, key: str, reminder: Text | None = None) -> Prompt:
    return Prompt(
        key=HOLD + key,
        text=say("ask.hold.text"),
        detail=reminder,
        options=[Option(key=each, label=say(f"ask.hold.{each}")) for each in (SAIL_ON, END_HERE)],
        standing=SAIL_ON,
        gm=True,
    )


def sailed_on(say: Phrasebook) -> Chosen:
    """It is public, so it does not say what the voyage was held for."""
    return Chosen(text=say("line.sailed_on"), question=HOLD, option=SAIL_ON)


def ends_scene(event: Event) -> bool:
    return isinstance(event, Chosen) and event.question == HOLD

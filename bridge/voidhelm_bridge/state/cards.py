"""Decides where one chat card ends and the next begins, so that a long voyage does not flood the chat."""

from collections.abc import Sequence

from voidhelm_rules.engine.holds import ends_scene
from voidhelm_rules.events import Chapter, Ended, Event, Tested

from ..protocol.shown import Line

FULL_ENOUGH = 7
FULL_BETWEEN_CLICKS = 16
TOO_FULL = 80
BRIMMING = 160
SHARED_UP_TO = 24


def card_breaks(card: Sequence[Line], events: Sequence[Event], shared: bool = False) -> set[int]:
    """The places in one click's `events` at which to start a new card after `card`.

    A click starts one card, at its first encounter or else at the first chapter that finds the card
    full enough. The departure may start two, and the ending always has its own. Where cards are
    `shared`, as at the pace "Key rolls", rounds run on together, and only an encounter that finds the card
    long starts another.
    """
    allowance = 1 if card else 2
    has_encounter = bool(card) and any(isinstance(event, Chapter) and event.encounter for event in events)
    length, breaks = len(card), set()
    closed = bool(card) and isinstance(card[0].event, Ended)
    for place, event in enumerate(events):
        if isinstance(event, Chapter) and shared:
            starts = closed or (event.encounter and length >= SHARED_UP_TO)
        elif isinstance(event, Chapter):
            fitting = event.encounter or (not has_encounter and length >= FULL_ENOUGH)
            starts = closed or length >= TOO_FULL or (fitting and allowance > 0)
        elif ends_scene(event):
            # The talk of the scene has pushed the old card up the chat. An ending brings a new one anyway.
            starts = not any(isinstance(each, Ended) for each in events[place + 1 : place + 2])
        else:
            starts = isinstance(event, Ended) or length >= BRIMMING
        # A chapter played a roll at a time would otherwise grow into one endless card.
        overgrown = (
            place == 0 and length >= FULL_BETWEEN_CLICKS and isinstance(event, Tested) and not event.again
        )
        if (starts and length) or (overgrown and not shared):
            breaks.add(place)
            allowance, length, closed = allowance - 1, 0, False
        length += 1
    return breaks

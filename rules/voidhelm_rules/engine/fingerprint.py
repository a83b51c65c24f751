"""A hash that stands for a whole log. It is kept up an event at a time, so a long log is never read."""

import json
from collections.abc import Iterable
from hashlib import sha256

from ..events import Ended, Event

RESTATED = {"facts", "figures"}
"""The parts of an ending that follow an undo, or a loss that is added afterwards."""
DIGITS = 32
# The keys are sorted, so that a tool which tidies the file does not change its fingerprint.
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


def digested(digest: str, events: Iterable[Event]) -> str:
    """The running hash after these events. It starts empty.

    Fields at their defaults are left out, so that a field added by a later release changes nothing.
    """
    for event in events:
        changing = {*RESTATED, "fingerprint"} if isinstance(event, Ended) else None
        body = _canonical(event.model_dump(exclude_defaults=True, exclude=changing))
        digest = sha256(f"{digest}{event.kind}{body}".encode()).hexdigest()
    return digest


def fingerprint(digest: str, ending: Ended) -> str:
    """That of a log with this running hash, and this as its last ending."""
    facts = [fact.model_dump(exclude_defaults=True) for fact in ending.facts]
    body = _canonical([facts, {name: float(figure) for name, figure in ending.figures.items()}])
    return sha256(f"{digest}{body}".encode()).hexdigest()[:DIGITS]

"""One connection, as the hub sees it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .rate_limit import RateLimit


@dataclass(eq=False)
class Tab:
    """`send` and `close` must not block. `pairing` is set once the tab is let in.

    `overdue` are the ids and revisions of the chores that it had not acknowledged at the last tick.
    """

    send: Callable[[bytes], None]
    close: Callable[[], None]
    origin: str = ""
    pairing: int | None = None
    world: str = ""
    system: str = ""
    denied: bool = False
    rate_limit: RateLimit = field(default_factory=RateLimit)
    overdue: set[tuple[str, int]] = field(default_factory=set)

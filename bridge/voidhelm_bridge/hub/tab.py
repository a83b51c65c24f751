"""One connection, as the hub sees it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from .rate_limit import RateLimit


@dataclass(eq=False)
class Tab:
    """`send` and `close` must not block. The fields after `origin` are set once the tab is let in.

    `world` is the name that its world is stored under, and `vouched` whether a GM chose that.
    """

    send: Callable[[bytes], None]
    close: Callable[[], None]
    origin: str = ""
    pairing: int | None = None
    world: str = ""
    vouched: bool = False
    system: str = ""
    features: Collection[str] = ()
    denied: bool = False
    rate_limit: RateLimit = field(default_factory=RateLimit)

    def may_be_a_copy_of(self, other: "Tab") -> bool:
        """Whether the two are at different addresses, and nobody has said that they show the same world."""
        return self.origin != other.origin and not (self.vouched or other.vouched)

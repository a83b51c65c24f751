"""Decides whether a tab is let in, and to which world."""

from typing import NamedTuple

from ..protocol import OLDEST_PROTOCOL, PROTOCOL
from ..protocol.frames import LARGEST_HELLO, BadFrame, unpack
from ..protocol.inbound import Hello
from ..protocol.outbound import Denied
from ..state.ledger import Ledger
from ..store import Store
from ..store.errors import explained
from ..store.tokens import Home
from .pairing import PairingCode


class Admitted(NamedTuple):
    """`token` is set only if it is new."""

    hello: Hello
    pairing: int
    home: Home
    token: str


def admit(store: Store, code: PairingCode, origin: str, data: bytes | str) -> Admitted | Denied:
    """Judge a tab's first frame. Raises `BadFrame` or `StoreError`."""
    hello = unpack(data) if len(data) <= LARGEST_HELLO else None
    if not isinstance(hello, Hello):
        raise BadFrame
    if not OLDEST_PROTOCOL <= hello.protocol <= PROTOCOL:
        raise BadFrame({"protocol": hello.protocol})
    token = ""
    if hello.code:
        if wrong := code.check(hello.code):
            return Denied(reason=wrong)
        with store.transaction():
            homes = store.tokens.homes(hello.world)
            if not (home := _home_for(store, hello, origin, homes)):
                return Denied(reason="known_elsewhere", elsewhere=list(homes))
            token = store.tokens.issue(hello.world, origin, hello.user, home)
        code.spend()
    with explained(store.path):
        paired = store.tokens.check(token or hello.token, hello.world, origin)
    if paired is None:
        code.offer()
        return Denied(reason="unpaired")
    return Admitted(hello, *paired, token)


def _home_for(store: Store, hello: Hello, origin: str, homes: dict[str, Home]) -> Home | None:
    """`None` if the GM must first say whether this is a world that is paired at another address.

    A copy of a world has the original's id, so only the GM can tell it from a world that has moved.
    """
    if origin in homes:
        return homes[origin]
    if hello.same_as in homes:
        return Home(homes[hello.same_as].name, vouched=True)
    if homes and hello.same_as == origin:
        copy = Home(f"{hello.world}@{origin}", vouched=True)
        # It starts with the original's ships and settings, and none of its voyages.
        store.copy_documents(hello.world, copy.name, leaving=Ledger.kind)
        return copy
    return None if homes and "sites" in hello.features else Home(hello.world)

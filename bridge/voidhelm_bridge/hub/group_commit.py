"""Lets clicks that arrive together share one wait for the disk."""

from collections.abc import Sequence

from ..store.errors import StoreError
from .hub import Hub
from .tab import Tab

Arrival = tuple[Tab, bytes | str]


def receive_together(hub: Hub, arrivals: Sequence[Arrival]) -> None:
    """Handle paired tabs' frames. If they cannot share a commit, each has its own, and its own error."""
    if len(arrivals) == 1 or not _in_one_commit(hub, arrivals):
        for tab, data in arrivals:
            hub.receive(tab, data)


def _in_one_commit(hub: Hub, arrivals: Sequence[Arrival]) -> bool:
    """False means that nothing has happened at all."""
    try:
        with hub.store.transaction():
            for tab, data in arrivals:
                hub.receive(tab, data)
                # SQLite answers some failures, such as a full disk, by rolling everything back.
                if not hub.store.connection.in_transaction:
                    raise StoreError("unwritable", hub.store.path)
    except StoreError:
        return False
    return True

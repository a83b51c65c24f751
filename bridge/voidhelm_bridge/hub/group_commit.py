"""Lets clicks that arrive together share one wait for the disk."""

from collections.abc import Sequence

from ..store.database import StoreError
from .hub import Hub, Tab

Arrival = tuple[Tab, bytes | str]


def receive_together(hub: Hub, arrivals: Sequence[Arrival]) -> None:
    """Handle paired tabs' frames. If they cannot share a commit, each has its own, and its own error."""
    if len(arrivals) == 1 or not _in_one_commit(hub, arrivals):
        for tab, data in arrivals:
            hub.receive(tab, data)


def _in_one_commit(hub: Hub, arrivals: Sequence[Arrival]) -> bool:
    """Nothing is sent until the commit is made. False means that nothing has happened at all."""
    hearers = {tab for sender, _ in arrivals for tab in (sender, *hub.tabs.get(sender.world, ()))}
    for tab in hearers:
        tab.held = []
    committed = False
    try:
        with hub.store.transaction():
            for tab, data in arrivals:
                hub.receive(tab, data)
                # SQLite answers some failures, such as a full disk, by rolling everything back.
                if not hub.store.connection.in_transaction:
                    raise StoreError("unwritable", hub.store.path)
        committed = True
    except StoreError:
        pass
    finally:
        if not committed:
            hub.services.forget_all()
        for tab in hearers:
            held, tab.held = tab.held or [], None
            for frame in held if committed else ():
                tab.send(frame)
    return committed

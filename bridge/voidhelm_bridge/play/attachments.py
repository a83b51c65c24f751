"""What a tab must attach to a request. The server names it, since only the server knows the sheets."""

from collections.abc import Iterable

from ..protocol.inbound import Actor, Request
from ..protocol.outbound import Need
from ..state.voyage import StoredVoyage


class Lacking(Exception):
    """The request cannot be met until the tab attaches more."""

    def __init__(self, need: Need) -> None:
        self.need = need


def require_sheets(voyage: StoredVoyage, request: Request) -> None:
    if not voyage.watch.keys() <= request.sheets.keys():
        raise Lacking(Need(sheets=voyage.watch))


def attached(request: Request, uuids: Iterable[str]) -> dict[str, Actor | None]:
    """These actors in full, or `None` for one that is gone. Raises `Lacking` until the tab has sent them."""
    wanted, actors = list(dict.fromkeys(uuids)), request.surroundings.actors
    if any(uuid not in actors for uuid in wanted):
        raise Lacking(Need(actors=wanted))
    return {uuid: actors[uuid] for uuid in wanted}

"""The list of a world's ships and voyages."""

from ..config.phrases import SAY
from ..protocol.inbound import Listing, Request
from ..protocol.shown import FleetRow
from ..state.transaction import WorldTransaction
from ..state.world import ShipNotes
from .attachments import attached
from .rights import is_among
from .world_rules import field_maps, ship_profiles, ship_types

KEPT = "Ship."
"""The start of the subject of a ship that has no actor."""
RECENT_VOYAGES = 20
MOST_INSPECTED = 100


def _ships_listed(sitting: WorldTransaction, request: Request) -> list[Listing]:
    """A mapped system may have one type of actor for everything, so those are told apart by shape."""
    profiles, types = ship_profiles(sitting), ship_types(sitting)
    listed = [each for each in request.surroundings.directory if each.type in types]
    doubtful = {fields.actor_type for fields, _ in field_maps(sitting, "ship")}
    actors = attached(request, [each.uuid for each in listed if each.type in doubtful][:MOST_INSPECTED])
    others = {uuid for uuid, actor in actors.items() if not (actor and any(p.fits(actor) for p in profiles))}
    return [each for each in listed if each.uuid not in others]


def fleet(sitting: WorldTransaction, request: Request) -> list[FleetRow]:
    """The ships that the sender may sail, then the voyages that anyone may look back on."""
    sender = request.sender
    actors = [FleetRow(ship=each.name, subject=each.uuid) for each in _ships_listed(sitting, request)]
    kept = [
        FleetRow(ship=str(notes.ship.get("name", "")), subject=subject, kept=True)
        for subject, notes in sitting.every(ShipNotes).items()
        if subject.startswith(KEPT) and is_among(sender, notes.owners)
    ]
    voyages = sitting.store.voyages
    summaries = dict.fromkeys(
        (*reversed(voyages.open_in(sitting.world)), *voyages.recent_in(sitting.world, RECENT_VOYAGES))
    )
    sailed = [
        FleetRow(
            ship=each.ship,
            subject=each.subject,
            voyage=each.id,
            detail=SAY("fleet.voyage", heading=each.heading, started=each.started[:10]),
            under_way=each.ending is None,
        )
        for each in summaries
    ]
    return [*sorted(actors + kept, key=lambda berth: berth.ship.casefold()), *sailed]

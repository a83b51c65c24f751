"""The list of a world's ships and voyages."""

from ..config.phrases import SAY
from ..protocol.inbound import Listing, Request
from ..protocol.shown import FleetRow
from ..state.ships import Ships
from ..state.voyages import WorldVoyages
from ..state.world_rules import WorldRules
from .attachments import attached
from .rights import is_among

RECENT_VOYAGES = 20
MOST_INSPECTED = 100


def ship_rows(rules: WorldRules, ships: Ships, request: Request) -> list[FleetRow]:
    """The ships that the sender may sail."""
    actors = [FleetRow(ship=each.name, subject=each.uuid) for each in _ships_listed(rules, request)]
    sheetless = [
        FleetRow(ship=ship.name, subject=ship.id, kept=True)
        for ship in ships.sheetless()
        if is_among(request.sender, ship.owners)
    ]
    return sorted(actors + sheetless, key=lambda row: row.ship.casefold())


def _ships_listed(rules: WorldRules, request: Request) -> list[Listing]:
    """A mapped system may have one type of actor for everything, so those are told apart by shape."""
    profiles, types = rules.ship_profiles(), rules.ship_types()
    listed = [each for each in request.surroundings.directory if each.type in types]
    doubtful = {fields.actor_type for fields, _ in rules.field_maps("ship")}
    actors = attached(request, [each.uuid for each in listed if each.type in doubtful][:MOST_INSPECTED])
    others = {uuid for uuid, actor in actors.items() if not (actor and any(p.fits(actor) for p in profiles))}
    return [each for each in listed if each.uuid not in others]


def voyage_rows(voyages: WorldVoyages) -> list[FleetRow]:
    """The voyages that anyone may look back on."""
    return [
        FleetRow(
            ship=each.ship,
            subject=each.subject,
            voyage=each.id,
            detail=SAY("fleet.voyage", heading=each.heading, started=each.started[:10]),
            under_way=each.ending is None,
        )
        for each in voyages.listed(RECENT_VOYAGES)
    ]

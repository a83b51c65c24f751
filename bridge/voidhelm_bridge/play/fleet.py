"""The list of a world's ships and voyages."""

from voidhelm_rules.text import COMMON, Text

from ..config.phrases import SAY
from ..config.rulesets import phrasebooks
from ..protocol.inbound import Listing, Request
from ..protocol.shown import FleetRow
from ..state.ships import Ships
from ..state.voyages import WorldVoyages
from ..state.world_rules import WorldRules
from ..store.documents import Documents
from ..store.voyages import Summary
from .attachments import attached
from .rights import is_among, may_see_secrets
from .ship_record import listed_dates

RECENT_VOYAGES = 20
MOST_INSPECTED = 100


def ship_rows(rules: WorldRules, ships: Ships, request: Request) -> list[FleetRow]:
    """The ships that the sender may sail."""
    actors = [FleetRow(ship=each.name, subject=each.uuid) for each in _ships_listed(rules, request)]
    sheetless = [
        FleetRow(ship=ship.name, subject=ship.id, kept=True)
        for ship in ships.sheetless()
        if is_among(request.sender, ship.owners) and (may_see_secrets(request) or not ship.secret)
    ]
    return sorted(actors + sheetless, key=lambda row: row.ship.casefold())


def _ships_listed(rules: WorldRules, request: Request) -> list[Listing]:
    """A mapped system may have one type of actor for everything, so those are told apart by shape."""
    profiles, types = rules.ship_profiles(), rules.ship_types()
    listed = [each for each in request.surroundings.directory if each.type in types]
    shared = rules.ship_fields()
    doubtful = sorted((each for each in listed if each.type in shared), key=lambda each: not each.ship)
    actors = attached(request, [each.uuid for each in doubtful[:MOST_INSPECTED]])
    others = {uuid for uuid, actor in actors.items() if not (actor and any(p.fits(actor) for p in profiles))}
    # The tab's own word may lag behind a new map, so it is taken only for those too many to inspect.
    others |= {each.uuid for each in doubtful[MOST_INSPECTED:] if not each.ship}
    return [each for each in listed if each.uuid not in others]


def voyage_rows(voyages: WorldVoyages, documents: Documents, request: Request) -> list[FleetRow]:
    """The voyages that the sender may look back on."""
    listed = voyages.listed(RECENT_VOYAGES, may_see_secrets(request))
    dates = listed_dates(listed, voyages, documents)
    return [
        FleetRow(
            ship=each.ship,
            subject=each.subject,
            voyage=each.id,
            detail=_detail(each, is_dated=bool(dates[each.id])),
            dates=dates[each.id],
            under_way=each.ending is None,
            secret=each.secret,
        )
        for each in listed
    ]


def _detail(voyage: Summary, is_dated: bool) -> Text:
    """Enough to tell two voyages on one route apart. One with no date in the world gives the real one."""
    group = "fleet.dated" if is_dated else "fleet"
    started, ending = voyage.started[:16].replace("T", " "), voyage.ending
    if ending is None:
        return SAY(f"{group}.under_way", n=voyage.number, heading=voyage.heading, started=started)
    # Opening every voyage to learn its ruleset would be slow, so the plainest word for the ending is used.
    books = (COMMON, *phrasebooks())
    word = next((book for book in books if f"ending.{ending}" in book), COMMON).name("ending", ending)
    return SAY(f"{group}.ended", n=voyage.number, heading=voyage.heading, ending=word, started=started)

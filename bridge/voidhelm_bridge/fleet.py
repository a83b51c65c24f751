"""Which ships a world has, and which rules and profiles they sail under."""

from collections.abc import Iterable, Iterator

from voidhelm_rules.errors import BadInput
from voidhelm_rules.house_rules import Rules
from voidhelm_rules.ruleset import AnyRuleset

from .library import rulesets
from .orders import Lacking
from .protocol.inbound import Actor, Listing, Request
from .protocol.outbound import Need
from .protocol.shown import Berth
from .sheets import known, mapped
from .sheets.profile import CharacterProfile, ShipProfile
from .sitting import Sitting
from .words import SAY
from .world import FieldMap, ShipNotes

KEPT = "Ship."
"""The start of the subject of a ship that has no actor."""
RECENT_VOYAGES = 20
MOST_INSPECTED = 100


def attached(request: Request, uuids: Iterable[str]) -> dict[str, Actor | None]:
    """These actors in full, or `None` for one that is gone. Raises `Lacking` until the tab has sent them."""
    wanted, actors = list(dict.fromkeys(uuids)), request.surroundings.actors
    if any(uuid not in actors for uuid in wanted):
        raise Lacking(Need(actors=wanted))
    return {uuid: actors[uuid] for uuid in wanted}


def _field_maps(sitting: Sitting, subject: str) -> Iterator[tuple[FieldMap, AnyRuleset]]:
    for fields in sitting.every(FieldMap).values():
        if fields.subject == subject and fields.ruleset in rulesets():
            yield fields, rulesets()[fields.ruleset]


def ship_profiles(sitting: Sitting) -> list[ShipProfile]:
    """The GM's own come first."""
    own = [mapped.ship_profile(*each) for each in _field_maps(sitting, "ship")]
    return own + [profile for profile in known.SHIPS if profile.system == sitting.system]


def character_profiles(sitting: Sitting) -> list[CharacterProfile]:
    own = [mapped.character_profile(*each) for each in _field_maps(sitting, "character")]
    return own + [profile for profile in known.CHARACTERS if profile.system == sitting.system]


def ship_types(sitting: Sitting) -> list[str]:
    return sorted({kind for profile in ship_profiles(sitting) for kind in profile.types})


def world_ruleset(sitting: Sitting) -> str:
    """The GM's choice, or else the one that suits the game system."""
    suited = (profile.rulesets[0] for profile in (*ship_profiles(sitting), *character_profiles(sitting)))
    candidates = (sitting.settings().ruleset, *suited, *rulesets())
    return next(key for key in candidates if key is not None and key in rulesets())


def rules_in_force(sitting: Sitting, ruleset: str) -> Rules:
    """The house rules, with the rulings that the GM has switched in Foundry laid over them."""
    rules = sitting.harbour.library.rules(ruleset)
    try:
        return rules.switched(sitting.settings().rulings.get(ruleset, {}))
    except BadInput:
        return rules  # An added ruleset has dropped a ruling since.


def _ships_listed(sitting: Sitting, request: Request) -> list[Listing]:
    """A mapped system may have one type of actor for everything, so those are told apart by shape."""
    profiles, types = ship_profiles(sitting), ship_types(sitting)
    listed = [each for each in request.surroundings.directory if each.type in types]
    doubtful = {fields.actor_type for fields, _ in _field_maps(sitting, "ship")}
    actors = attached(request, [each.uuid for each in listed if each.type in doubtful][:MOST_INSPECTED])
    others = {uuid for uuid, actor in actors.items() if not (actor and any(p.fits(actor) for p in profiles))}
    return [each for each in listed if each.uuid not in others]


def fleet(sitting: Sitting, request: Request) -> list[Berth]:
    """The ships that the sender may sail, then the voyages that anyone may look back on."""
    sender = request.sender
    actors = [Berth(ship=each.name, subject=each.uuid) for each in _ships_listed(sitting, request)]
    kept = [
        Berth(ship=str(notes.ship.get("name", "")), subject=subject, kept=True)
        for subject, notes in sitting.every(ShipNotes).items()
        if subject.startswith(KEPT) and (sender.gm or set(notes.owners) & set(sender.owns))
    ]
    voyages = sitting.store.voyages
    summaries = dict.fromkeys(
        (*reversed(voyages.open_in(sitting.world)), *voyages.recent_in(sitting.world, RECENT_VOYAGES))
    )
    sailed = [
        Berth(
            ship=each.ship,
            subject=each.subject,
            voyage=each.id,
            detail=SAY("fleet.voyage", heading=each.heading, started=each.started[:10]),
            under_way=each.ending is None,
        )
        for each in summaries
    ]
    return [*sorted(actors + kept, key=lambda berth: berth.ship.casefold()), *sailed]

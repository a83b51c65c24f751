"""Which ships a world has, and which rules and profiles they sail under."""

from voidhelm_rules.errors import BadInput
from voidhelm_rules.house_rules import Rules

from .library import rulesets
from .protocol.inbound import Request
from .protocol.shown import Berth
from .sheets import known
from .sheets.profile import CharacterProfile, ShipProfile
from .sitting import Sitting
from .words import SAY
from .world import ShipNotes

KEPT = "Ship."
"""The start of the subject of a ship that has no actor."""
RECENT_VOYAGES = 20


def ship_profiles(sitting: Sitting) -> list[ShipProfile]:
    return [profile for profile in known.SHIPS if sitting.system in profile.systems]


def character_profiles(sitting: Sitting) -> list[CharacterProfile]:
    return [profile for profile in known.CHARACTERS if sitting.system in profile.systems]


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


def fleet(sitting: Sitting, request: Request) -> list[Berth]:
    """The ships that the sender may sail, then the voyages that anyone may look back on."""
    sender, types = request.sender, ship_types(sitting)
    actors = [
        Berth(ship=each.name, subject=each.uuid)
        for each in request.surroundings.directory
        if each.type in types
    ]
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

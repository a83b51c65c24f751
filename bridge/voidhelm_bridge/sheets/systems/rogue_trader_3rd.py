"""Rogue Trader 3rd: with its old skill list (0.2), and since its components gained bonuses (0.8)."""

from dataclasses import replace
from functools import partial

from voidhelm_rules.dotted import has, look_up

from ...protocol.inbound import Actor, Item
from ..percentile import prepared, skills, usual_tracks, with_specialities
from ..profile import WARHAMMER, CharacterProfile, ShipProfile
from ..readers import damaged_items, fitted, is_set, item_names, number, total, value_and_max, weapons

ROLES = {
    "warpGuide": "navigator",
    "lordCaptain": "captain",
    "masterHelmsman": "pilot",
    "chiefChirurgeon": "healer",
    "shipsConfessor": "missionary",
    "cartoArtifex": "astrographer",
}


def _works(item: Item) -> bool:
    return not any(is_set(item.source.get(flag)) for flag in ("isDestroyed", "isUnpowered"))


def _bonus(key: str, ship: Actor) -> int:
    """The system keeps these apart from the ship's own figures, and an export has only the items."""
    return sum(total(item, f"bonuses.{key}") for item in fitted(ship, ["shipComponent"], _works))


OLD_SHIP = ShipProfile(
    key="RT3",
    system="rogue-trader-3rd",
    rulesets=WARHAMMER,
    types=("voidship",),
    shape=("hull.value", "morale.value"),
    versions=r"0\.[0-2]\.",
    cells=lambda ship: (
        value_and_max(ship, "hull", "hull", _bonus("hullIntegrity", ship))
        | value_and_max(ship, "crew", "crew")
        | value_and_max(ship, "morale", "morale", _bonus("morale", ship))
    ),
    stats={
        "crew_rating": number("crewRating"),
        "armour": number("armour.side", partial(_bonus, "armour")),
        "manoeuvrability": number("maneuverability", partial(_bonus, "maneuverability")),
        "void_shields": number("shields"),
        "components": item_names("shipComponent", working=_works),
        "weapons": weapons(working=_works),
        "damaged": damaged_items(
            "shipComponent", "shipWeapon", sound=lambda item: not is_set(item.source.get("isDestroyed"))
        ),
    },
)
NEW_SHIP = replace(
    OLD_SHIP,
    key="RT3-new",
    versions=r"0\.([89]|\d\d)\.|[1-9]",
    telltale=lambda ship: (
        has(ship.prepared | ship.source, "componentBonuses")
        or any(has(item.source, "bonuses") for item in ship.items)
    ),
)

OLD_CHARACTER = CharacterProfile(
    key="RT3",
    system="rogue-trader-3rd",
    rulesets=WARHAMMER,
    types=("acolyte", "npc"),
    shape=("skills.operate",),
    cells=usual_tracks(counts_up=False),
    skills=skills(with_specialities("current", trained_from=1), prepared("total")),
)
NEW_CHARACTER = replace(
    OLD_CHARACTER,
    key="RT3-new",
    shape=("skills.pilot",),
    role=lambda character: ROLES.get(str(look_up(character.source, "bio.shipRole.value"))),
)

SHIPS = (OLD_SHIP, NEW_SHIP)
# A character who has been through the change has both skill lists.
CHARACTERS = (NEW_CHARACTER, OLD_CHARACTER)

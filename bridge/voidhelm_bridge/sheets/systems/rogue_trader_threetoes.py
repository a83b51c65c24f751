"""ThreeToes' Rogue Trader."""

from collections.abc import Iterator

from ...protocol.inbound import Actor
from ..percentile import Skill, prepared, skills, usual_tracks
from ..profile import WARHAMMER, CharacterProfile, ShipProfile
from ..readers import (
    damaged_items,
    fitted,
    item_names,
    number,
    percentage,
    total,
    under_each_name,
    unless,
    value_and_max,
    weapons,
    worded,
)

CREW_RATINGS = {"incompetent": 20, "competent": 30, "crack": 40, "veteran": 50}
CHARACTERISTICS = {
    "perception": "per",
    "willpower": "wp",
    "intelligence": "int",
    "ballistic_skill": "bs",
    "strength": "s",
    "toughness": "t",
    "fellowship": "fel",
}
WORKING = unless("state", "unpowered", "damaged", "destroyed")


def _skills(character: Actor) -> Iterator[Skill]:
    for item in under_each_name(fitted(character, ["skill"])):
        base = total(character, f"characteristics.{item.source.get('characteristic')}.value")
        yield Skill(item.name, "", base + 10 * max(0, total(item, "ladder") - 1), trained=True)


SHIP = ShipProfile(
    key="TT",
    system="rogue-trader",
    rulesets=WARHAMMER,
    types=("starship",),
    shape=("crewPopulation",),
    cells=lambda ship: (
        value_and_max(ship, "hull", "hullIntegrity")
        | {"crew": percentage("crewPopulation"), "morale": percentage("crewMorale")}
    ),
    stats={
        "crew_rating": worded("crewQuality", CREW_RATINGS),
        "armour": number("armour"),
        "manoeuvrability": number("manoeuvrability"),
        "void_shields": number("voidShields"),
        "components": item_names("ship-component", working=WORKING),
        "weapons": weapons("ship-weapon-component", WORKING),
        "damaged": damaged_items(
            "ship-component", "ship-weapon-component", sound=unless("state", "damaged", "destroyed")
        ),
    },
)
CHARACTER = CharacterProfile(
    key="TT",
    system="rogue-trader",
    rulesets=WARHAMMER,
    types=("explorer", "pc", "npc"),
    shape=("characteristics.bs",),
    cells=usual_tracks(counts_up=False),
    skills=skills(_skills, prepared("value"), CHARACTERISTICS),
)

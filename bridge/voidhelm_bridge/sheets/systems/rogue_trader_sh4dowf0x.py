"""sh4dowf0x's Rogue Trader, which stores no totals."""

from collections.abc import Iterator

from voidhelm_rules.dotted import has, look_up
from voidhelm_rules.inputs import spelt

from ...protocol.inbound import Actor
from ..cells import Count
from ..percentile import Skill, skills
from ..profile import WARHAMMER, CharacterProfile, Post, ShipProfile
from ..readers import (
    fitted,
    is_set,
    item_names,
    number,
    tables_in,
    total,
    under_each_name,
    value_and_max,
    weapons,
    wounds,
)

ROLES = {"navigator": "navigator", "captain": "captain", "helmsman": "pilot", "astropath": "astropath"}
# The system would roll for malignancies and mutations as Corruption rises, and Undo could not take them back.
NO_MUTATIONS = {"roguetraderSkipCorruptionAutomation": True}
PARTS = ("essentialComponent", "supplementalComponent", "shipComponent")


def _manoeuvrability(ship: Actor) -> object:
    if not has(ship.source, "maneuverability.permanent"):
        return number("maneuverability")(ship)
    return number("maneuverability.permanent", lambda ship: total(ship, "maneuverability.temporary"))(ship)


def _shield_arrays(ship: Actor) -> int:
    arrays = fitted(ship, PARTS, lambda item: bool(spelt(item.source.get("componentType"), ["voidShields"])))
    return sum(total(item, "shields") for item in arrays)


def _roster(ship: Actor) -> Iterator[Post]:
    for post, berth in tables_in(ship.source, "roster").items():
        if uuid := berth.get("actorUuid"):
            yield ROLES.get(post), str(uuid)


def _characteristic(character: Actor, key: str) -> int:
    return total(character, f"characteristics.{key}.value", f"characteristics.{key}.tempModifier")


def _skills(character: Actor) -> Iterator[Skill]:
    for item in under_each_name(fitted(character, ["skill"])):
        line, trained = item.source, is_set(item.source.get("trained"))
        base = _characteristic(character, str(line.get("characteristic")))
        advance = 20 if is_set(line.get("advance20")) else 10 if is_set(line.get("advance10")) else 0
        value = (base if trained else base // 2) + advance + total(item, "bonus")
        speciality = "" if "(" in item.name else str(line.get("specialization") or "")
        yield Skill(item.name, speciality, value, trained)


def _damaged(ship: Actor) -> list[str] | None:
    """The system records no component's state, but it has three of the critical hits as conditions."""
    parts = {"sensorsDamaged": "Augur Array", "thrustersDamaged": "Thrusters", "enginesCrippled": "Engines"}
    return [
        part for key, part in parts.items() if is_set(look_up(ship.source, f"conditions.{key}.active"))
    ] or None


SHIP = ShipProfile(
    key="SH",
    system="roguetrader",
    rulesets=WARHAMMER,
    types=("ship",),
    shape=("resources.hullIntegrity",),
    cells=lambda ship: (
        value_and_max(ship, "hull", "resources.hullIntegrity")
        | value_and_max(ship, "crew", "crew")
        | value_and_max(ship, "morale", "resources.morale")
    ),
    stats={
        "crew_rating": number("npcCrewRating"),
        "armour": number("armor"),
        "manoeuvrability": _manoeuvrability,
        "void_shields": number("shields", _shield_arrays),
        "components": item_names(*PARTS),
        "weapons": weapons(),
        "damaged": _damaged,
    },
    posts=_roster,
)
CHARACTER = CharacterProfile(
    key="SH",
    system="roguetrader",
    rulesets=WARHAMMER,
    types=("character", "npc"),
    shape=("resources.wounds",),
    cells=lambda character: {
        "wounds": wounds(
            character, "resources.wounds.value", "resources.wounds.max", "resources.criticalDamage", False
        ),
        "corruption": Count(path="corruption.points", options=NO_MUTATIONS),
        "insanity": Count(path="insanity.points"),
        "fate": Count(path="resources.fate.value"),
    },
    skills=skills(_skills, _characteristic),
)

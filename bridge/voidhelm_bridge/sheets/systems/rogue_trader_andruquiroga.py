"""AndruQuiroga's Rogue Trader."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from voidhelm_rules.dotted import look_up
from voidhelm_rules.inputs import Raw

from ...protocol.inbound import Actor
from ..cells import Cell, whole
from ..percentile import Skill, prepared, skills, usual_tracks
from ..profile import WARHAMMER, CharacterProfile, ShipProfile
from ..readers import (
    Reader,
    damaged_items,
    fitted,
    is_set,
    item_names,
    number,
    percentage,
    tables_in,
    total,
    unless,
    value_and_max,
    weapons,
)

PARTS = ("shipComponent", "shipUpgrade")
WORKING = unless("condition", "damaged", "unpowered", "destroyed")
RANKS = ("trained", "plus10", "plus20", "plus30")
STATS = {
    "crew_rating": "crew.crewRating",
    "armour": "armour",
    "manoeuvrability": "manoeuvrability",
    "void_shields": "voidShields",
}


def _modifier(key: str, ship: Actor) -> int:
    return sum(total(item, f"modifiers.{key}") for item in fitted(ship, PARTS, WORKING))


def ship_cells(ship: Actor, capped: bool) -> dict[str, Cell]:
    return (
        value_and_max(ship, "hull", "hullIntegrity", _modifier("hullIntegrity", ship), capped)
        | {"crew": percentage("crew.population")}
        | value_and_max(ship, "morale", "crew.morale", _modifier("morale", ship), capped)
    )


def ship_stats(added_in_place: bool) -> dict[str, Reader]:
    """With `added_in_place`, the prepared figures hold the components' modifiers. An export's never do."""

    def lacking(path: str, ship: Actor) -> int:
        return 0 if added_in_place and ship.prepared else _modifier(path.rpartition(".")[2], ship)

    return {stat: number(path, partial(lacking, path)) for stat, path in STATS.items()} | {
        "components": item_names(*PARTS, working=WORKING),
        "weapons": weapons(working=WORKING),
        "damaged": damaged_items(*PARTS, "shipWeapon", sound=unless("condition", "damaged", "destroyed")),
    }


def _rank(line: Raw) -> int:
    return whole(line.get("advance")) or sum(is_set(line.get(rank)) for rank in RANKS)


def _skills(character: Actor) -> Iterator[Skill]:
    for name, skill in tables_in(character.prepared, "skills").items():
        # "Pilot" alone is a heading, and yet Tech-Use has entries and is a skill too.
        lines = {"": skill} | {str(line.get("name")): line for line in tables_in(skill, "entries").values()}
        for speciality, line in lines.items():
            if speciality or name != "pilot":
                yield Skill(name, speciality, whole(line.get("current")) or 0, _rank(line) > 0)
    # An NPC has only the skills that it was given, and no totals.
    for name, line in tables_in(character.source, "trainedSkills").items():
        if base := total(character, f"characteristics.{line.get('characteristic')}.total"):
            value = base + 10 * (_rank(line) - 1) + (whole(look_up(line, "bonus")) or 0)
            yield Skill(name, "", value, _rank(line) > 0)


SHIP = ShipProfile(
    key="AQ",
    system="rogue-trader",
    rulesets=WARHAMMER,
    types=("starship",),
    shape=("hullIntegrity", "crew.population"),
    cells=partial(ship_cells, capped=False),
    stats=ship_stats(added_in_place=False),
)
CHARACTER = CharacterProfile(
    key="AQ",
    system="rogue-trader",
    rulesets=WARHAMMER,
    types=("acolyte", "character", "npc"),
    shape=("skills.navigation",),
    cells=usual_tracks(counts_up=False),
    skills=skills(_skills, prepared("total")),
)
NPC = replace(CHARACTER, types=("npcV2",), shape=("trainedSkills",))

"""OpenD6 Space, in its versions 1, 2 and 3."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from voidhelm_rules.dotted import look_up

from ...protocol.inbound import Actor, Item
from ..cells import Cell, Count, Ladder
from ..dice_codes import skill_codes
from ..profile import STAR_WARS, CharacterProfile, Post, ShipProfile
from ..readers import is_blank, is_set, nonsense, shown, tables_in, total

OLD_PREFIX, NEW_PREFIX = "OD6S.", "NONEX_IST_OD6S."
STATES = ("NO_DAMAGE", "DAMAGE_LIGHT", "DAMAGE_HEAVY", "DAMAGE_SEVERE", "DAMAGE_DESTROYED")
UNHARMED = ("DAMAGE_NONE", "DAMAGE_VERY_LIGHT")
DRIVE = "interstellar_drive.value"
MULTIPLIER = re.compile(r"[x×]?\s*(\d{1,9}/[1-9]\d{0,8}|\d{0,9}\.?\d{1,20})\s*[x×]?", re.ASCII)


def _damage(prefix: str, ship: Actor) -> dict[str, Cell]:
    """Either prefix is read, since a world that has been migrated may keep the old one."""
    levels = dict.fromkeys(UNHARMED, 0) | {state: level for level, state in enumerate(STATES)}
    synonyms = {each + state: level for each in (OLD_PREFIX, NEW_PREFIX) for state, level in levels.items()}
    words = [prefix + state for state in STATES]
    return {"damage": Ladder(path="damage.value", words=words, synonyms=synonyms | {"": 0})}


def _hyperdrive(ship: Actor) -> float | None:
    value = shown(ship, DRIVE)
    if is_blank(value):
        return None
    if not (found := MULTIPLIER.fullmatch(str(value).strip().lower())):
        raise nonsense(DRIVE, value, "a multiplier such as 2 or 0.5")
    multiplier = Fraction(found[1])
    return int(multiplier) if multiplier.denominator == 1 else float(multiplier)


def _crew(ship: Actor) -> Iterator[Post]:
    members = tables_in(ship.source, "crewmembers").values()
    return ((None, str(member["uuid"])) for member in members if member.get("uuid"))


def _attribute(actor: Actor, key: str) -> int:
    return total(actor, f"attributes.{key}.base", f"attributes.{key}.mod")


def _skill(actor: Actor, item: Item) -> int:
    """The stored `score` is stale, and only versions 2 and 3 are known to prepare a `total`."""
    alone = is_set(item.source.get("isAdvancedSkill"))
    attribute = 0 if alone else _attribute(actor, str(item.source.get("attribute")).lower())
    return total(item, "total") or attribute + total(item, "base", "mod")


def _state(ship: Actor) -> str:
    return str(look_up(ship.source, "damage.value") or "").strip().upper()


_skills = partial(skill_codes, _attribute, _skill)

VERSION_2_SHIP = ShipProfile(
    key="OD2",
    system="od6s",
    rulesets=STAR_WARS,
    types=("starship",),
    shape=("interstellar_drive",),
    versions=r"2\.",
    cells=partial(_damage, OLD_PREFIX),
    stats={"hyperdrive": _hyperdrive},
    posts=_crew,
    pilot=lambda ship: _skills(ship) if is_set(shown(ship, "embedded_pilot.value")) else None,
)
VERSION_1_SHIP = replace(
    VERSION_2_SHIP,
    key="OD1",
    versions=r"[01]\.",
    telltale=lambda ship: _state(ship) in ("", "OD6S.DAMAGE_NONE"),
)
VERSION_3_SHIP = replace(
    VERSION_2_SHIP,
    key="OD3",
    system="nonex-ist-od6s",
    versions=r"[3-9]\.",
    telltale=lambda ship: _state(ship).startswith(NEW_PREFIX),
    cells=partial(_damage, NEW_PREFIX),
)

VERSION_2_CHARACTER = CharacterProfile(
    key="OD2",
    system="od6s",
    rulesets=STAR_WARS,
    types=("character", "npc", "creature"),
    shape=("attributes.mec",),
    cells=lambda character: {
        "character_points": Count(path="characterpoints.value"),
        "force_points": Count(path="fatepoints.value"),
    },
    skills=_skills,
)
VERSION_3_CHARACTER = replace(VERSION_2_CHARACTER, key="OD3", system="nonex-ist-od6s")

SHIPS = (VERSION_2_SHIP, VERSION_1_SHIP, VERSION_3_SHIP)
# Version 1's characters have the shape of version 2's.
CHARACTERS = (VERSION_2_CHARACTER, VERSION_3_CHARACTER)

"""OpenD6 Space in its three generations (OD1 to OD3), and vehrka's Star Wars D6, which has no ships."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from voidhelm_rules.dotted import look_up
from voidhelm_rules.inputs import Raw, spelt
from voidhelm_rules.star_wars.dice_code import PIPS_PER_DIE, DiceCode

from ...protocol.inbound import Actor, Item
from ..cells import Cell, Count, Ladder
from ..profile import CharacterProfile, Post, ShipProfile
from ..readers import fitted, is_blank, is_set, nonsense, shown, tables_in, total

STAR_WARS = ("star-wars-d6",)
OLD_PREFIX, NEW_PREFIX = "OD6S.", "NONEX_IST_OD6S."
STATES = ("NO_DAMAGE", "DAMAGE_LIGHT", "DAMAGE_HEAVY", "DAMAGE_SEVERE", "DAMAGE_DESTROYED")
UNHARMED = ("DAMAGE_NONE", "DAMAGE_VERY_LIGHT")
DRIVE = "interstellar_drive.value"
MULTIPLIER = re.compile(r"[x×]?\s*(\d{1,9}/[1-9]\d{0,8}|\d{0,9}\.?\d{1,20})\s*[x×]?", re.ASCII)
SHIP_REPAIR = ("Space Transports", "Starfighter", "Capital Ship", "Starship", "Flight Systems", "")
# Each skill's attribute, and the names that it goes by.
SKILLS = {
    "astrogation": ("mec", ["Astrogation", "Navigation"]),
    "repair": ("tec", [f"{kind} Repair" for kind in SHIP_REPAIR]),
    "survival": ("kno", ["Survival"]),
    "stamina": ("str", ["Stamina"]),
}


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


def _codes(attribute: Callable[[Actor, str], int], skill: Callable[[Actor, Item], int], actor: Actor) -> Raw:
    """The best of each skill's items, or else its attribute. Both functions count in pips."""
    codes = {}
    for key, (default, names) in SKILLS.items():
        items = (item for item in fitted(actor, ["skill"]) if spelt(item.name, names))
        pips = max((skill(actor, item) for item in items), default=attribute(actor, default))
        if pips >= PIPS_PER_DIE:
            codes[key] = str(DiceCode(pips))
    return codes


def _open_attribute(actor: Actor, key: str) -> int:
    return total(actor, f"attributes.{key}.base", f"attributes.{key}.mod")


def _open_skill(actor: Actor, item: Item) -> int:
    """The stored `score` is stale, and only the later generations are known to prepare a `total`."""
    alone = is_set(item.source.get("isAdvancedSkill"))
    attribute = 0 if alone else _open_attribute(actor, str(item.source.get("attribute")).lower())
    return total(item, "total") or attribute + total(item, "base", "mod")


def _vehrka_attribute(actor: Actor, key: str) -> int:
    return PIPS_PER_DIE * total(actor, f"{key.upper()}.dice") + total(actor, f"{key.upper()}.pips")


def _vehrka_skill(actor: Actor, item: Item) -> int:
    attribute = _vehrka_attribute(actor, str(item.source.get("attribute")))
    return attribute + PIPS_PER_DIE * total(item, "rank") + total(item, "rankPips")


def _state(ship: Actor) -> str:
    return str(look_up(ship.source, "damage.value") or "").strip().upper()


_open_skills = partial(_codes, _open_attribute, _open_skill)

OD2_SHIP = ShipProfile(
    key="OD2",
    system="od6s",
    rulesets=STAR_WARS,
    types=("starship",),
    shape=("interstellar_drive",),
    versions=r"2\.",
    cells=partial(_damage, OLD_PREFIX),
    stats={"hyperdrive": _hyperdrive},
    posts=_crew,
    pilot=lambda ship: _open_skills(ship) if is_set(shown(ship, "embedded_pilot.value")) else None,
)
OD1_SHIP = replace(
    OD2_SHIP, key="OD1", versions=r"[01]\.", telltale=lambda ship: _state(ship) in ("", "OD6S.DAMAGE_NONE")
)
OD3_SHIP = replace(
    OD2_SHIP,
    key="OD3",
    system="nonex-ist-od6s",
    versions=r"[3-9]\.",
    telltale=lambda ship: _state(ship).startswith(NEW_PREFIX),
    cells=partial(_damage, NEW_PREFIX),
)

OD2_CHARACTER = CharacterProfile(
    key="OD2",
    system="od6s",
    rulesets=STAR_WARS,
    types=("character", "npc", "creature"),
    shape=("attributes.mec",),
    cells=lambda character: {
        "character_points": Count(path="characterpoints.value"),
        "force_points": Count(path="fatepoints.value"),
    },
    skills=_open_skills,
)
OD3_CHARACTER = replace(OD2_CHARACTER, key="OD3", system="nonex-ist-od6s")
VEHRKA_CHARACTER = CharacterProfile(
    key="vehrka",
    system="starwarsd6",
    rulesets=STAR_WARS,
    types=("character", "npc"),
    shape=("MEC.dice",),
    cells=lambda character: {
        "character_points": Count(path="characterPoints"),
        "force_points": Count(path="forcePoints"),
    },
    skills=partial(_codes, _vehrka_attribute, _vehrka_skill),
)

SHIPS = (OD2_SHIP, OD1_SHIP, OD3_SHIP)
# OD1's characters have the shape of OD2's.
CHARACTERS = (OD2_CHARACTER, OD3_CHARACTER, VEHRKA_CHARACTER)

"""Vendare's Dark Heresy, nachofunk's Rogue Trader (NF), and LRemplakowski's continuation of it (LR)."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from voidhelm_rules.dotted import look_up

from ...protocol.inbound import Actor
from ..percentile import Skill, prepared, skills, usual_tracks, with_specialities
from ..profile import WARHAMMER, CharacterProfile, Post, ShipProfile
from ..readers import item_names, number, tables_in, total, unless, value_and_max, weapons, worded

ROLES = {
    "masterWarp": "navigator",
    "lordCaptain": "captain",
    "masterHelmsman": "pilot",
    "masterChirurgeon": "healer",
    "confessor": "missionary",
    "cartographer": "astrographer",
}
CREW_RATINGS = {"competent": 30, "crack": 40, "veteran": 50, "elite": 60}
FITTINGS = {"components": item_names("shipComponent"), "weapons": weapons(working=unless("class", "hangar"))}


def _named_crew(path: str, id_at: str = "") -> Callable[[Actor], Iterator[Post]]:
    def posts(ship: Actor) -> Iterator[Post]:
        crew = look_up(ship.source, path)
        for post in crew if isinstance(crew, dict) else ():
            if actor_id := look_up(crew, post + id_at):
                yield ROLES.get(post), f"Actor.{actor_id}"

    return posts


def _flat_skills(character: Actor) -> Iterator[Skill]:
    """The roll bonus is 0 where the world's setting has already added it to the value."""
    for key in tables_in(character.prepared, "skills"):
        value = total(character, f"skills.{key}.value", f"skills.{key}.itemBonus.rollBonus")
        yield Skill(key, "", value, look_up(character.source, f"skills.{key}.advance") != "untrained")


LR_SHIP = ShipProfile(
    key="LR",
    system="rogue-trader",
    rulesets=WARHAMMER,
    types=("ship",),
    shape=("hull.integrity",),
    cells=lambda ship: (
        value_and_max(ship, "hull", "hull.integrity")
        | value_and_max(ship, "crew", "crew.count")
        | value_and_max(ship, "morale", "crew.morale")
    ),
    stats={
        "crew_rating": worded("crew.skill", {"incompetent": 10} | CREW_RATINGS),
        "armour": number("engineering.armour"),
        "manoeuvrability": number("engineering.maneuverability"),
        "void_shields": number("engineering.shields"),
        **FITTINGS,
    },
    posts=_named_crew("crew.namedCrew", ".actor"),
)
NF_SHIP = replace(
    LR_SHIP,
    key="NF",
    shape=("hullIntegrity", "crewCount"),
    cells=lambda ship: (
        value_and_max(ship, "hull", "hullIntegrity")
        | value_and_max(ship, "crew", "crewCount")
        | value_and_max(ship, "morale", "crewMorale")
    ),
    stats={
        "crew_rating": worded("crewSkill", {"incompetent": 20} | CREW_RATINGS),
        "armour": number("armour"),
        "manoeuvrability": number("manoeuvrability"),
        "void_shields": number("shields"),
        **FITTINGS,
    },
    posts=_named_crew("namedCrew"),
)

LR_CHARACTER = CharacterProfile(
    key="LR",
    system="rogue-trader",
    rulesets=WARHAMMER,
    types=("explorer", "npc"),
    shape=("skills.navigate_warp",),
    cells=usual_tracks(counts_up=True, corruption="corruption.value"),
    skills=skills(_flat_skills, prepared("value")),
)
NF_CHARACTER = replace(
    LR_CHARACTER,
    key="NF",
    shape=("skills.navigate.specialities",),
    cells=usual_tracks(counts_up=True),
    skills=skills(with_specialities("total", trained_from=0), prepared("total")),
)
VENDARE_CHARACTER = replace(
    NF_CHARACTER,
    key="Vendare",
    system="dark-heresy",
    rulesets=("black-crusade", "rogue-trader"),
    types=("acolyte", "npc"),
)

SHIPS = (LR_SHIP, NF_SHIP)
CHARACTERS = (LR_CHARACTER, NF_CHARACTER, VENDARE_CHARACTER)

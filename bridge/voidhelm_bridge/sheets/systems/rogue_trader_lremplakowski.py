"""LRemplakowski's Rogue Trader, from version 1.2. It continues nachofunk's."""

from collections.abc import Iterator

from voidhelm_rules.dotted import look_up

from ...protocol.inbound import Actor
from ..percentile import Skill, prepared, skills, usual_tracks
from ..profile import WARHAMMER, CharacterProfile, ShipProfile
from ..readers import number, tables_in, total, value_and_max, worded
from .rogue_trader_nachofunk import CREW_RATINGS, FITTINGS, named_crew


def _flat_skills(character: Actor) -> Iterator[Skill]:
    """The roll bonus is 0 where the world's setting has already added it to the value."""
    for key in tables_in(character.prepared, "skills"):
        value = total(character, f"skills.{key}.value", f"skills.{key}.itemBonus.rollBonus")
        yield Skill(key, "", value, look_up(character.source, f"skills.{key}.advance") != "untrained")


SHIP = ShipProfile(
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
    posts=named_crew("crew.namedCrew", ".actor"),
)
CHARACTER = CharacterProfile(
    key="LR",
    system="rogue-trader",
    rulesets=WARHAMMER,
    types=("explorer", "npc"),
    shape=("skills.navigate_warp",),
    cells=usual_tracks(counts_up=True, suffix=".value"),
    skills=skills(_flat_skills, prepared("value")),
)

"""LRemplakowski's Rogue Trader system, from 1.2."""

from collections.abc import Iterator

from voidhelm_rules.form import look_up

from ..protocol.inbound import Actor
from .cells import Count, Wounds, whole
from .profile import (
    WARHAMMER,
    CharacterProfile,
    Reader,
    ShipProfile,
    item_names,
    number,
    value_and_max,
    weapons,
    worded,
)

ROLES = {
    "masterWarp": "navigator",
    "lordCaptain": "captain",
    "masterHelmsman": "pilot",
    "masterChirurgeon": "healer",
    "confessor": "missionary",
    "cartographer": "astrographer",
}
SKILLS = {
    "navigation_warp": "navigate_warp",
    "navigation_stellar": "navigate_stellar",
    "psyniscience": "psyniscience",
    "pilot": "pilot_spacecraft",
    "tech_use": "techUse",
    "command": "command",
    "scrutiny": "scrutiny",
    "charm": "charm",
    "deceive": "deceive",
    "medicae": "medicae",
    "common_lore_ecclesiarchy": "commonLore_ecclesiarchy",
    "forbidden_lore_daemonology": "forbiddenLore_daemonology",
    "scholastic_lore_occult": "scholasticLore_occult",
    "trade_astrographer": "trade_astrographer",
}
CHARACTERISTICS = {
    "perception": "perception",
    "willpower": "willpower",
    "intelligence": "intelligence",
    "ballistic_skill": "ballisticSkill",
}
CREW_RATINGS = {"incompetent": 10, "competent": 30, "crack": 40, "veteran": 50, "elite": 60}


def _posts(ship: Actor) -> Iterator[tuple[str | None, str]]:
    for post in look_up(ship.source, "crew.namedCrew") or {}:
        if actor_id := look_up(ship.source, f"crew.namedCrew.{post}.actor"):
            yield ROLES.get(post), f"Actor.{actor_id}"


def _skill(key: str, even_untrained: bool = False) -> Reader:
    """The sheet gives everyone a total in every skill. An untrained one is left for the crew to take."""

    def read(character: Actor) -> int | None:
        total = whole(look_up(character.prepared, f"skills.{key}.value"))
        untrained = look_up(character.source, f"skills.{key}.advance") == "untrained"
        if total is None or (untrained and not even_untrained):
            return None
        return max(0, total + (whole(look_up(character.prepared, f"skills.{key}.itemBonus.rollBonus")) or 0))

    return read


SHIP = ShipProfile(
    key="LR",
    systems=("rogue-trader",),
    rulesets=WARHAMMER,
    types=("ship",),
    shape=("hull.integrity",),
    cells=lambda ship: (
        value_and_max("hull", "hull.integrity")
        | value_and_max("crew", "crew.count")
        | value_and_max("morale", "crew.morale")
    ),
    stats={
        "crew_rating": worded("crew.skill", CREW_RATINGS),
        "armour": number("engineering.armour"),
        "manoeuvrability": number("engineering.maneuverability"),
        "void_shields": number("engineering.shields"),
        "components": item_names("shipComponent"),
        "weapons": weapons(),
    },
    posts=_posts,
)

CHARACTER = CharacterProfile(
    key="LR",
    systems=("rogue-trader",),
    rulesets=WARHAMMER,
    types=("explorer", "npc"),
    shape=("skills.navigate_warp",),
    cells=lambda character: {
        "wounds": Wounds(path="wounds.value", most="wounds.max", critical="wounds.critical", counts_up=True),
        "corruption": Count(path="corruption.value"),
        "fate": Count(path="fate.value"),
    },
    skills={
        **{skill: _skill(key) for skill, key in SKILLS.items()},
        "awareness": _skill("awareness", even_untrained=True),
        **{skill: number(f"characteristics.{key}.value") for skill, key in CHARACTERISTICS.items()},
    },
)

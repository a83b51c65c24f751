"""nachofunk's Rogue Trader. LRemplakowski's kept the same shape until its version 1.2."""

from collections.abc import Callable, Iterator

from voidhelm_rules.dotted import look_up

from ...protocol.inbound import Actor
from ..percentile import prepared, skills, usual_tracks, with_specialities
from ..profile import WARHAMMER, CharacterProfile, Post, ShipProfile
from ..readers import item_names, number, unless, value_and_max, weapons, worded

ROLES = {
    "masterWarp": "navigator",
    "lordCaptain": "captain",
    "masterHelmsman": "pilot",
    "masterChirurgeon": "healer",
    "masterTelepathica": "astropath",
    "confessor": "missionary",
    "cartographer": "astrographer",
}
CREW_RATINGS = {"competent": 30, "crack": 40, "veteran": 50, "elite": 60}
FITTINGS = {"components": item_names("shipComponent"), "weapons": weapons(working=unless("class", "hangar"))}


def named_crew(path: str, id_at: str = "") -> Callable[[Actor], Iterator[Post]]:
    def posts(ship: Actor) -> Iterator[Post]:
        crew = look_up(ship.source, path)
        for post in crew if isinstance(crew, dict) else ():
            if actor_id := look_up(crew, post + id_at):
                yield ROLES.get(post), f"Actor.{actor_id}"

    return posts


SHIP = ShipProfile(
    key="NF",
    system="rogue-trader",
    rulesets=WARHAMMER,
    types=("ship",),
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
    posts=named_crew("namedCrew"),
)

CHARACTER = CharacterProfile(
    key="NF",
    system="rogue-trader",
    rulesets=WARHAMMER,
    types=("explorer", "npc"),
    shape=("skills.navigate.specialities",),
    cells=usual_tracks(counts_up=True),
    skills=skills(with_specialities("total", trained_from=0), prepared("total")),
)

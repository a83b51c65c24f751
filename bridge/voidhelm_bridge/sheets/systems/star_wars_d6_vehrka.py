"""vehrka's Star Wars D6, which has no ships."""

from functools import partial

from voidhelm_rules.star_wars.dice_code import PIPS_PER_DIE

from ...protocol.inbound import Actor, Item
from ..cells import Count
from ..dice_codes import skill_codes
from ..profile import STAR_WARS, CharacterProfile
from ..readers import total


def _attribute(actor: Actor, key: str) -> int:
    return PIPS_PER_DIE * total(actor, f"{key.upper()}.dice") + total(actor, f"{key.upper()}.pips")


def _skill(actor: Actor, item: Item) -> int:
    attribute = _attribute(actor, str(item.source.get("attribute")))
    return attribute + PIPS_PER_DIE * total(item, "rank") + total(item, "rankPips")


CHARACTER = CharacterProfile(
    key="vehrka",
    system="starwarsd6",
    rulesets=STAR_WARS,
    types=("character", "npc"),
    shape=("MEC.dice",),
    cells=lambda character: {
        "character_points": Count(path="characterPoints"),
        "force_points": Count(path="forcePoints"),
    },
    skills=partial(skill_codes, _attribute, _skill),
)

"""What the D6 systems' characters share: skills that are items, counted in pips above an attribute."""

from collections.abc import Callable

from voidhelm_rules.inputs import spelt
from voidhelm_rules.star_wars.dice_code import PIPS_PER_DIE, DiceCode

from ..protocol.inbound import Actor, Item
from .readers import fitted, under_each_name

SHIP_REPAIR = ("Space Transports", "Starfighter", "Capital Ship", "Starship", "Flight Systems", "")
# Each skill's attribute, and the names that it goes by.
SKILLS = {
    "astrogation": ("mec", ["Astrogation", "Navigation"]),
    "repair": ("tec", [f"{kind} Repair" for kind in SHIP_REPAIR]),
    "survival": ("kno", ["Survival"]),
    "stamina": ("str", ["Stamina"]),
}


def skill_codes(
    attribute: Callable[[Actor, str], int], skill: Callable[[Actor, Item], int], actor: Actor
) -> dict[str, str]:
    """The best of each skill's items, or else its attribute. Both functions count in pips."""
    codes = {}
    for key, (default, names) in SKILLS.items():
        items = (item for item in under_each_name(fitted(actor, ["skill"])) if spelt(item.name, names))
        pips = max((skill(actor, item) for item in items), default=attribute(actor, default))
        if pips >= PIPS_PER_DIE:
            codes[key] = str(DiceCode(pips))
    return codes

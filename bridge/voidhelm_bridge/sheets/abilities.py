"""Finds the abilities that the rules know among a character's items."""

from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.inputs import LONGEST_NAME
from voidhelm_rules.officers.abilities import Tables
from voidhelm_rules.officers.plan import Rulings

from ..protocol.inbound import Actor
from .readers import under_each_name

DETAILS = ("craftsmanship", "specialization")
"""Fields that finish an item's name: which Navis Prima it is, or what someone is Talented at."""


def abilities_on(character: Actor, rules: Rules) -> list[str]:
    """Their keys. Any type of item counts, since each system files talents and powers its own way."""
    tables, rulings = rules.tables, rules.rulings
    if not (isinstance(tables, Tables) and isinstance(rulings, Rulings) and rulings.abilities_from_sheets):
        return []
    found = set()
    for item in under_each_name(character.items):
        details = [each[:LONGEST_NAME] for key in DETAILS if isinstance(each := item.source.get(key), str)]
        found.add(tables.ability_named(item.name[:LONGEST_NAME], filter(None, details)))
    return [key for key, row in tables.abilities.items() if key in found and row.has_effect]

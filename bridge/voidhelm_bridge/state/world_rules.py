"""The rules and the sheet profiles that a world sails under."""

from collections.abc import Iterator

from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput
from voidhelm_rules.ruleset import AnyRuleset

from ..config.rulesets import rulesets
from ..sheets import known, mapped
from ..sheets.field_map import FieldMap
from ..sheets.profile import CharacterProfile, ShipProfile
from ..state.transaction import WorldTransaction


def field_maps(sitting: WorldTransaction, subject: str) -> Iterator[tuple[FieldMap, AnyRuleset]]:
    for fields in sitting.every(FieldMap).values():
        if fields.subject == subject and fields.ruleset in rulesets():
            yield fields, rulesets()[fields.ruleset]


def ship_profiles(sitting: WorldTransaction) -> list[ShipProfile]:
    """The GM's own come first."""
    own = [mapped.ship_profile(*each) for each in field_maps(sitting, "ship")]
    return own + [profile for profile in known.ships() if profile.system == sitting.system]


def character_profiles(sitting: WorldTransaction) -> list[CharacterProfile]:
    own = [mapped.character_profile(*each) for each in field_maps(sitting, "character")]
    return own + [profile for profile in known.characters() if profile.system == sitting.system]


def ship_types(sitting: WorldTransaction) -> list[str]:
    return sorted({kind for profile in ship_profiles(sitting) for kind in profile.types})


def world_ruleset(sitting: WorldTransaction) -> str:
    """The GM's choice, or else the one that suits the game system."""
    suited = (profile.rulesets[0] for profile in (*ship_profiles(sitting), *character_profiles(sitting)))
    candidates = (sitting.settings().ruleset, *suited, *rulesets())
    return next(key for key in candidates if key is not None and key in rulesets())


def rules_in_force(sitting: WorldTransaction, ruleset: str) -> Rules:
    """The house rules, with the rulings that the GM has switched in Foundry laid over them."""
    rules = sitting.services.rulebooks.rules(ruleset)
    try:
        return rules.switched(sitting.settings().rulings.get(ruleset, {}))
    except BadInput:
        return rules  # An added ruleset has dropped a ruling since.

"""The rules and the sheet profiles that a world sails under."""

from collections.abc import Iterator

from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput
from voidhelm_rules.ruleset import AnyRuleset

from ..config.rulesets import Rulebooks, rulesets
from ..sheets import known, mapped
from ..sheets.field_map import FieldMap
from ..sheets.profile import CharacterProfile, ShipProfile
from ..store.documents import Documents
from .world import Settings


class WorldRules:
    def __init__(self, documents: Documents, rulebooks: Rulebooks, system: str) -> None:
        self._documents = documents
        self.rulebooks = rulebooks
        self.system = system

    def field_maps(self, subject: str) -> Iterator[tuple[FieldMap, AnyRuleset]]:
        for fields in self._documents.every(FieldMap).values():
            if fields.subject == subject and fields.ruleset in rulesets():
                yield fields, rulesets()[fields.ruleset]

    def ship_profiles(self) -> list[ShipProfile]:
        """The GM's own come first."""
        own = [mapped.ship_profile(*each) for each in self.field_maps("ship")]
        return own + [profile for profile in known.ships() if profile.system == self.system]

    def character_profiles(self) -> list[CharacterProfile]:
        own = [mapped.character_profile(*each) for each in self.field_maps("character")]
        return own + [profile for profile in known.characters() if profile.system == self.system]

    def ship_types(self) -> list[str]:
        return sorted({kind for profile in self.ship_profiles() for kind in profile.types})

    def ruleset_key(self) -> str:
        """The GM's choice, or else the one that suits the game system."""
        suited = (profile.rulesets[0] for profile in (*self.ship_profiles(), *self.character_profiles()))
        candidates = (Settings.of(self._documents).ruleset, *suited, *rulesets())
        return next(key for key in candidates if key is not None and key in rulesets())

    def in_force(self, ruleset: str | None = None) -> Rules:
        """The house rules of this ruleset, or of the world's, with the rulings that the GM has switched."""
        rules = self.rulebooks.rules(ruleset or self.ruleset_key())
        switched = Settings.of(self._documents).rulings.get(rules.ruleset.key, {})
        try:
            return rules.switched(switched)
        except BadInput:
            return rules  # A plug-in has dropped a ruling since the GM switched it.

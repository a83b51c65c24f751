"""The rules and the sheet profiles that a world sails under."""

from collections.abc import Iterator
from dataclasses import replace

from voidhelm_rules.decks import Deck
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput
from voidhelm_rules.ruleset import AnyRuleset

from ..config.rulesets import Rulebooks, rulesets
from ..sheets import known, mapped
from ..sheets.field_map import FieldMap
from ..sheets.profile import CharacterProfile, ShipProfile
from ..store.documents import Documents
from .decks import decks_of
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

    def ship_fields(self) -> dict[str, list[str]]:
        """For each type that may hold people as well as ships, the paths of which a ship has one."""
        shared = {kind for profile in self.character_profiles() for kind in profile.types}
        shared |= {fields.actor_type for fields, _ in self.field_maps("ship")}
        profiles, found = self.ship_profiles(), {}
        for kind in sorted(shared):
            shapes = [profile.shape for profile in profiles if kind in profile.types]
            if shapes and all(shapes):
                found[kind] = [shape[0] for shape in shapes]
        return found

    def ruleset_key(self) -> str:
        """The GM's choice, or else the one that suits the game system."""
        suited = (profile.rulesets[0] for profile in (*self.ship_profiles(), *self.character_profiles()))
        candidates = (Settings.of(self._documents).ruleset, *suited, *rulesets())
        return next(key for key in candidates if key is not None and key in rulesets())

    def defaults(self, ruleset: str) -> Rules:
        """The house rules, and in a new world each new ruling that they do not mention."""
        rules = self.rulebooks.rules(ruleset)
        if not Settings.of(self._documents).new_rulings:
            return rules
        filed = rules.rulings.model_fields_set
        return rules.switched(
            {key: new for key, new in rules.ruleset.new_rulings.items() if key not in filed}
        )

    def in_force(self, ruleset: str | None = None) -> Rules:
        """The house rules of this ruleset, or of the world's, with what the GM has set under Rules."""
        rules = self.defaults(ruleset or self.ruleset_key())
        settings = Settings.of(self._documents)
        switched = settings.rulings.get(rules.ruleset.key, {})
        if names := settings.component_names.get(rules.ruleset.key):
            rules = replace(rules, tables=rules.tables.with_aliases(names))
        try:
            return rules.switched(switched)
        except BadInput:
            return rules  # A plug-in has dropped a ruling since the GM switched it.

    def with_decks(self, ruleset: str | None = None) -> Rules:
        """The same, with the world's own decks as well."""
        rules = self.in_force(ruleset)
        return replace(rules, decks=self.decks(rules.ruleset.key))

    def decks(self, ruleset: str) -> tuple[Deck, ...]:
        """The world's own and the house rules', where each of the world's hides a file's copy of it."""
        filed, own = self.rulebooks.rules(ruleset).decks, decks_of(self._documents, ruleset)
        return tuple({deck.key: deck for deck in (*filed, *own)}.values())

"""The actors that a form has read, as they will be once all that is owed to them has landed."""

from collections.abc import Iterable

from voidhelm_rules.dotted import look_up
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.text import Text, as_text

from ...config.phrases import SAY
from ...play.attachments import attached
from ...protocol.inbound import Actor, Request
from ...sheets.abilities import abilities_on
from ...sheets.cells import Values
from ...sheets.profile import ShipProfile, profile_for
from ...sheets.reading import Reading, known_to, officer_model, read_character, read_ship
from ...state import ships
from ...state.transaction import WorldTransaction


class SheetsAtHand:
    """`ship` is what the ship's sheet says, tracks included. The rest goes by the actor's UUID."""

    def __init__(self, world: WorldTransaction, request: Request, ruleset: AnyRuleset) -> None:
        self._rules, self._ledgers, self._ships = world.rules, world.ledgers, world.ships
        self._request, self._ruleset = request, ruleset
        self._character_profiles = world.rules.character_profiles()
        self.character_types = {kind for profile in self._character_profiles for kind in profile.types}
        self._in_force = world.rules.in_force(ruleset.key)
        self.ship: ships.Values = {}
        self.damaged: list[str] = []
        """The parts that the ship's own sheet has as damaged."""
        self.characters: dict[str, ships.Officer] = {}
        self.readings: dict[str, Reading] = {}
        self.settled: dict[str, Values] = {}

    def actors(self, uuids: Iterable[str]) -> dict[str, Actor | None]:
        """Raises `Lacking`, which has the tab send the request again with them attached."""
        return attached(self._request, [*self.readings, *uuids])

    def read_ship(self, ship: Actor) -> ShipProfile | None:
        profiles = (each for each in self._rules.ship_profiles() if self._ruleset.key in each.rulesets)
        profile = profile_for(ship, profiles)
        self.ship = self._settle(ship.uuid, read_ship(ship, profile, self._ruleset))
        self.damaged = self.readings[ship.uuid].found.get("damaged", [])
        return profile

    def read_characters(self, uuids: Iterable[str]) -> None:
        profiles = [each for each in self._character_profiles if self._ruleset.key in each.rulesets]
        for uuid, actor in self.actors(uuids).items():
            if actor and uuid not in self.readings:
                entry = self._settle(uuid, read_character(actor, profile_for(actor, profiles), self._ruleset))
                entry = self._with_abilities(self._kept(uuid) | entry, actor)
                self.characters[uuid] = ships.Officer(id=uuid, sheet=uuid).with_entry(entry)

    def _with_abilities(self, entry: ships.Values, character: Actor) -> ships.Values:
        """The sheet says which they have. All that is kept is which of those were switched off."""
        kept = entry.pop("on_sheet", None)
        if found := abilities_on(character, self._in_force):
            entry["on_sheet"] = {key: look_up(kept, key) is not False for key in found}
        return entry

    def _kept(self, uuid: str) -> ships.Values:
        """What Voidhelm keeps for a character, because their sheet has no field for it."""
        kept = known_to(self._ruleset, officer_model(self._ruleset), self._ships.kept_for(uuid))
        return {key: value for key, value in kept.items() if key not in self.readings[uuid].cells}

    def _settle(self, uuid: str, reading: Reading) -> ships.Values:
        values = self._ledgers[uuid].with_what_is_owed(reading.values, reading.receipts)
        self.readings[uuid], self.settled[uuid] = reading, values
        return reading.with_tracks(self._ruleset, values)

    def remarks(self) -> list[Text]:
        """What was on the sheets and could not be used."""
        remarks = []
        for reading in self.readings.values():
            name = reading.found["name"]
            remarks += [
                SAY("muster.left_out", name=name, key=key, cause=as_text(cause))
                for key, cause in (*reading.problems, *reading.refused)
            ]
            remarks += [SAY("muster.idle_weapon", name=weapon) for weapon in reading.idle_weapons]
            remarks += reading.cuts
        return remarks + [SAY("muster.damaged_on_sheet", part=part) for part in self.damaged]

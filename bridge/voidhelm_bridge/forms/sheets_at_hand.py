"""The actors that a form has read, as they will be once all that is owed to them has landed."""

from collections.abc import Iterable

from voidhelm_rules.inputs import Raw
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.text import Text, as_text

from ..config.phrases import SAY
from ..play import world_rules
from ..play.attachments import attached
from ..protocol.inbound import Actor, Request
from ..sheets.cells import Values
from ..sheets.profile import ShipProfile, profile_for
from ..sheets.reading import Reading, read_character, read_ship
from ..state.transaction import WorldTransaction


class SheetsAtHand:
    """Everything here goes by the actor's UUID."""

    def __init__(self, sitting: WorldTransaction, request: Request, ruleset: AnyRuleset) -> None:
        self.sitting = sitting
        self.request = request
        self.ruleset = ruleset
        self.readings: dict[str, Reading] = {}
        self.found: dict[str, Raw] = {}
        """Each reading in the keys of a voyage file, tracks included."""
        self.settled: dict[str, Values] = {}

    def actors(self, uuids: Iterable[str]) -> dict[str, Actor | None]:
        """Raises `Lacking`, which has the tab send the request again with them attached."""
        return attached(self.request, [*self.readings, *uuids])

    def read_ship(self, ship: Actor) -> ShipProfile | None:
        profiles = (
            each for each in world_rules.ship_profiles(self.sitting) if self.ruleset.key in each.rulesets
        )
        profile = profile_for(ship, profiles)
        self._note(ship.uuid, read_ship(ship, profile, self.ruleset))
        return profile

    def read_characters(self, uuids: Iterable[str]) -> None:
        profiles = [
            each for each in world_rules.character_profiles(self.sitting) if self.ruleset.key in each.rulesets
        ]
        for uuid, actor in self.actors(uuids).items():
            if actor and uuid not in self.readings:
                self._note(uuid, read_character(actor, profile_for(actor, profiles), self.ruleset))

    def _note(self, uuid: str, reading: Reading) -> None:
        values = self.sitting.ledger(uuid).with_what_is_owed(reading.values, reading.receipts)
        self.readings[uuid], self.settled[uuid] = reading, values
        self.found[uuid] = reading.with_tracks(self.ruleset, values)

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
        return remarks

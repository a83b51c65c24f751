"""Gathers a ship and its officers from their sheets, and from what people typed in last time."""

from collections.abc import Sequence

from voidhelm_rules import plan
from voidhelm_rules.dotted import look_up
from voidhelm_rules.errors import Refusal
from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.plan import MOST_OFFICERS
from voidhelm_rules.text import Text
from voidhelm_rules.tracks import TrackKey

from ..config.phrases import SAY
from ..play.rights import require_owner
from ..protocol.inbound import FillForm, Request
from ..sheets.cells import whole
from ..sheets.profile import Post
from ..sheets.reading import known_to, ship_model
from ..state.ships import Officer, Values
from ..state.transaction import WorldTransaction
from ..state.world import Settings
from . import officers
from .basis import Basis
from .draft import Draft
from .officer_section import complete_officer_section
from .sheets_at_hand import SheetsAtHand

LONGEST_LIST = 500
LONGEST_UUID = 200
EMBEDDED_PILOT = "Officer.pilot"
"""The id of an officer who is part of the ship's own sheet."""


class ShipDraft:
    """What Navigate and a sheetless ship's own sheet both start from.

    `record` is the ship as it is stored, `start` the form before any edit, and `posted` the UUIDs of
    the actors who sail without being picked.
    """

    def __init__(self, world: WorldTransaction, request: Request, order: FillForm) -> None:
        self._ships, self._new_id = world.ships, world.new_id
        self.request = request
        self.rules = world.rules.in_force()
        self.ruleset = self.rules.ruleset
        self.say = self.ruleset.speaking(self.rules.tables)
        self.record = world.ships[order.subject]
        self.sheets = SheetsAtHand(world.rules, world.ledgers, request, self.ruleset)
        self.remarks: list[Text] = []

        named, pilot = self._read_ship()
        party = [(None, uuid) for uuid in request.surroundings.party if uuid not in self.record.ashore]
        posts = [post for post in (*named, *party) if post[1] != self.record.id]
        self.posted = list(dict.fromkeys(uuid for _, uuid in posts))[:MOST_OFFICERS]
        picked = [officer.id for officer in self.record.officers if officer.picked]
        picked += [str(uuid) for path, uuid in order.edits.items() if path.endswith(".sheet") and uuid]
        self.sheets.read_characters(
            uuid for uuid in (*self.posted, *picked[: 2 * MOST_OFFICERS]) if len(uuid) <= LONGEST_UUID
        )
        self.start = Draft({"ship": self._ship_fields(), "route": {}}, self._officers(posts, pilot))
        self.remarks += self._absences(named) + self.sheets.remarks()
        self.basis = Basis(order)
        self._lay_basis(Settings.of(world.documents))

    def _lay_basis(self, settings: Settings) -> None:
        start, basis, ship = self.start, self.basis, self.start.fields["ship"]
        basis.rests_on("ship", ship, start.officers, self.owners, self.ruleset.key, settings)
        for uuid, character in self.sheets.characters.items():
            if uuid not in self.posted:
                basis.rests_on(uuid, character)
        aboard = basis.steady("officers", start.officers, lambda officer: officer.id)
        start.officers = [officer or Officer() for officer in aboard]
        for key, rows in ship.items():
            if isinstance(rows, list):
                ship[key] = basis.steady(f"ship.{key}", rows, lambda row: look_up(row, "name") or row)

    @property
    def owners(self) -> list[str]:
        return [self.record.id] if self.record.has_actor else self.record.owners

    def _read_ship(self) -> tuple[list[Post], Officer | None]:
        """Read the ship, if the sender may sail it. Returns its posts, and any pilot on its own sheet."""
        record = self.record
        actor = self.sheets.actors([record.id])[record.id] if record.has_actor else None
        if record.id and not (actor if record.has_actor else record.name):
            raise Refusal("no_such_ship")
        require_owner(self.request.sender, self.owners, "not_your_ship")
        profile = self.sheets.read_ship(actor) if actor else None
        if actor and not profile:
            self.remarks.append(SAY("muster.unread"))
        if not (actor and profile):
            return [], None
        skills = profile.pilot(actor)
        pilot = (
            Officer(id=EMBEDDED_PILOT, name=SAY("muster.pilot").en, player=False, skills=skills)
            if skills
            else None
        )
        return list(profile.posts(actor)), pilot

    def _ship_fields(self) -> Values:
        record, model, on_sheet = self.record, ship_model(self.ruleset), self.sheets.ship
        ship = known_to(self.ruleset, model, record.values | {"name": record.name or None}) | on_sheet
        if record.id and "crew_rating" in self.ruleset.assumed and "crew_rating" not in ship:
            self.remarks.append(SAY("muster.assumed", rating=self.ruleset.assumed["crew_rating"]))
        # A maximum that Voidhelm keeps must not hold back a track that has since been raised on the sheet.
        for track in map(TrackKey.of, on_sheet):
            if track.maximum in ship.keys() - on_sheet.keys():
                ship[track.maximum] = max(whole(ship[track.maximum]) or 0, whole(ship[track]) or 0)
        return known_to(self.ruleset, model, self.ruleset.assumed) | ship | {"damaged": list(record.damaged)}

    def _officers(self, posts: list[Post], pilot: Officer | None) -> list[Officer]:
        aboard = officers.at_their_posts(self.sheets.characters, posts)
        for remembered in self.record.officers:
            officers.recall(self.ruleset, aboard, self.sheets.characters, remembered)
        if pilot:
            aboard.insert(0, pilot)
        officers.appoint_navigator(self.ruleset, aboard)
        return aboard[:MOST_OFFICERS]

    def _absences(self, posts: list[Post]) -> list[Text]:
        picked = [(officer.role, officer.id) for officer in self.record.officers if officer.picked]
        gone = dict.fromkeys(role for role, uuid in (*posts, *picked) if uuid not in self.sheets.readings)
        return [SAY("muster.deleted", role=role) if role else SAY("muster.deleted_officer") for role in gone]

    def apply(self, draft: Draft, path: str, value: str | bool) -> None:
        """Make an edit. Picking a character fills their row in, and naming a Navigator relieves the last."""
        row, key = draft.officer_field(path) or (0, "")
        if key != "sheet":
            draft.edit(path, value)
            if key == "role" and value == officers.NAVIGATOR:
                officers.appoint_navigator(self.ruleset, draft.officers, draft.officers[row])
        elif value in self.sheets.characters and value in {choice.key for choice in self.characters()}:
            character = self.sheets.characters[str(value)]
            draft.officers[row] = officers.from_sheet(character, draft.officers[row].role, picked=True)
            officers.appoint_navigator(self.ruleset, draft.officers)
        elif not value and draft.officers[row].sheet:
            draft.officers[row] = Officer()

    def characters(self) -> list[Choice]:
        """Those whom the sender may bring aboard."""
        listed = [
            Choice(key=each.uuid, label=Text(en=each.name))
            for each in self.request.surroundings.directory
            if each.type in self.sheets.character_types and each.uuid not in (self.record.id, *self.posted)
        ]
        return sorted(listed, key=lambda choice: choice.label.en.casefold())[:LONGEST_LIST]

    def lay_out(self, draft: Draft) -> list[Section]:
        form, characters = Form(self.say, draft.whole(), self.ruleset.plan_type), self.characters()
        self.ruleset.form(form, self.rules.tables)
        for section in form.sections:
            if section.key.startswith("officers."):
                complete_officer_section(section, form, self.ruleset, draft.officers, characters)
        return [section for section in form.sections if section.fields]

    def remember(
        self, ship: plan.Ship, aboard: list[Officer], checked: Sequence[plan.Officer]
    ) -> list[Officer]:
        """Store whatever no sheet supplies of the ship, and of those `aboard` as they have been `checked`.

        Returns the officers, among whom newcomers now have their ids.
        """
        aboard = [
            officer.with_entry(entry.model_dump(mode="json", exclude_none=True))
            for officer, entry in zip(aboard, checked, strict=True)
        ]
        for officer in aboard:
            officer.id = officer.id or f"Officer.{self._new_id()}"
        record, reading = self.record, self.sheets.readings.get(self.record.id)
        elsewhere = {"name", "damaged", *(reading.found | reading.cells if reading else ())}
        of_other_rulesets = {
            key: value for key, value in record.values.items() if key not in type(ship).model_fields
        }
        record.name, record.damaged = "" if reading else ship.name, list(ship.damaged)
        record.values = of_other_rulesets | ship.model_dump(mode="json", exclude=elsewhere, exclude_none=True)
        record.officers = [
            officers.beyond_the_sheet(each, self.sheets.characters[each.id], each.id not in self.posted)
            if each.sheet
            else each
            for each in aboard
            if each.id != EMBEDDED_PILOT
        ]
        self._ships.put(record)
        return aboard

"""Gathers a ship and its officers from their sheets, and from what people typed in last time."""

from voidhelm_rules.dotted import put
from voidhelm_rules.errors import Refusal
from voidhelm_rules.form import Choice, Form, Section, look_up
from voidhelm_rules.inputs import Raw
from voidhelm_rules.plan import MOST_OFFICERS
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..play import fleet, world_rules
from ..play.rights import require_owner
from ..protocol.inbound import FillForm, Request
from ..sheets.cells import whole
from ..sheets.profile import Post
from ..sheets.reading import known_to, officer_model, ship_model
from ..state.transaction import WorldTransaction
from ..state.world import ShipNotes
from . import officers
from .officer_section import complete_officer_section
from .sheets_at_hand import SheetsAtHand

LONGEST_LIST = 500
LONGEST_UUID = 200


class ShipDraft:
    """`draft` has the keys of a voyage file. `aboard` are the actors who sail without being picked."""

    def __init__(self, sitting: WorldTransaction, request: Request, order: FillForm) -> None:
        self.sitting = sitting
        self.request = request
        self.subject = order.subject
        self.rules = world_rules.rules_in_force(sitting, world_rules.world_ruleset(sitting))
        self.ruleset = self.rules.ruleset
        self.say = self.ruleset.speaking(self.rules.tables)
        self.notes = sitting.get(ShipNotes, self.subject) or ShipNotes()
        self.sheets = SheetsAtHand(sitting, request, self.ruleset)
        self.readings, self.found = self.sheets.readings, self.sheets.found
        self.remarks: list[Text] = []
        self.pilot: Raw | None = None

        party = [(None, uuid) for uuid in request.surroundings.party if uuid not in self.notes.ashore]
        named = self._read_ship()
        posts = [post for post in (*named, *party) if post[1] != self.subject]
        self.aboard = list(dict.fromkeys(uuid for _, uuid in posts))[:MOST_OFFICERS]
        picked = [row["sheet"] for row in self.notes.officers if row.get("picked")]
        picked += [str(uuid) for path, uuid in order.edits.items() if path.endswith(".sheet") and uuid]
        self.sheets.read_characters(
            uuid for uuid in (*self.aboard, *picked[: 2 * MOST_OFFICERS]) if len(uuid) <= LONGEST_UUID
        )
        self.draft: Raw = {"ship": self._ship(), "officers": self._officers(posts), "route": {}}
        self.remarks += self._absences(named) + self.sheets.remarks()

    @property
    def is_kept(self) -> bool:
        return not self.subject or self.subject.startswith(fleet.KEPT)

    @property
    def owners(self) -> list[str]:
        return self.notes.owners if self.is_kept else [self.subject]

    def _read_ship(self) -> list[Post]:
        """Read the ship, if the sender may sail it, and return its posts."""
        ship = None if self.is_kept else self.sheets.actors([self.subject])[self.subject]
        if self.subject and not (ship or (self.is_kept and self.notes.ship)):
            raise Refusal("no_such_ship")
        require_owner(self.request.sender, self.owners, "not_your_ship")
        profile = self.sheets.read_ship(ship) if ship else None
        if ship and not profile:
            self.remarks.append(SAY("muster.unread"))
        if not (ship and profile):
            return []
        if skills := profile.pilot(ship):
            self.pilot = {"name": SAY("muster.pilot").en, "player": False, "skills": skills}
        return list(profile.posts(ship))

    def _ship(self) -> Raw:
        model, on_sheet = ship_model(self.ruleset), self.found.get(self.subject, {})
        ship = known_to(self.ruleset, model, self.notes.ship) | on_sheet
        if self.subject and "crew_rating" in self.ruleset.assumed and "crew_rating" not in ship:
            self.remarks.append(SAY("muster.assumed", rating=self.ruleset.assumed["crew_rating"]))
        # A maximum that Voidhelm keeps must not hold back a track that has since been raised on the sheet.
        for track in on_sheet:
            if f"{track}_max" in ship.keys() - on_sheet.keys():
                ship[f"{track}_max"] = max(whole(ship[f"{track}_max"]) or 0, whole(ship[track]) or 0)
        return (
            known_to(self.ruleset, model, self.ruleset.assumed) | ship | {"damaged": list(self.notes.damaged)}
        )

    def _officers(self, posts: list[Post]) -> list[Raw]:
        rows = officers.at_their_posts(self.found, posts)
        for remembered in self.notes.officers:
            added = known_to(self.ruleset, officer_model(self.ruleset), remembered)
            officers.recall(rows, self.found, remembered, added)
        if self.pilot:
            rows.insert(0, self.pilot)
        officers.appoint_navigator(self.ruleset, rows)
        return rows[:MOST_OFFICERS]

    def _absences(self, posts: list[Post]) -> list[Text]:
        picked = [(row.get("role"), row["sheet"]) for row in self.notes.officers if row.get("picked")]
        gone = dict.fromkeys(role for role, uuid in (*posts, *picked) if uuid not in self.found)
        return [SAY("muster.deleted", role=role) if role else SAY("muster.deleted_officer") for role in gone]

    def apply(self, draft: Raw, path: str, value: str | bool) -> None:
        """Make an edit. Picking a character fills their row in, and naming a Navigator relieves the last."""
        row_path, _, key = path.rpartition(".")
        row = look_up(draft, row_path) or {}
        if key != "sheet":
            put(draft, path, value)
            if key == "role" and value == officers.NAVIGATOR:
                officers.appoint_navigator(self.ruleset, _rows(draft), look_up(draft, row_path))
        elif value in self.found and value in {choice.key for choice in self.characters()}:
            role = {"role": row["role"]} if row.get("role") else {}
            put(draft, row_path, officers.row_of(self.found, str(value)) | role | {"picked": True})
            officers.appoint_navigator(self.ruleset, _rows(draft))
        elif not value and "sheet" in row:
            put(draft, row_path, {})

    def characters(self) -> list[Choice]:
        """Those whom the sender may bring aboard."""
        types = {kind for profile in world_rules.character_profiles(self.sitting) for kind in profile.types}
        listed = [
            Choice(key=each.uuid, label=Text(en=each.name))
            for each in self.request.surroundings.directory
            if each.type in types and each.uuid not in (self.subject, *self.aboard)
        ]
        return sorted(listed, key=lambda choice: choice.label.en.casefold())[:LONGEST_LIST]

    def lay_out(self, draft: Raw) -> list[Section]:
        form, characters = Form(self.say, draft, self.ruleset.plan_type), self.characters()
        self.ruleset.form(form, self.rules.tables)
        for section in form.sections:
            if section.key.startswith("officers."):
                complete_officer_section(section, form, self.ruleset, characters)
        return [section for section in form.sections if section.fields]

    def remember(self, ship: Raw, rows: list[Raw]) -> None:
        """Keep in the ship's notes whatever of these, as checked, no sheet supplies."""
        reading, keys = self.readings.get(self.subject), ship_model(self.ruleset).model_fields
        elsewhere = {"damaged", *(reading.found | reading.cells if reading else ())}
        self.notes.damaged = list(ship.get("damaged", ()))
        self.notes.ship = {key: value for key, value in self.notes.ship.items() if key not in keys} | {
            key: value for key, value in ship.items() if key not in elsewhere
        }
        self.notes.officers = [
            officers.to_remember(row, self.found[row["sheet"]], row["sheet"] not in self.aboard)
            if "sheet" in row
            else row
            for row in rows
            if "sheet" in row or not (self.pilot and row["name"] == self.pilot["name"])
        ]
        self.sitting.put(self.notes, self.subject)


def _rows(draft: Raw) -> list[Raw]:
    return [row for row in draft["officers"] if row]

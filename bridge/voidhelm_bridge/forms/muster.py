"""Gathers a ship and its officers from their sheets, and from what people typed in last time."""

from collections.abc import Iterable
from typing import Any, get_args

from voidhelm_rules.errors import Refusal
from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.inputs import Raw
from voidhelm_rules.plan import MOST_OFFICERS
from voidhelm_rules.text import Text

from .. import fleet
from ..kept import as_in_a_file
from ..orders import Lacking, require_owner
from ..protocol.inbound import Actor, FillForm, Request
from ..protocol.outbound import Need
from ..sheets.cells import Values
from ..sheets.reading import Reading, profile_for, read_character, read_ship
from ..sitting import Sitting
from ..words import SAY
from ..world import ShipNotes
from .filling import put

LONGEST_LIST = 500
NAVIGATING_SKILLS = ("navigation_warp", "astrogation")


class Muster:
    """`draft` has the keys of a voyage file. An officer in it with an actor has its UUID as `sheet`."""

    def __init__(self, sitting: Sitting, request: Request, order: FillForm) -> None:
        self.sitting = sitting
        self.request = request
        self.subject = order.subject
        self.rules = fleet.rules_in_force(sitting, fleet.world_ruleset(sitting))
        self.ruleset = self.rules.ruleset
        self.say = self.ruleset.speaking(self.rules.tables)
        fields = self.ruleset.plan_type.model_fields
        self.ship_type, self.officer_type = (
            fields["ship"].annotation,
            get_args(fields["officers"].annotation)[0],
        )
        self.notes = sitting.get(ShipNotes, self.subject) or ShipNotes()
        self.remarks: list[Text] = []
        self.readings: dict[str, Reading] = {}
        """The ship's and every possible officer's, by UUID."""
        self.found: dict[str, Raw] = {}
        """The same, in the keys of a voyage file."""
        self.settled: dict[str, Values] = {}
        """Each one's stored values, as they will be once all that is owed to the sheet has landed."""

        posts = self._read_ship()
        picked = [str(uuid) for path, uuid in order.edits.items() if path.endswith(".sheet") and uuid]
        remembered = [row["sheet"] for row in self.notes.officers if row.get("picked")]
        self.aboard = list(dict.fromkeys((*(uuid for _, uuid in posts), *request.surroundings.party)))
        self._read_characters([*self.aboard, *remembered, *picked][:MOST_OFFICERS])
        ship = self._known(self.notes.ship, self.ship_type) | self.found.get(self.subject, {})
        self.draft: Raw = {
            "ship": ship | {"damaged": list(self.notes.damaged)},
            "officers": self._officers(posts),
            "route": {},
        }

    @property
    def is_kept(self) -> bool:
        return not self.subject or self.subject.startswith(fleet.KEPT)

    @property
    def owners(self) -> list[str]:
        return self.notes.owners if self.is_kept else [self.subject]

    def _actors(self, uuids: list[str]) -> dict[str, Actor | None]:
        actors = self.request.surroundings.actors
        if any(uuid not in actors for uuid in uuids):
            raise Lacking(Need(actors=list(dict.fromkeys((*self.readings, *uuids)))))
        return {uuid: actors[uuid] for uuid in uuids}

    def _read_ship(self) -> list[tuple[str | None, str]]:
        """Read the ship, if the sender may sail it, and return its posts."""
        ship = None if self.is_kept else self._actors([self.subject])[self.subject]
        if self.subject and not (ship or (self.is_kept and self.notes.ship)):
            raise Refusal("no_such_ship")
        require_owner(self.request.sender, self.owners, "not_your_ship")
        if ship is None:
            return []
        profile = profile_for(ship, fleet.ship_profiles(self.sitting), self.ruleset.key)
        if profile is None:
            self.remarks.append(SAY("muster.unread"))
        self._note(read_ship(ship, profile), self.ship_type)
        return list(profile.posts(ship)) if profile else []

    def _read_characters(self, uuids: list[str]) -> None:
        profiles = fleet.character_profiles(self.sitting)
        for actor in self._actors([uuid for uuid in uuids if uuid != self.subject]).values():
            if actor:
                self._note(
                    read_character(actor, profile_for(actor, profiles, self.ruleset.key)), self.officer_type
                )

    def _note(self, reading: Reading, model: Any) -> None:
        reading.cells = {track: cell for track, cell in reading.cells.items() if track in model.model_fields}
        values = self.sitting.ledger(reading.uuid).with_what_is_owed(reading.values, reading.receipts)
        self.settled[reading.uuid] = values
        levels = {track: cell.level(values) for track, cell in reading.cells.items()}
        tracks = {
            track: as_in_a_file(self.ruleset, track, level)
            for track, level in levels.items()
            if level is not None
        }
        self.readings[reading.uuid] = reading
        self.found[reading.uuid] = self._known(reading.found, model) | tracks

    def _known(self, raw: Raw, model: Any) -> Raw:
        """Only the keys that this ruleset has. Sheets and notes may hold those of others."""
        known = {key: value for key, value in raw.items() if key in model.model_fields}
        if "skills" in known:
            known["skills"] = {
                key: value for key, value in known["skills"].items() if f"skill.{key}" in self.say
            }
        return known

    def _officers(self, posts: list[tuple[str | None, str]]) -> list[Raw]:
        rows: dict[str, Raw] = {}
        # Someone who holds two posts is one officer, and the Navigator's post matters most.
        for role, uuid in sorted(posts, key=lambda post: (post[0] != "navigator", post[0] is None)):
            if uuid not in self.found:
                self.remarks.append(
                    SAY("muster.deleted", role=role) if role else SAY("muster.deleted_officer")
                )
            elif uuid not in rows:
                rows[uuid] = self._row(uuid) | ({"role": role} if role else {})
        officers = [
            *rows.values(),
            *(self._row(u) for u in self.aboard if u in self.found and u not in rows and u != self.subject),
        ]
        for remembered in self.notes.officers:
            self._recall(officers, remembered)
        _appoint_navigator(officers)
        return officers

    def _row(self, uuid: str) -> Raw:
        return self.found[uuid] | {"sheet": uuid}

    def _recall(self, officers: list[Raw], remembered: Raw) -> None:
        """What people added last time fills gaps, and never overrules a sheet."""
        uuid, added = remembered.get("sheet"), self._known(remembered, self.officer_type)
        row = next((row for row in officers if uuid and row.get("sheet") == uuid), None)
        if added.get("role") == "navigator" and any(each.get("role") == "navigator" for each in officers):
            del added["role"]
        if row is None:
            if uuid and not (remembered.get("picked") and uuid in self.found):
                return
            officers.append(row := self._row(uuid) if uuid else {})
        row |= added | row | {"skills": added.get("skills", {}) | row.get("skills", {})}

    def apply(self, draft: Raw, path: str, value: str | bool) -> None:
        """Make an edit. Picking a character fills their row in from their sheet."""
        if not path.endswith(".sheet"):
            put(draft, path, value)
        elif value in self.found and value in {choice.key for choice in self.characters()}:
            put(draft, path.removesuffix(".sheet"), self._row(str(value)) | {"picked": True})

    def characters(self) -> list[Choice]:
        types = {kind for profile in fleet.character_profiles(self.sitting) for kind in profile.types}
        listed = [each for each in self.request.surroundings.directory if each.type in types]
        return [Choice(key=each.uuid, label=Text(en=each.name)) for each in listed[:LONGEST_LIST]]

    def lay_out(self, draft: Raw) -> list[Section]:
        """The ruleset's own form, with what an officer who has no sheet needs besides."""
        form = Form(self.say, draft, self.ruleset.plan_type)
        self.ruleset.form(form, self.rules.tables)
        characters = [choice for choice in self.characters() if choice.key not in self.aboard]
        for section in form.sections:
            row = form.value(section.key) if section.key.startswith("officers.") else {"sheet": ""}
            extra = Form(self.say, draft, self.ruleset.plan_type)
            extra.section(section.key, section.title)
            if characters and (not row or row.get("picked")):
                choices = [Choice(key="", label=SAY("muster.typed_in")), *characters]
                extra.field(
                    f"{section.key}.sheet", "choice", SAY("muster.character"), choices=choices, wide=True
                )
            section.fields[:0] = extra.sections[0].fields
            if row and "sheet" not in row:
                extra.section(section.key, section.title)
                for track in self.officer_tracks():
                    if all(field.path != f"{section.key}.{track}" for field in section.fields):
                        extra.field(f"{section.key}.{track}", "number", self.say.name("track", track))
                section.fields += extra.sections[1].fields
        return form.sections

    def officer_tracks(self) -> list[str]:
        return [track for track in self.ruleset.tracks if track in self.officer_type.model_fields]

    def remember(self, ship: Raw, officers: list[Raw]) -> None:
        """Keep in the ship's notes whatever of these, as checked, no sheet supplied."""
        on_sheet = self.found.get(self.subject, {})
        self.notes.damaged = list(ship.get("damaged", ()))
        self.notes.ship |= {key: value for key, value in ship.items() if key not in (*on_sheet, "damaged")}
        self.notes.officers = [self._added_to(row) for row in officers]
        self.sitting.put(self.notes, self.subject)

    def _added_to(self, row: Raw) -> Raw:
        if "sheet" not in row:
            return row
        found = self.found[row["sheet"]]
        skills = {
            key: value for key, value in row.get("skills", {}).items() if key not in found.get("skills", {})
        }
        picked = row["sheet"] not in self.aboard
        return {"sheet": row["sheet"], "picked": picked, "role": row.get("role"), "skills": skills}


def _appoint_navigator(officers: list[Raw]) -> None:
    """Where no sheet names one, the first officer with no other post who can navigate is the Navigator."""
    if all(row.get("role") != "navigator" for row in officers):
        able = (
            row
            for row in officers
            if not row.get("role") and set(NAVIGATING_SKILLS) & set(row.get("skills", ()))
        )
        next(able, {})["role"] = "navigator"


def without_sheets(officers: Iterable[Raw]) -> list[Raw]:
    return [{key: value for key, value in row.items() if key not in ("sheet", "picked")} for row in officers]

"""Gathers a ship and its officers from their sheets, and from what people typed in last time."""

from functools import cached_property

from voidhelm_rules import conditions
from voidhelm_rules.dotted import look_up
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import Refusal
from voidhelm_rules.form import Form, Section
from voidhelm_rules.plan import MOST_OFFICERS, NAVIGATOR
from voidhelm_rules.text import Text
from voidhelm_rules.tracks import TrackKey

from ...config.phrases import SAY
from ...play.rights import require_owner
from ...protocol.inbound import FillForm, Listing, Request
from ...sheets.cells import whole
from ...sheets.profile import Post
from ...sheets.reading import known_to, ship_model
from ...state.ships import Officer, Values
from ...state.transaction import WorldTransaction
from ...state.world import Settings
from ..actor_lists import shortlist
from ..basis import Basis
from . import in_secret, officers
from .conditions import add_conditions
from .draft import Draft
from .officer_section import complete_officer_sections
from .sheets_at_hand import SheetsAtHand

LONGEST_UUID = 200


class ShipDraft:
    """What Navigate and a sheetless ship's own sheet both start from.

    `record` is the ship as it is stored, and `start` the form before any edit. `posted` are the officers
    who sail without being picked, by id, as the sheets have them.
    """

    def __init__(
        self, world: WorldTransaction, request: Request, order: FillForm, rules: Rules | None = None
    ) -> None:
        """`rules` are given for a port call, and are otherwise those of a voyage."""
        self.request = request
        self.rules = rules or world.rules.with_decks()
        self.ruleset = self.rules.ruleset
        self.say = self.ruleset.speaking(self.rules.tables)
        self.record = world.ships[order.subject]
        self.in_secret = in_secret.is_wanted(request, order, self.record)
        self.sheets = SheetsAtHand(world, request, self.ruleset)
        self.remarks: list[Text] = []

        named, pilot = self._read_ship()
        party = [(None, uuid) for uuid in request.surroundings.party if uuid not in self.record.ashore]
        party = [] if self.in_secret else party
        posts = [post for post in (*named, *party) if post[1] != self.record.id]
        self._holders = list(dict.fromkeys(uuid for _, uuid in posts))
        picked = [officer.id for officer in self.record.officers if officer.picked]
        # Nobody may have a sheet read for them that they could not have picked from the list.
        offered = {each.uuid for each in self._pickable}
        picked += [
            str(uuid) for path, uuid in order.edits.items() if path.endswith(".sheet") and uuid in offered
        ]
        wanted = [*self._holders[:MOST_OFFICERS], *picked[: 2 * MOST_OFFICERS]]
        self.sheets.read_characters(uuid for uuid in wanted if len(uuid) <= LONGEST_UUID)
        posted = officers.at_their_posts(self.ruleset, self._may_sail, posts)
        self.posted = {officer.id: officer for officer in (pilot, *posted) if officer}
        self.start = Draft({"ship": self._ship_fields(), "route": {}}, self._officers())
        self.characters, unlisted = shortlist(request, self._pickable, lambda each: Text(en=each.name))
        self.remarks += self._absences(named, wanted) + self.sheets.remarks() + unlisted
        ashore = [
            each.name or "" for uuid, each in self.sheets.characters.items() if uuid not in self._may_sail
        ]
        self.remarks += [SAY("secret.ashore", name=name) for name in ashore]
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
        stored = start.whole()
        for path in basis.edits:
            if path.rpartition(".")[2] in self.ruleset.tracks:
                basis.watch(path, look_up(stored, path))

    @property
    def owners(self) -> list[str]:
        return [self.record.id] if self.record.has_actor else self.record.owners

    @cached_property
    def _may_sail(self) -> officers.Characters:
        """No player's character is aboard a ship that sails in secret."""
        characters = self.sheets.characters
        return {uuid: each for uuid, each in characters.items() if not (self.in_secret and each.player)}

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
            Officer(id=officers.EMBEDDED_PILOT, name=SAY("muster.pilot").en, player=False, skills=skills)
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
        ship["damaged"] = list(dict.fromkeys((*record.damaged, *self.sheets.damaged)))
        if issubclass(model, conditions.Ship):
            ship["conditions"] = record.conditions.model_dump(exclude_defaults=True)
        return known_to(self.ruleset, model, self.ruleset.assumed) | ship

    def _officers(self) -> list[Officer]:
        aboard = [officer.model_copy(deep=True) for officer in self.posted.values()]
        for remembered in self.record.officers:
            officers.recall(self.ruleset, aboard, self._may_sail, remembered)
        if extra := len(aboard[MOST_OFFICERS:]) + len(self._holders[MOST_OFFICERS:]):
            self.remarks.append(SAY("cut.officers", most=MOST_OFFICERS, n=extra))
        del aboard[MOST_OFFICERS:]
        officers.appoint_navigator(self.ruleset, aboard)
        return aboard

    def _absences(self, posts: list[Post], wanted: list[str]) -> list[Text]:
        picked = [(officer.role, officer.id) for officer in self.record.officers if officer.picked]
        missing = set(wanted) - self.sheets.readings.keys()
        gone = dict.fromkeys(role for role, uuid in (*posts, *picked) if uuid in missing)
        return [SAY("muster.deleted", role=role) if role else SAY("muster.deleted_officer") for role in gone]

    @cached_property
    def _pickable(self) -> list[Listing]:
        """Those whom the sender may bring aboard. The directory has only the actors that they own."""
        aboard = {self.record.id, *self._holders}
        return [
            each
            for each in self.request.surroundings.directory
            if each.type in self.sheets.character_types and each.uuid not in aboard
        ]

    def apply(self, draft: Draft, path: str, value: str | bool) -> None:
        """Make an edit. Picking a character fills their row in, and naming a Navigator relieves the last."""
        row, key = draft.officer_field(path) or (0, "")
        if key != "sheet":
            draft.edit(path, value)
            if key == "role" and value == NAVIGATOR:
                officers.appoint_navigator(self.ruleset, draft.officers, draft.officers[row])
        elif value in self._may_sail and any(each.uuid == value for each in self._pickable):
            character = self.sheets.characters[str(value)]
            draft.seat(row, officers.from_sheet(character, draft.officers[row].role, picked=True))
            officers.appoint_navigator(self.ruleset, draft.officers)
        elif not value and draft.officers[row].sheet:
            draft.seat(row, Officer())

    def lay_out(self, draft: Draft) -> list[Section]:
        form = Form(self.say, draft.whole(), self.ruleset.plan_type)
        self.ruleset.form(form, self.rules.tables)
        add_conditions(form, self.rules, self.request.sender.gm)
        complete_officer_sections(form, self.rules, draft.officers, self.characters, self.sheets.readings)
        return [section for section in form.sections if section.fields]

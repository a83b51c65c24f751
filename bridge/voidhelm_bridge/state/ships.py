"""What a world remembers of each ship and its officers."""

from typing import Self

from pydantic import Field, JsonValue

from voidhelm_rules.conditions import Conditions
from voidhelm_rules.dotted import put
from voidhelm_rules.events import Kept
from voidhelm_rules.places import Position
from voidhelm_rules.text import Record

from ..store.documents import Document, Documents

Values = dict[str, JsonValue]
"""Values whose keys belong to a ruleset, as a voyage file has them."""

SHEETLESS = "Ship."
"""The start of the id of a ship that has no actor."""
ENTRY_KEYS = ("name", "role", "other_roles", "player", "skills")


class Officer(Record):
    """Someone aboard. `id` outlasts any change of name, and is their actor's UUID if they have a `sheet`.

    They are `picked` if someone chose them, where others come with the ship's sheet or the party.
    A field is `None` until somebody says, and `values` are the rest of their `[[officers]]` entry.
    `role_under` has the role that they were given under each ruleset, and `role` serves for any other.
    """

    id: str = ""
    sheet: str | None = None
    picked: bool = False
    name: str | None = None
    role: str | None = None
    role_under: dict[str, str | None] = Field(default_factory=dict)
    other_roles: list[str | None] = Field(default_factory=list)
    player: bool | None = None
    skills: Values = Field(default_factory=dict)
    values: Values = Field(default_factory=dict)

    def with_entry(self, entry: Values) -> Self:
        """The same person, as this `[[officers]]` entry describes them."""
        known = {key: entry[key] for key in ENTRY_KEYS if key in entry}
        others = {key: value for key, value in entry.items() if key not in ENTRY_KEYS}
        identity = {"id": self.id, "sheet": self.sheet, "picked": self.picked}
        return self.model_validate(known | identity | {"values": others})

    def entry(self) -> Values:
        """Their `[[officers]]` entry in a voyage file. It is empty for a place that nobody has filled."""
        known = {key: value for key in ENTRY_KEYS if (value := getattr(self, key)) not in (None, {}, [])}
        return known | self.values

    def edit(self, path: str, typed: str | bool) -> None:
        """Set one value of their entry, by its dotted key. It is checked later, with the rest."""
        key, _, below = path.partition(".")
        if key == "skills":
            self.skills[below] = typed
        elif key == "other_roles":
            put(self.other_roles, below, typed)
        elif key in ENTRY_KEYS:
            setattr(self, key, typed)
        else:
            put(self.values, path, typed)


class Character(Document):
    """The `values` that an actor's sheet has no field for. They go with the actor from ship to ship."""

    kind = "character"

    values: Values = {}


class Ship(Document):
    """What no sheet holds of a ship. With no actor, that is all of it.

    `id` is its actor's UUID, or else starts with `SHEETLESS`. With an actor, `name` is the last one seen.
    An officer with a sheet is here only for what that sheet lacks.
    `owners` are users' UUIDs, and `ashore` the players' characters who stay behind.
    On the chart, `sailed` are the legs behind it, as pairs of places, and `ahead` the rest of its journey.
    """

    kind = "ship"

    id: str
    name: str = ""
    damaged: list[str] = []
    conditions: Conditions = Conditions()
    values: Values = {}
    officers: list[Officer] = []
    owners: list[str] = []
    ashore: list[str] = []
    position: Position | None = None
    sailed: list[tuple[str, str]] = []
    ahead: list[str] = []
    follows: str = ""
    """The id of the ship in whose company it is, at sea or in port."""
    pilot: str = ""
    """What was last typed for its Pilot tests as an escort."""
    secret: bool = False
    """Whether it is kept from the players, who then know neither where it is nor how it fares."""

    @property
    def has_actor(self) -> bool:
        return bool(self.id) and not self.id.startswith(SHEETLESS)

    def keep(self, record: Kept, taken_back: bool) -> None:
        """Apply a damaged part, a repair or a condition, or else its opposite."""
        name = record.name
        if record.book == "conditions":
            amount = int(record.values["now"]) - int(record.values["was"])
            self.conditions = self.conditions.moved(name, -amount if taken_back else amount)
        elif (record.book == "damaged") != taken_back:
            self.damaged = [*self.damaged, name]
        elif record.book == "repaired":
            self.damaged = [part for part in self.damaged if part != name]
        elif name in self.damaged:
            self.damaged.remove(name)

    def officer(self, officer_id: str | None) -> Officer | None:
        return next((each for each in self.officers if each.id == officer_id), None)


class Ships:
    """A world's ships, by id."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def find(self, ship_id: str) -> Ship | None:
        ship = self._documents.get(Ship, ship_id)
        for officer in ship.officers if ship else ():
            if officer.sheet:
                officer.values = self.kept_for(officer.sheet)
        return ship

    def kept_for(self, actor: str) -> Values:
        character = self._documents.get(Character, actor)
        return character.values if character else {}

    def __getitem__(self, ship_id: str) -> Ship:
        """Its record, which is blank if it has none yet."""
        return self.find(ship_id) or Ship(id=ship_id)

    def every(self) -> list[Ship]:
        """To read only, since their officers lack what is kept with each character."""
        return list(self._documents.every(Ship).values())

    def sheetless(self) -> list[Ship]:
        return [ship for ship in self.every() if not ship.has_actor]

    def put(self, ship: Ship) -> None:
        stored = ship.model_copy(deep=True)
        for officer in stored.officers:
            if officer.sheet and officer.values:
                self._documents.put(Character(values=officer.values), officer.sheet)
                officer.values = {}
        self._documents.put(stored, ship.id)

    def remove(self, ship_id: str) -> None:
        self._documents.remove(Ship, ship_id)

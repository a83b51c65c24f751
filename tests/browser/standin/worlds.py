"""Worlds for the stand-in. They are plain data: change one freely before handing it to `StandIn`."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal

Source = dict[str, Any]

OWNER = 3


class Role(IntEnum):
    PLAYER = 1
    TRUSTED = 2
    ASSISTANT = 3
    GAMEMASTER = 4


def id_of(name: str) -> str:
    """The id of the user, actor, item or token with this name. It is the same in every run."""
    return hashlib.sha256(name.encode()).hexdigest()[:16]


@dataclass
class User:
    name: str
    role: Role = Role.PLAYER
    character: str | None = None  # an actor's name

    @property
    def id(self) -> str:
        return id_of(f"User {self.name}")

    @property
    def is_gm(self) -> bool:
        return self.role >= Role.ASSISTANT


@dataclass
class Token:
    """An unlinked token. Its actor shares the base actor's id, and keeps its differences in `delta`."""

    name: str
    actor: str  # the base actor's name
    delta: Source = field(default_factory=dict)

    @property
    def uuid(self) -> str:
        """The UUID of the token's synthetic actor."""
        return f"Scene.{id_of('Scene')}.Token.{id_of(self.name)}.Actor.{id_of(self.actor)}"


@dataclass
class World:
    system: str  # a file in client/systems, without ".js"
    users: list[User]
    actors: list[Source] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    messages: list[Source] = field(default_factory=list)
    journal: list[Source] = field(default_factory=list)
    scenes: list[Source] = field(default_factory=list)
    tables: list[Source] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)  # by "namespace.key"
    time: float = 0
    id: str = "koronus-expanse"
    title: str = "The Koronus Expanse"
    sheets: Literal["v1", "v2"] = "v2"  # the application framework of actor and journal sheets
    dice3d: Literal["absent", "shows", "hangs"] = "absent"
    notification_seconds: float = 5  # how long a new message's second copy stays on screen
    chat_delay_seconds: float = 0  # how long the chat takes to draw each new or changed message
    has_scene: bool = True
    # Where a module's emit must put its callback to be acknowledged. Which of these Foundry is, is not known.
    acknowledges: Literal["either", "after_data", "after_options", "never"] = "either"

    def actor(self, name: str) -> Source:
        return {actor["name"]: actor for actor in self.actors}[name]

    def user(self, name: str) -> User:
        return {user.name: user for user in self.users}[name]


def item(name: str, kind: str, system: Source | None = None) -> Source:
    return {"_id": id_of(name), "name": name, "type": kind, "system": system or {}, "flags": {}}


def actor(
    name: str, kind: str, system: Source, *, items: Iterable[Source] = (), owners: Iterable[User] = ()
) -> Source:
    """An actor's stored data. Each browser fills in what `system` leaves out from the system's schema."""
    return {
        "_id": id_of(name),
        "name": name,
        "type": kind,
        "system": system,
        "items": list(items),
        "ownership": {"default": 0} | {owner.id: OWNER for owner in owners},
        "flags": {},
    }


def sample_world() -> World:
    """A Rogue Trader ship, her four officers, two GMs and two players."""
    player = User("Player", character="Navigator")
    second_player = User("Second Player", character="Lord-Captain")
    navigator = _officer(
        {"intelligence": 50, "perception": 50, "willpower": 50},
        {"navigate_warp": "trained", "navigate_stellar": "trained"}
        | {"psyniscience": "expert", "awareness": "trained"},
        fate=2,
    )
    # Advances come in tens, so totals of 55 and 50 from one characteristic need an item's bonus.
    warp_eye = item("Warp Eye", "trait", _skill_bonus("navigate_warp", 5))
    captain = _officer({"fellowship": 50}, {"charm": "trained", "command": "expert"}, fate=2)
    bearing = item("Noble Bearing", "trait", _skill_bonus("charm", 5))
    helmsman = _officer({"agility": 40, "ballisticSkill": 45}, {"pilot_spacecraft": "expert"})
    chirurgeon = _officer({"intelligence": 45}, {"medicae": "expert"})
    return World(
        system="rogue-trader-lr",
        users=[User("Gamemaster", Role.GAMEMASTER), User("Assistant", Role.ASSISTANT), player, second_player],
        actors=[
            _patient_ledger(owner=player),
            actor("Navigator", "explorer", navigator, items=[warp_eye], owners=[player]),
            actor("Lord-Captain", "explorer", captain, items=[bearing], owners=[second_player]),
            actor("Void-master", "npc", helmsman),
            actor("Chirurgeon", "npc", chirurgeon),
        ],
        settings={"rogue-trader.skillModifiersAddValue": True},
    )


def _patient_ledger(owner: User) -> Source:
    posts = {
        "masterWarp": "Navigator",
        "lordCaptain": "Lord-Captain",
        "masterHelmsman": "Void-master",
        "masterChirurgeon": "Chirurgeon",
    }
    system = {
        "hull": {"class": "frigate", "integrity": {"value": 35, "max": 35}},
        "crew": {
            "count": {"value": 100, "max": 100},
            "morale": {"value": 100, "max": 100},
            "skill": "crack",
            "namedCrew": {post: {"actor": id_of(name)} for post, name in posts.items()},
        },
        "engineering": {"armour": 15, "maneuverability": 20, "shields": 1},
    }
    battery = {"class": "macro", "damage": "1d10+2", "side": "dorsal"}
    items = [
        item("Warpsbane Hull", "shipComponent", {"class": "gellarField"}),
        item("Warp Sextant", "shipComponent", {"class": "supplemental"}),
        item("Strelov 1 Warp Engine", "shipComponent", {"class": "warpEngine"}),
        item("Deep Void Augur Array", "shipComponent", {"class": "augurArray"}),
        item("Dorsal Macrocannons", "shipWeapon", battery | {"strength": 3}),
        item("Prow Laser Battery", "shipWeapon", battery | {"strength": 4, "side": "prow"}),
    ]
    return actor("Patient Ledger", "ship", system, items=items, owners=[owner])


def _officer(characteristics: dict[str, int], skills: dict[str, str], fate: int = 0) -> Source:
    ordinary = dict.fromkeys(("weaponSkill", "ballisticSkill", "strength", "toughness", "agility"), 35)
    ordinary |= dict.fromkeys(("intelligence", "perception", "willpower", "fellowship"), 35)
    return {
        "characteristics": {key: {"base": base} for key, base in (ordinary | characteristics).items()},
        "skills": {key: {"advance": advance} for key, advance in skills.items()},
        "fate": {"value": fate, "max": fate},
        "wounds": {"value": 0, "max": 12, "critical": 0},
        "corruption": {"value": 0},
        "insanity": {"value": 0},
    }


def _skill_bonus(skill: str, bonus: int) -> Source:
    return {"modifiers": {"skill": [{"propertyKey": skill, "rollBonus": bonus}]}}

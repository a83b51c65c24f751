"""The world's documents, and who may change them. There is no networking here.

Like Foundry's server, it knows no game system's data model: browsers clean and validate `system`.
"""

import re
import secrets
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from .sanitiser import sanitise
from .worlds import OWNER, Role, Source, User, World, id_of

ROLE_TO_CREATE = {
    "Actor": Role.ASSISTANT,
    "Folder": Role.ASSISTANT,
    "JournalEntry": Role.TRUSTED,
    "ChatMessage": Role.PLAYER,
    "RollTable": Role.ASSISTANT,
    "Scene": Role.ASSISTANT,
}
EMBEDDED = ("items", "pages", "notes", "tokens", "levels", "results")


class RefusedError(Exception):
    """The server turns a request down, and the browser's promise rejects with this message."""


@dataclass(frozen=True)
class Creation:
    kind: str  # a key of ROLE_TO_CREATE
    id: str
    user: str  # a name
    source: Source


@dataclass(frozen=True)
class ActorUpdate:
    uuid: str
    name: str
    user: str  # a name
    changes: Source  # nested, and only what differed from that browser's copy


def merge(target: Source, changes: Source, *, keep_operators: bool = False) -> Source:
    """Apply an update in place: objects merge, arrays are replaced, "-=key" deletes and "==key" replaces."""
    for key, value in changes.items():
        if key.startswith(("-=", "==")):
            target.pop(key[2:], None)
            if keep_operators:
                target[key] = deepcopy(value)
            elif key.startswith("=="):
                target[key[2:]] = deepcopy(value)
        elif isinstance(value, dict):
            inner = target.get(key)
            inner = inner if isinstance(inner, dict) else {}
            target[key] = merge(inner, value, keep_operators=keep_operators)
        else:
            target[key] = deepcopy(value)
    return target


class Database:
    def __init__(self, world: World) -> None:
        world = deepcopy(world)
        self.documents: dict[str, dict[str, Source]] = {kind: {} for kind in ROLE_TO_CREATE}
        self.tokens = {token.uuid: token for token in world.tokens}
        self.settings: dict[str, Any] = world.settings | {"core.time": world.time}
        self.created: list[Creation] = []
        self.actor_updates: list[ActorUpdate] = []
        self.refuses: Callable[[ActorUpdate], bool] | None = None
        for token in world.tokens:
            token.delta.setdefault("name", token.name)
        seeds = {
            "Actor": world.actors,
            "ChatMessage": world.messages,
            "JournalEntry": world.journal,
            "RollTable": world.tables,
            "Scene": world.scenes,
        }
        for kind, sources in seeds.items():
            for source in sources:
                self._store(kind, _with_defaults(kind, source, world.users[0]))

    def source(self, uuid: str) -> Source:
        """A copy of a document's stored data. A token's actor is its base actor under the token's delta."""
        if token := self.tokens.get(uuid):
            return merge(self.source(f"Actor.{id_of(token.actor)}"), token.delta)
        kind, _, document_id = uuid.partition(".")
        if document_id not in self.documents.get(kind, {}):
            raise RefusedError(f'{kind} "{document_id}" does not exist!')
        return deepcopy(self.documents[kind][document_id])

    def actor_uuid(self, name_or_uuid: str) -> str:
        for uuid in [*(f"Actor.{actor_id}" for actor_id in self.documents["Actor"]), *self.tokens]:
            if name_or_uuid in (uuid, self.source(uuid)["name"]):
                return uuid
        raise KeyError(f"The world has no actor {name_or_uuid!r}")

    def create(self, user: User, kind: str, data: Source, keep_id: bool) -> Source:
        """Store a document. With `keep_id`, one that already has the id is replaced without complaint."""
        if not keep_id:
            data = data | {"_id": None}
        source = _with_defaults(kind, data, user)
        forged = kind == "ChatMessage" and source["author"] != user.id and not user.is_gm
        if user.role < ROLE_TO_CREATE[kind] or forged:
            raise RefusedError(f"User {user.name} lacks permission to create {kind}")
        if not re.fullmatch(r"[A-Za-z0-9]{16}", source["_id"]):
            raise RefusedError(f"{kind} _id must be a valid 16-character alphanumeric ID")
        if "ownership" in source:
            source["ownership"][user.id] = OWNER
        self._store(kind, source)
        self.created.append(Creation(kind, source["_id"], user.name, deepcopy(source)))
        return source

    def update(self, user: User, uuid: str, changes: Source) -> Source:
        """Apply changes, and return them as they were stored."""
        kind, source = uuid.split(".")[-2], self.source(uuid)
        if not _owns(user, kind, source) or (not user.is_gm and changes.keys() & {"author", "ownership"}):
            raise RefusedError(f"User {user.name} lacks permission to update {kind} [{source['_id']}]")
        changes = _sanitised(kind, changes)
        if kind == "Actor":
            update = ActorUpdate(uuid, source["name"], user.name, changes)
            if self.refuses and self.refuses(update):
                raise RefusedError(f"The server refused to update Actor [{source['_id']}]")
            self.actor_updates.append(update)
        if token := self.tokens.get(uuid):
            merge(token.delta, changes, keep_operators=True)
        else:
            merge(self.documents[kind][source["_id"]], changes)
        return changes

    def delete(self, user: User, uuid: str) -> None:
        kind, source = uuid.split(".")[-2], self.source(uuid)
        if uuid in self.tokens or not (user.is_gm if kind == "Actor" else _owns(user, kind, source)):
            raise RefusedError(f"User {user.name} lacks permission to delete {kind} [{source['_id']}]")
        del self.documents[kind][source["_id"]]
        self.tokens = {key: token for key, token in self.tokens.items() if not key.endswith(uuid)}

    def set_setting(self, user: User, key: str, value: Any) -> None:
        if not user.is_gm:
            raise RefusedError(f"User {user.name} lacks permission to update Setting {key}")
        self.settings[key] = value

    def _store(self, kind: str, source: Source) -> None:
        self.documents[kind][source["_id"]] = source


def _new_id() -> str:
    return secrets.token_hex(8)


def _owns(user: User, kind: str, source: Source) -> bool:
    if user.is_gm:
        return True
    if kind == "ChatMessage":
        return source["author"] == user.id
    ownership = source.get("ownership", {})
    return ownership.get(user.id, ownership.get("default", 0)) >= OWNER


def _with_defaults(kind: str, data: Source, user: User) -> Source:
    if kind == "ChatMessage":
        defaults = {"author": user.id, "timestamp": int(time.time() * 1000)}
    else:
        defaults = {} if kind == "Folder" else {"ownership": {"default": 0}}
    source = _sanitised(kind, defaults | data)
    for document in [source, *(each for key in EMBEDDED for each in source.get(key, []))]:
        document["_id"] = document.get("_id") or _new_id()
    return source


def _sanitised(kind: str, data: Source) -> Source:
    data = deepcopy(data)
    if kind == "ChatMessage":
        data |= {key: sanitise(data[key]) for key in ("content", "flavor") if data.get(key)}
    for page in data.get("pages", []):
        if page.get("text", {}).get("content"):
            page["text"]["content"] = sanitise(page["text"]["content"])
    return data

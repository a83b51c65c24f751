"""Foundry's socket: who is logged in, what each tab asks for, and what everyone is told."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .database import Database, RefusedError
from .sanitiser import ALLOWED
from .worlds import Source, User, World, id_of

VERSIONS = {13: "13.351", 14: "14.370"}


@dataclass(eq=False)
class Tab:
    user: User
    send: Callable[[str], None]
    cut: Callable[[], None]


class Hub:
    def __init__(self, world: World, manifest: Source, generation: int) -> None:
        self.database = Database(world)
        self.tabs: list[Tab] = []
        self.sent: dict[str, list[str]] = defaultdict(list)
        self.held: list[tuple[Tab, Source]] | None = None
        self._world = world
        self._manifest = manifest
        self._version = VERSIONS[generation]
        self._channels = {"module.dice-so-nice", "queries"}
        if manifest.get("socket") is True:
            self._channels.add(f"module.{manifest['id']}")

    def join(self, tab: Tab, *, resuming: bool) -> None:
        """Admit a tab. One that is reconnecting learns who is here, but not what it missed."""
        if tab.user.id not in self._active():
            self._tell_all({"type": "activity", "userId": tab.user.id, "active": True})
        self.tabs.append(tab)
        greeting = {"type": "hello", "active": self._active()}
        self._tell(tab, greeting if resuming else greeting | {"game": self._everything(tab.user)})

    def leave(self, tab: Tab) -> None:
        self.tabs.remove(tab)
        if tab.user.id not in self._active():
            self._tell_all({"type": "activity", "userId": tab.user.id, "active": False})

    def receive(self, tab: Tab, text: str) -> None:
        request = json.loads(text)
        if request["type"] == "emit":
            self._relay(tab, request)
        elif self.held is not None and request["type"] == "update" and "Actor." in request["uuid"]:
            self.held.append((tab, request))
        else:
            self._answer(tab, request)

    def release(self, *, discard: bool) -> None:
        held, self.held = self.held or [], None
        if not discard:
            for tab, request in held:
                self._answer(tab, request)

    def change(self, user: User, request: Source, asker: Tab | None = None) -> None:
        """Carry out a request and tell every tab, whatever its user may see."""
        event = {key: value for key, value in request.items() if key != "id"} | {"userId": user.id}
        match request:
            case {"type": "create", "kind": kind, "data": data, "options": options}:
                event["data"] = self.database.create(user, kind, data, bool(options.get("keepId")))
            case {"type": "update", "uuid": uuid, "changes": changes}:
                event["changes"] = self.database.update(user, uuid, changes)
            case {"type": "delete", "uuid": uuid}:
                self.database.delete(user, uuid)
            case {"type": "setting", "key": key, "value": value}:
                self.database.set_setting(user, key, value)
            case _:
                raise RefusedError(f"The stand-in does not know the request {request['type']!r}")
        for tab in self.tabs:
            self._tell(tab, event | {"answers": request["id"]} if tab is asker else event)

    def _answer(self, tab: Tab, request: Source) -> None:
        try:
            self.change(tab.user, request, tab)
        except RefusedError as refusal:
            self._tell(tab, {"type": "refused", "answers": request["id"], "reason": str(refusal)})

    def _relay(self, sender: Tab, request: Source) -> None:
        if request["channel"] not in self._channels:
            return
        event = {"type": "emit", "channel": request["channel"], "args": [request["data"], sender.user.id]}
        self._tell_all(event, but=sender)
        if self._world.acknowledges in ("either", "after_options" if "options" in request else "after_data"):
            self._tell(sender, {"type": "acknowledged", "answers": request["id"]})

    def _active(self) -> list[str]:
        return sorted({tab.user.id for tab in self.tabs})

    def _tell_all(self, event: Source, but: Tab | None = None) -> None:
        for tab in self.tabs:
            if tab is not but:
                self._tell(tab, event)

    def _tell(self, tab: Tab, event: Source) -> None:
        if tab in self.tabs:
            text = json.dumps(event, ensure_ascii=False)
            self.sent[tab.user.name].append(text)
            tab.send(text)

    def _everything(self, you: User) -> dict[str, Any]:
        world, database = self._world, self.database
        return {
            "userId": you.id,
            "version": self._version,
            "manifest": self._manifest,
            "world": {"id": world.id, "title": world.title},
            "system": world.system,
            "sheets": world.sheets,
            "dice3d": world.dice3d,
            "notificationSeconds": world.notification_seconds,
            "chatDelaySeconds": world.chat_delay_seconds,
            "hasScene": world.has_scene,
            "allowedHTML": ALLOWED,
            "users": [
                {
                    "_id": user.id,
                    "name": user.name,
                    "role": user.role,
                    "character": user.character and id_of(user.character),
                }
                for user in world.users
            ],
            "documents": {kind: list(sources.values()) for kind, sources in database.documents.items()},
            "tokens": [
                {"uuid": uuid, "name": token.name, "delta": token.delta}
                for uuid, token in database.tokens.items()
            ],
            "settings": database.settings,
        }

"""Runs the stand-in on loopback in a background thread, and lets a test look inside it."""

import asyncio
import json
import logging
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from http import HTTPStatus
from pathlib import Path
from ssl import SSLContext
from typing import Any, Self, TypeVar
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit
from weakref import WeakSet

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from .database import ActorUpdate, Creation
from .hub import VERSIONS, Hub, Tab
from .site import Site
from .worlds import Source, World

T = TypeVar("T")

logger = logging.getLogger(__name__)
# Browsers open spare connections and never use them, which websockets reports as failed handshakes.
logger.addFilter(lambda record: record.getMessage() != "opening handshake failed")


class StandIn:
    """A Foundry server with one world and one module, for use in a `with` block.

    The world is copied, so edit it first. What the methods return are copies too, and they can still be
    read after the block ends. It serves on `listener` if given one, and leaves that open. Browsers may then
    cache its files, so a listener must always be given the same module.
    """

    def __init__(
        self,
        world: World,
        module_dir: Path | str,
        generation: int = 13,
        listener: socket.socket | None = None,
        route_prefix: str = "",
        ssl: SSLContext | None = None,
    ) -> None:
        if generation not in VERSIONS:
            raise ValueError(f"The stand-in imitates Foundry 13 and 14, not {generation!r}")
        manifest = json.loads((Path(module_dir) / "module.json").read_text(encoding="utf-8"))
        self.world = deepcopy(world)
        self.generation = generation
        self.port = 0
        self._listener = listener
        self._prefix = f"/{route_prefix.strip('/')}".rstrip("/")
        self._ssl = ssl
        self._site = Site(self.world, Path(module_dir), manifest, self._prefix)
        self._hub = Hub(self.world, manifest, generation)
        self._database = self._hub.database
        self._users = {user.id: user for user in self.world.users}
        self._barred_until: dict[str, float] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def __enter__(self) -> Self:
        started: Future[None] = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
        self._thread.start()
        started.result()
        return self

    def __exit__(self, *_: object) -> None:
        self._call(self._stopping.set)
        self._thread.join()
        self._loop = None

    def origin(self, host: str = "127.0.0.1") -> str:
        """The pages' origin. Another host name works if the browser maps it to loopback."""
        return f"{'https' if self._ssl else 'http'}://{host}:{self.port}"

    def url(self, user_name: str, *, theme: str | None = None, host: str = "127.0.0.1") -> str:
        """The game page, logged in as this user."""
        query = {"user": self.world.user(user_name).id} | ({"theme": theme} if theme else {})
        return f"{self.origin(host)}{self._prefix}/game?{urlencode(query)}"

    def actor(self, name: str) -> Source:
        """The stored data of the actor, or the unlinked token's actor, with this name or UUID."""
        return self._call(lambda: self._database.source(self._database.actor_uuid(name)))

    def messages(self) -> list[Source]:
        return self._copy(lambda: list(self._database.documents["ChatMessage"].values()))

    def journal(self) -> list[Source]:
        return self._copy(lambda: list(self._database.documents["JournalEntry"].values()))

    def logs(self) -> list[Source]:
        """The journal's entries that are voyages' logs."""
        return [entry for entry in self.journal() if "voyage" in entry["flags"].get("voidhelm", {})]

    def folders(self) -> list[Source]:
        return self._copy(lambda: list(self._database.documents["Folder"].values()))

    def settings(self) -> dict[str, Any]:
        return self._copy(lambda: self._database.settings)

    @property
    def world_time(self) -> float:
        return self.settings()["core.time"]

    @property
    def created(self) -> list[Creation]:
        """Every document that a browser has created, including those that overwrote another."""
        return self._copy(lambda: self._database.created)

    @property
    def actor_updates(self) -> list[ActorUpdate]:
        """Every update to an actor that has been stored."""
        return self._copy(lambda: self._database.actor_updates)

    @property
    def held_updates(self) -> int:
        return self._call(lambda: len(self._hub.held or []))

    def received(self, user_name: str) -> str:
        """All that Foundry's socket has sent to this user's tabs, as one JSON message a line."""
        user = self.world.user(user_name)
        return self._call(lambda: "\n".join(self._hub.sent[user.name]))

    def edit_actor(self, name: str, changes: Source, *, by: str = "Gamemaster") -> None:
        """Make a hand edit with no browser. Keys may be dotted. The values are not validated."""
        nested: Source = {}
        for path, value in changes.items():
            *parents, last = path.split(".")
            branch = nested
            for parent in parents:
                branch = branch.setdefault(parent, {})
            branch[last] = value

        def edit() -> None:
            uuid = self._database.actor_uuid(name)
            self._hub.change(self.world.user(by), {"type": "update", "uuid": uuid, "changes": nested})

        self._call(edit)

    def refuse_updates(self, predicate: Callable[[ActorUpdate], bool] | None) -> None:
        """Reject the actor updates that the predicate picks. None accepts them again."""
        self._call(lambda: setattr(self._database, "refuses", predicate))

    def hold_updates(self) -> None:
        """Keep actor updates waiting, neither stored nor answered, until `release_updates`."""
        self._call(lambda: setattr(self._hub, "held", self._hub.held or []))

    def release_updates(self, *, discard: bool = False) -> None:
        """Store the waiting updates, even those of tabs that have closed, or else lose them unanswered."""
        self._call(lambda: self._hub.release(discard=discard))

    def drop(self, user_name: str, *, seconds: float = 0) -> None:
        """Cut Foundry's socket in each of this user's tabs, and let them back in after `seconds`."""
        user = self.world.user(user_name)

        def cut() -> None:
            self._barred_until[user.id] = time.monotonic() + seconds
            for tab in self._hub.tabs:
                if tab.user is user:
                    tab.cut()

        self._call(cut)

    def _call(self, action: Callable[[], T]) -> T:
        """Run on the server's thread, which alone touches the world."""
        if self._loop is None or threading.current_thread() is self._thread:
            return action()

        async def run() -> T:
            return action()

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    def _copy(self, read: Callable[[], T]) -> T:
        return self._call(lambda: deepcopy(read()))

    async def _serve(self, started: Future[None]) -> None:
        transports: WeakSet[asyncio.Transport] = WeakSet()

        class Connection(ServerConnection):
            def connection_made(self, transport: Any) -> None:
                transports.add(transport)
                super().connection_made(transport)

        try:
            server = await serve(
                self._play,
                sock=self._listener.dup() if self._listener else socket.create_server(("127.0.0.1", 0)),
                ssl=self._ssl,
                process_request=self._respond,
                create_connection=Connection,
                logger=logger,
                compression=None,
                max_size=None,
                open_timeout=None,
                ping_interval=None,
            )
        except Exception as error:
            started.set_exception(error)
            return
        self.port = server.sockets[0].getsockname()[1]
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        started.set_result(None)
        await self._stopping.wait()
        server.close()
        closed = asyncio.ensure_future(server.wait_closed())
        # A polite close would wait for ever on a browser's spare connections.
        while not closed.done():
            for transport in list(transports):
                transport.abort()
            await asyncio.wait([closed], timeout=0.05)

    def _respond(self, connection: ServerConnection, request: Request) -> Response | None:
        path, user_id = unquote(urlsplit(request.path).path), _query(request).get("user", "")
        if path in (f"{self._prefix}/socket", f"{self._prefix}/game") and user_id not in self._users:
            return connection.respond(HTTPStatus.FORBIDDEN, "No such user. Pick one on the join page.")
        if path == f"{self._prefix}/socket":
            barred = time.monotonic() < self._barred_until.get(user_id, 0)
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Dropped") if barred else None
        page = self._site.get(path)
        headers = {"Content-Type": page.content_type, "Content-Length": str(len(page.body))}
        cached = self._listener and page.is_file
        headers |= {"Cache-Control": "max-age=86400" if cached else "no-cache", "Connection": "close"}
        return Response(page.status, page.status.phrase, Headers(headers), page.body)

    async def _play(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        query = _query(connection.request)
        tab = Tab(
            self._users[query["user"]],
            send=lambda text: broadcast([connection], text),
            cut=connection.transport.abort,
        )
        self._hub.join(tab, resuming="resume" in query)
        try:
            with suppress(ConnectionClosed):
                async for text in connection:
                    self._hub.receive(tab, str(text))
        finally:
            self._hub.leave(tab)


def _query(request: Request) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(request.path).query))

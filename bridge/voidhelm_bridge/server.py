"""Puts the hub on a WebSocket, beside a few plain HTTP addresses."""

import asyncio
import errno
import logging
import ssl
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from voidhelm_rules.errors import VoidhelmError

from . import pages
from .forecaster import Forecaster
from .hub import Hub, Tab, log
from .protocol.frames import LARGEST_FRAME
from .store.database import StoreError

DEFAULT_PORT = 30303
TICK_SECONDS = 3
HELLO_SECONDS = 5
MOST_CONNECTIONS = 1000
MOST_UNPAIRED = 64
WINDOWS_ADDRESS_IN_USE = 10048

# websockets logs a traceback whenever a browser or a port scanner hangs up in mid-handshake.
_socket_log = logging.getLogger("voidhelm.sockets")
_socket_log.setLevel(logging.CRITICAL)


class Server:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.tabs: set[Tab] = set()

    async def run(
        self, host: str, port: int, tls: ssl.SSLContext | None, ready: Callable[[int], None]
    ) -> None:
        """Serve until cancelled. `ready` is told the port once it is open."""
        try:
            listening = await serve(
                self._attend,
                host,
                port,
                ssl=tls,
                process_request=self._screen,
                max_size=LARGEST_FRAME,
                max_queue=4,
                compression=None,
                server_header=None,
                logger=_socket_log,
            )
        except OSError as error:
            raise _cannot_listen(error, host, port) from None
        with Forecaster() as forecaster:
            self.hub.forecast = forecaster.follow
            async with listening:
                ready(next(iter(listening.sockets)).getsockname()[1])
                while True:
                    await asyncio.sleep(TICK_SECONDS)
                    try:
                        self.hub.tick()
                    except StoreError as error:
                        log.error("%s", error)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if "Upgrade" not in request.headers:
            return pages.respond(connection, request)
        unpaired = sum(tab.pairing is None for tab in self.tabs)
        if len(self.tabs) >= MOST_CONNECTIONS or unpaired >= MOST_UNPAIRED:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Voidhelm has too many connections.\n")
        return None

    async def _attend(self, connection: ServerConnection) -> None:
        closing: list[asyncio.Task[None]] = []
        tab = Tab(
            # `broadcast` writes at once and never waits, so a slow tab holds up nobody else.
            send=lambda frame: broadcast([connection], frame),
            close=lambda: closing.append(asyncio.create_task(connection.close())),
            origin=connection.request.headers.get("Origin", "") if connection.request else "",
        )
        self.tabs.add(tab)
        try:
            with suppress(ConnectionClosed, TimeoutError):
                self.hub.receive(tab, await asyncio.wait_for(connection.recv(), HELLO_SECONDS))
                async for frame in connection:
                    self.hub.receive(tab, frame)
                    # Frames already queued come without a pause, and would keep other tables waiting.
                    await asyncio.sleep(0)
        finally:
            self.tabs.discard(tab)
            self.hub.leave(tab)


def _cannot_listen(error: OSError, host: str, port: int) -> VoidhelmError:
    if error.errno in (errno.EADDRINUSE, WINDOWS_ADDRESS_IN_USE):
        return VoidhelmError(
            f"Port {port} is already in use. Voidhelm may be running in another window;"
            f" if not, choose another port with --port, and give the same one in Foundry."
        )
    return VoidhelmError(f"Cannot listen on {host}, port {port}: {error.strerror or error}")

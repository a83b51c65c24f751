"""Puts the hub on a WebSocket, beside a few plain HTTP addresses."""

import asyncio
import errno
import logging
import ssl
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from voidhelm_rules.errors import VoidhelmError

from ..config.phrases import log
from ..hub.group_commit import Arrival, receive_together
from ..hub.hub import Hub
from ..hub.tab import Tab
from ..protocol.frames import LARGEST_FRAME
from ..store.errors import StoreError
from . import pages

DEFAULT_PORT = 30303
TICK_SECONDS = 3
HELLO_SECONDS = 5
# On Windows the event loop can watch only 512 sockets.
MOST_CONNECTIONS, MOST_UNPAIRED = (250, 128) if sys.platform == "win32" else (1000, 256)
# Room for a handshake with a browser's cookies in it, and a hello.
MOST_BYTES_UNPAIRED = 32 * 1024
MOST_BYTES_UNSENT = 32 * 1024 * 1024
WINDOWS_ADDRESS_IN_USE = 10048
# Windows says this of a port that it has reserved, or that a program holds for itself alone.
WINDOWS_ADDRESS_FORBIDDEN = 10013

# websockets logs a traceback whenever a browser or a port scanner hangs up in mid-handshake.
_socket_log = logging.getLogger("voidhelm.sockets")
_socket_log.setLevel(logging.CRITICAL)


class PortInUse(VoidhelmError):
    def __init__(self, port: int) -> None:
        super().__init__(
            f"Port {port} is already in use. Voidhelm may be running in another window;"
            f" if not, choose another port with --port, and give the same one in Foundry."
        )


class Connection(ServerConnection):
    """Bounds what a peer can make the server hold, from its first byte on.

    `unpaired` is shared by all connections: the bytes that each has sent so far, the oldest first.
    """

    def __init__(self, unpaired: dict[ServerConnection, int], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.unpaired = unpaired

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.unpaired[self] = 0
        # The oldest goes. Refusing the newest would let idle connections keep a GM out.
        if len(self.unpaired) > MOST_UNPAIRED:
            self.cut_off(next(iter(self.unpaired)))

    def data_received(self, data: bytes) -> None:
        if self in self.unpaired:
            self.unpaired[self] += len(data)
            if self.unpaired[self] > MOST_BYTES_UNPAIRED:
                return self.cut_off(self)
        return super().data_received(data)

    def send_at_once(self, frame: bytes) -> None:
        """It never waits, so a slow tab holds up nobody else.

        One that has stopped reading is cut off, and what it is owed stays in the outbox until it is back.
        """
        if self.transport.get_write_buffer_size() > MOST_BYTES_UNSENT:
            self.cut_off(self)
        else:
            broadcast([self], frame)

    def connection_lost(self, exc: Exception | None) -> None:
        self.unpaired.pop(self, None)
        super().connection_lost(exc)

    def cut_off(self, connection: ServerConnection) -> None:
        self.unpaired.pop(connection, None)
        connection.transport.abort()


class Server:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.tabs: set[Tab] = set()
        self.unpaired: dict[ServerConnection, int] = {}
        self.arrivals: list[Arrival] = []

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
                write_limit=MOST_BYTES_UNSENT,
                open_timeout=HELLO_SECONDS,
                create_connection=partial(Connection, self.unpaired),  # type: ignore[arg-type]
                compression=None,
                server_header=None,
                logger=_socket_log,
            )
        except (OSError, UnicodeError) as error:
            raise _cannot_listen(error, host, port) from None
        async with listening:
            ready(next(iter(listening.sockets)).getsockname()[1])
            while True:
                await asyncio.sleep(TICK_SECONDS)
                with _logging_faults():
                    self.hub.tick()

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if "Upgrade" not in request.headers:
            return pages.respond(connection, request)
        if len(self.tabs) >= MOST_CONNECTIONS:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Voidhelm has too many connections.\n")
        return None

    def _hand_in(self) -> None:
        """Runs once the event loop has read every connection that had something waiting."""
        arrivals, self.arrivals = self.arrivals, []
        with _logging_faults():
            receive_together(self.hub, arrivals)

    async def _attend(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Connection)
        closing: list[asyncio.Task[None]] = []
        tab = Tab(
            send=connection.send_at_once,
            close=lambda: closing.append(asyncio.create_task(connection.close())),
            origin=connection.request.headers.get("Origin", "") if connection.request else "",
        )
        self.tabs.add(tab)
        try:
            self.hub.receive(tab, await asyncio.wait_for(connection.recv(), HELLO_SECONDS))
            if tab.pairing is None:
                return
            self.unpaired.pop(connection, None)
            async for frame in connection:
                if not self.arrivals:
                    asyncio.get_running_loop().call_soon(self._hand_in)
                self.arrivals.append((tab, frame))
                # Frames already queued come without a pause, and would keep other tables waiting.
                await asyncio.sleep(0)
        except TimeoutError:
            pass
        except ConnectionClosed as closed:
            if tab.pairing is not None and closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
                log.error("A request was refused for being over the limit of %d MiB.", LARGEST_FRAME >> 20)
        finally:
            self.tabs.discard(tab)
            with _logging_faults():
                self.hub.leave(tab)


@contextmanager
def _logging_faults() -> Iterator[None]:
    """One world's trouble must not stop the server that the others are using."""
    try:
        yield
    except StoreError as error:
        log.error("%s", error)
    except Exception:
        log.exception("Something went wrong between clicks. Nothing was changed.")


def _cannot_listen(error: OSError | UnicodeError, host: str, port: int) -> VoidhelmError:
    if isinstance(error, UnicodeError):
        return VoidhelmError(f"Cannot listen on {host}: that is not an address.")
    if error.errno in (errno.EADDRINUSE, WINDOWS_ADDRESS_IN_USE, WINDOWS_ADDRESS_FORBIDDEN):
        return PortInUse(port)
    return VoidhelmError(f"Cannot listen on {host}, port {port}: {error.strerror or error}")

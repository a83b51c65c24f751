"""A GM's tab on a real WebSocket, to a server that the test has started."""

from contextlib import ExitStack

import msgpack
from websockets.sync.client import connect

from tests.bridge.tabs import Foundry, GmTab
from tests.older_world import lay_older_world
from voidhelm_bridge.store import Store

ORIGIN = "http://localhost:30000"
PATIENCE = 30


def dial(process, origin=ORIGIN, **options):
    return connect(process.address, origin=origin, proxy=None, max_size=None, **options)


def hear(socket):
    return msgpack.unpackb(socket.recv(PATIENCE))


class SocketTab(GmTab):
    """After each frame it waits for the server to catch up, so it reads like a tab on the bare hub."""

    now = 0.0

    def __init__(self, process, foundry=None, **hello):
        self._open = ExitStack()
        self.socket = self._open.enter_context(dial(process))
        self._echoes, self._data_dir = 0, process.data_dir
        super().__init__(self, foundry or Foundry(), **hello)

    def _lay_older_world(self):
        with Store(self._data_dir) as store:
            lay_older_world(store, self.foundry.world)

    def send(self, frame):
        self.socket.send(msgpack.packb(frame))
        if frame["type"] == "hello":
            self._hear(self.socket.recv(PATIENCE))
            assert self.frames[-1]["type"] == "welcome", self.frames
        self._echoes += 1
        echo = f"echo-{self._echoes}"
        self.socket.send(msgpack.packb({"type": "request", "id": echo}))
        while echo not in self.replies:
            self._hear(self.socket.recv(PATIENCE))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()

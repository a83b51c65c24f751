"""The launched server as a process, in a window that stops taking its output, or is closed."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from select import select

import msgpack
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.bridge.sockets import PATIENCE, SocketTab, dial, hear
from tests.bridge.tabs import BREAKERS_SEED, ROUTE, SHIP, Foundry
from tests.server_process import ROOT
from voidhelm_bridge.protocol.frames import LARGEST_FRAME

pytestmark = pytest.mark.skipif(
    os.name == "nt", reason="Windows has no pseudo-terminals, nor select on pipes."
)

# A GM's output is buffered, and a blocked write holds the buffer's lock.
ENV = {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "", "FOUNDRY_VTT_DATA_PATH": "", "NO_COLOR": "1"}
# A server whose forecasts print, as a plug-in's might, and which can find no real Foundry.
PROGRAM = f"""
import os
from tests.server_process import cli, fix_seed
from voidhelm_bridge.install import installation, portable
from voidhelm_bridge.server import forecast_workers

def noisily(*batch, sample=forecast_workers.sample):
    print("Sailing", flush=True)
    return sample(*batch)

forecast_workers.sample, os.nice = noisily, lambda _: 0
installation.usual_places = portable.unzipping_places = list
if __name__ == "__main__":
    if os.isatty(0):
        os.login_tty(os.dup(0))
    fix_seed({BREAKERS_SEED!r})
    cli.main()
"""


class Window:
    """`ours` is read only when a test asks."""

    def __init__(self, folder, ours, theirs):
        self.data_dir, self.ours, self.theirs, self.unread = folder / "data", ours, theirs, b""
        (folder / "program.py").write_text(PROGRAM)
        self.process = psutil.Popen(
            [sys.executable, folder / "program.py", "launch", "--port", "0", "--data-dir", self.data_dir],
            env=os.environ | ENV,
            stdin=theirs if os.isatty(theirs) else subprocess.DEVNULL,
            stdout=theirs,
            stderr=theirs,
        )

    def read(self, pattern):
        while not (found := re.search(pattern.encode(), self.unread)):
            assert select([self.ours], [], [], PATIENCE)[0], self.unread
            self.unread += os.read(self.ours, 65536)
        self.unread = self.unread[found.end() :]
        return found[found.lastindex or 0].decode()

    def greeting(self):
        self.address = self.read(r"running at (ws://[\d.:]+)\D")
        return self.code()

    def code(self):
        return self.read(r"Pairing code: (\w{3}-\w{3})")

    def fill(self):
        os.set_blocking(self.theirs, False)
        with suppress(BlockingIOError):
            while True:
                os.write(self.theirs, b".")
        os.set_blocking(self.theirs, True)


@pytest.fixture
def window(tmp_path):
    opened = []

    def window(ends):
        opened.append(Window(tmp_path, *ends))
        return opened[-1]

    yield window
    for each in opened:
        with suppress(psutil.NoSuchProcess):
            each.process.kill()
        each.process.wait()
        os.close(each.theirs)
        if each.ours:
            os.close(each.ours)


def get_odds(tab):
    tab.form("voyage", ROUTE, submit=False, subject=SHIP)
    while not any(frame["type"] == "odds" for frame in tab.frames):
        tab.frames.append(hear(tab.socket))


def test_a_window_that_takes_no_output_stalls_no_table(window):
    blocked = window(os.pipe())
    code = blocked.greeting()
    blocked.fill()
    with SocketTab(blocked, code=code) as gm:
        # Each of these has the server write: a new pairing code, a line of its log, and a worker's print.
        with dial(blocked) as unpaired:
            unpaired.send(msgpack.packb(Foundry().hello()))
            assert hear(unpaired)["reason"] == "unpaired"
        with SocketTab(blocked, token=gm.token) as greedy, pytest.raises(ConnectionClosed):
            greedy.send({"type": "request", "cargo": bytes(LARGEST_FRAME)})
        get_odds(gm)
        gm.depart()
        gm.finish()
        assert gm.foundry.tracks() == (27, 92, 92)
    with SocketTab(blocked, code=blocked.code()):
        blocked.read("A request was refused")


def test_closing_the_window_loses_nothing_and_leaves_no_worker(window):
    first, foundry = window(os.openpty()), Foundry()
    first.read("just Enter to go on without")
    os.write(first.ours, b"\n")
    with SocketTab(first, foundry, code=first.greeting()) as gm:
        get_odds(gm)
        gm.depart()
        family = [first.process, *first.process.children(recursive=True)]
        assert len(family) > 1
        os.close(first.ours)
        first.ours = None
        _, left = psutil.wait_procs(family, PATIENCE)
        assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []

    second = window(os.openpty())
    second.greeting()
    with SocketTab(second, foundry, token=gm.token) as back:
        back.voyage = gm.voyage
        back.order("look")
        back.finish()
    assert foundry.tracks() == (27, 92, 92)


def test_an_early_enter_does_not_close_the_window_on_a_failure(window, tmp_path):
    (tmp_path / "data").write_text("in the way")
    failing = window(os.openpty())
    os.write(failing.ours, b"\n")
    failing.read("Press Enter to close this window")
    with pytest.raises(psutil.TimeoutExpired):
        psutil.Process(failing.process.pid).wait(1)
    os.write(failing.ours, b"\n")
    assert failing.process.wait(PATIENCE) == 10

"""Runs the real server as its own process. Run as a script, it is that server with a chosen seed."""

import os
import queue
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from functools import partial
from pathlib import Path

from voidhelm_bridge import cli

ROOT = Path(__file__).resolve().parent.parent


class ServerProcess:
    """With `seed`, every voyage has that seed, so a test knows its dice."""

    def __init__(self, data_dir, *arguments, seed=None, command=None, env=None):
        self.data_dir, self.arguments, self.port = data_dir, arguments, 0
        self.env = os.environ | (env or {}) | ({"SEED": seed} if seed else {})
        self.command = command or [
            sys.executable,
            "-m",
            "tests.server_process" if seed else "voidhelm_bridge",
        ]
        self.cwd = data_dir.parent if command else ROOT
        self.output = []

    def start(self):
        """Start it, on the same port as last time if there was one."""
        arguments = ["serve", "--port", self.port, "--data-dir", self.data_dir, *self.arguments]
        lines = self._launch([str(argument) for argument in arguments])
        self._codes = queue.Queue()
        threading.Thread(target=self._read, args=(lines, self._codes), daemon=True).start()
        self._code = self._codes.get(timeout=60)
        assert self._code, "".join(self.output)
        self.address, port = re.findall(r"running at (wss?://\S+:(\d+))", "".join(self.output))[-1]
        self.port = int(port)
        return self

    def _launch(self, arguments):
        """Start the process, and return its lines of output."""
        self.process = subprocess.Popen(
            [*self.command, *arguments],
            cwd=self.cwd,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        return self.process.stdout

    def _read(self, lines, codes):
        with closing(lines):
            for line in lines:
                self.output.append(line)
                if found := re.match(r"Pairing code: (\S+)", line):
                    codes.put(found[1])
        codes.put(None)

    def take_code(self):
        """The code on screen. Once that is used, the next appears when an unpaired browser connects."""
        code, self._code = self._code, None
        return code or self._codes.get(timeout=20)

    def chores_owed(self):
        with closing(sqlite3.connect(self.data_dir / "voidhelm.sqlite3")) as database:
            return database.execute("SELECT count(*) FROM outbox").fetchone()[0]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def fix_seed(seed):
    """Give this seed to every voyage of the server that this process is about to run."""
    cli.serve.Services = partial(cli.serve.Services, new_seed=lambda: seed)


if __name__ == "__main__":
    fix_seed(os.environ["SEED"])
    cli.main()
elif __name__ == "__mp_main__":
    # This is that server's forecast worker. At its usual low priority, a busy machine would starve it.
    os.nice = lambda _: 0

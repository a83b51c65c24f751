"""The console window that a double-click opens. Wine makes a real console of a pseudo-terminal."""

import os
import pty
import re
import subprocess
import termios
import threading
import time
from contextlib import suppress
from secrets import token_hex

import psutil
import pyte

# So large that no line wraps, and none scrolls away.
ROWS, COLUMNS = 200, 400
PATIENCE_SECONDS = 90
CTRL_C = "\x03"


class Window:
    def __init__(self, computer, file, *arguments, env=None):
        self._screen, self._drawing = pyte.Screen(COLUMNS, ROWS), threading.Lock()
        self._terminal, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (ROWS, COLUMNS))
        # Wine's processes are not one another's children, so they are known by a variable that they inherit.
        self._mark = token_hex(8)
        self._shell = subprocess.Popen(
            ["setsid", "--ctty", "wine", "cmd", "/c", "call", computer.spelt(file), *map(str, arguments)],
            # Explorer would start it in its own folder, but a shortcut need not.
            cwd=computer.drive / "windows",
            env=computer.env | {"VOIDHELM_TEST_WINDOW": self._mark} | (env or {}),
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        )
        os.close(theirs)
        self._drawer = threading.Thread(target=self._draw, daemon=True)
        self._drawer.start()

    def _draw(self):
        stream = pyte.ByteStream(self._screen)
        with suppress(OSError):
            while written := os.read(self._terminal, 65536):
                with self._drawing:
                    stream.feed(written)

    @property
    def text(self):
        with self._drawing:
            rows = [self._screen.buffer[row] for row in range(ROWS)]
            lines = ["".join(row[x].data for x in range(max(row, default=-1) + 1)) for row in rows]
        return "\n".join(map(str.rstrip, lines)).rstrip()

    def until(self, read, wanted):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := read()):
            assert time.monotonic() < deadline, f"Waited in vain for {wanted}. The window shows:\n{self.text}"
            time.sleep(0.1)
        return found

    def shows(self, pattern):
        """Wait for it, and return the match."""
        return self.until(lambda: re.search(pattern, self.text), repr(pattern))

    def type(self, keys):
        # Until Wine takes the keyboard, Linux would turn Enter into a line feed, which is Ctrl+J there.
        self.until(lambda: not termios.tcgetattr(self._terminal)[0] & termios.ICRNL, "Wine to read keys")
        os.write(self._terminal, keys.replace("\n", "\r").encode())

    def stays_open(self):
        with suppress(subprocess.TimeoutExpired):
            self._shell.wait(1)
        return self._shell.returncode is None

    def closes(self):
        """Wait for that, and return the exit status."""
        self.until(lambda: self._shell.poll() is not None, "it to close")
        return self._shell.returncode

    def processes(self, name=None):
        return [
            process
            for process in psutil.process_iter(["name", "environ", "cmdline"])
            if (process.info["environ"] or {}).get("VOIDHELM_TEST_WINDOW") == self._mark
            and name in (None, process.info["name"])
        ]

    def close(self):
        """Kill all that runs in it. Safe to repeat."""
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._shell.wait()
        self.until(lambda: not self.processes(), "its processes to end")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        self._drawer.join(5)
        os.close(self._terminal)

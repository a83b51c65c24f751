"""Keeps the server's writing off its event loop.

A write can block for as long as someone likes: the classic Windows console takes none while text is
selected in it, a terminal takes none after Ctrl+S, and a pipe takes none once it is full.
"""

import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from threading import Condition, Thread, current_thread
from typing import Any, Self, TextIO

MOST_BYTES_WAITING = 1024 * 1024
BYTES_TO_HOLD_A_WRITE = 500
LEFT_OUT = "\nSome messages were left out here, while this window was taking none.\n"


class QueuedOutput:
    """Stands in for standard output and error, so that logging, warnings and plug-ins all go through it.

    Writes go straight out until `start`, since a question must be seen before it is answered. Leaving
    waits for all that is queued.
    """

    def __init__(self) -> None:
        self._streams = sys.stdout, sys.stderr
        self._writer = Thread(target=self._write_in_turn, daemon=True)
        self._changed = Condition()
        self._waiting: dict[Hashable, tuple[Callable[[], object], int]] = {}
        self._bytes_waiting = 0
        self._leaving = False

    def __enter__(self) -> Self:
        sys.stdout, sys.stderr = (stream and _Stream(stream, self) for stream in self._streams)
        return self

    def start(self) -> None:
        self._writer.start()

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._leaving = True
            self._changed.notify()
        if self._writer.is_alive():
            self._writer.join()
        sys.stdout, sys.stderr = self._streams

    @property
    def is_queueing(self) -> bool:
        return self._writer.is_alive() and current_thread() is not self._writer

    def show(self, topic: Hashable, write: Callable[[], object], size: int = 0) -> None:
        """There is always room for this. It replaces any on the same topic that is still waiting."""
        with self._changed:
            self._waiting[topic] = write, size
            self._bytes_waiting += size
            self._changed.notify()

    def write(self, stream: TextIO, text: str) -> None:
        """Left out if too much is waiting already."""
        size = sys.getsizeof(text) + BYTES_TO_HOLD_A_WRITE
        with self._changed:
            if self._bytes_waiting + size <= MOST_BYTES_WAITING:
                self.show(object(), partial(_put, stream, text), size)
            else:
                self.show(LEFT_OUT, partial(_put, stream, LEFT_OUT))

    def _write_in_turn(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._leaving)
                if not self._waiting:
                    return
                write, size = self._waiting.pop(next(iter(self._waiting)))
                self._bytes_waiting -= size
            # Play goes on if the reader has gone. Rich answers a broken pipe with `SystemExit`.
            with suppress(OSError, ValueError, SystemExit):
                write()


def _put(stream: TextIO, text: str) -> None:
    stream.write(text)
    stream.flush()


class _Stream:
    def __init__(self, real: TextIO, output: QueuedOutput) -> None:
        self._real, self._output = real, output

    def write(self, text: str) -> int:
        if not (self._output.is_queueing and isinstance(text, str)):
            return self._real.write(text)
        self._output.write(self._real, text)
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        """Starting a worker flushes too, and would wait for a write that is blocked."""
        if not self._output.is_queueing:
            self._real.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

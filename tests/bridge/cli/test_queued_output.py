import io
import sys
import tracemalloc
from threading import Event

import pytest

from voidhelm_bridge.cli.queued_output import LEFT_OUT, MOST_BYTES_WAITING, QueuedOutput


class Console(io.StringIO):
    """It takes nothing until `released`."""

    def __init__(self):
        super().__init__()
        self.released = Event()

    def write(self, text):
        assert self.released.wait(60)
        return super().write(text)


def blocked(monkeypatch):
    console = Console()
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, console)
    return console


def test_what_waits_is_written_in_order(monkeypatch):
    console = blocked(monkeypatch)
    with QueuedOutput() as output:
        output.start()
        print("one", flush=True)
        output.show("two", lambda: print("two"))
        sys.stderr.writelines(["thr", "ee"])
        console.released.set()
    assert (console.getvalue(), sys.stdout) == ("one\ntwo\nthree", console)


@pytest.mark.parametrize("size", [1, 10_000])
def test_a_flood_is_cut_short_but_the_latest_pairing_code_gets_through(monkeypatch, size):
    console = blocked(monkeypatch)
    with QueuedOutput() as output:
        output.start()
        tracemalloc.start()
        for number in range(10_000):
            print(str(number).ljust(size))
            output.show("code", lambda number=number: print(f"code {number}"))
        held = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        console.released.set()
    assert held < 2 * MOST_BYTES_WAITING
    assert console.getvalue().count(LEFT_OUT) == 1
    assert console.getvalue().count("code ") == console.getvalue().count("code 9999") == 1


def test_a_write_that_fails_does_not_end_the_writing(monkeypatch):
    console = blocked(monkeypatch)
    console.released.set()
    with QueuedOutput() as output:
        output.start()
        output.show("broken pipe", sys.exit)
        print("after")
    assert console.getvalue() == "after\n"

"""Asks whoever is at the terminal. A question raises `EOFError` if it turns out that nobody is."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from .terminal import out, say, styled

QUOTED = re.compile(r"""(?:& )?["'“‘](.*)["'”’]""")


def someone_is_there() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask(question: str) -> str:
    out.print(styled(f"{question} ", "bold"), soft_wrap=True, end="")
    try:
        return input().strip()
    except EOFError:
        out.print()
        raise


def agrees(question: str, default: bool = True) -> bool:
    meanings = {"": default, "y": True, "yes": True, "n": False, "no": False}
    while (answer := ask(f"{question} {'[Y/n]' if default else '[y/N]'}").lower()) not in meanings:
        say("Type Y for yes or N for no, and press Enter.")
    return meanings[answer]


def forget_earlier_keys() -> None:
    """An Enter that was pressed while nothing was asked must not close the window on its last words."""
    if sys.platform == "win32":
        import msvcrt

        while someone_is_there() and msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(OSError, termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


def dropped_path(typed: str) -> Path:
    """What was pasted or dragged in. Each terminal has its own way to quote it, and some have none."""
    bare = quoted[1] if (quoted := QUOTED.fullmatch(typed)) else typed
    readings = [bare]
    with suppress(ValueError):
        if bare.startswith("file://"):
            readings.append(url2pathname(urlsplit(bare).path))
        readings.append(" ".join(shlex.split(typed)))
    readings += [os.path.expanduser(os.path.expandvars(each)) for each in readings]  # noqa: PTH111
    return Path(next(filter(os.path.exists, readings), bare)).absolute()

"""A running server's note of where it listens, for a second one that finds the data folder taken."""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

NOTE = "server.txt"


def forget(data_dir: Path) -> None:
    with suppress(OSError):
        (data_dir / NOTE).unlink()


def note(data_dir: Path, address: str) -> None:
    with suppress(OSError):
        (data_dir / NOTE).write_text(f"{version('voidhelm')} {address}", encoding="utf-8")


def already_running(data_dir: Path) -> str:
    try:
        theirs, address = (data_dir / NOTE).read_text(encoding="utf-8").split()
    except (OSError, ValueError):
        return (
            "Voidhelm is already running, in another window, where it may be waiting for an answer.\n"
            "The pairing code appears there. To use this Voidhelm instead, close that window and start again."
        )
    if theirs != (ours := version("voidhelm")):
        return (
            f"Voidhelm {theirs} is already running, in another window, at {address}\n"
            f"This one is {ours}. To use it, close that window and start this one again. No voyage is lost."
        )
    return (
        f"Voidhelm is already running, in another window, at {address}\n"
        "The pairing code is in that window, and a new one appears there whenever Foundry needs one.\n"
        "You can play on. This window is not needed."
    )

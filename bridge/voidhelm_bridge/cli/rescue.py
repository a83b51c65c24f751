"""Cures for a failed start, offered in the window to a GM who has no command line.

Each returns once it is worth starting again, and otherwise raises `VoidhelmError` with what is left to try.
"""

import socket
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from voidhelm_rules.errors import VoidhelmError

from ..server.sockets import DEFAULT_PORT
from ..state.inspection import damaged_rows, listed
from ..store import Store
from ..store.database import FILE_NAME
from ..store.errors import StoreError
from ..store.restoring import restore_from
from .questions import agrees, ask, dropped_path, forget_earlier_keys, someone_is_there
from .terminal import say

PORT_FILE = "port.txt"
# Windows reserves ports a hundred at a time.
PORTS_TRIED = 500
DAMAGE = {
    "damaged": "is damaged",
    "cut": "has been cut short",
    "missing": "is missing, though its -wal file is still there",
    "foreign": "is not a Voidhelm database",
}


def agreed_port(data_dir: Path) -> int:
    with suppress(OSError, ValueError):
        if 0 < (port := int((data_dir / PORT_FILE).read_text(encoding="utf-8-sig"))) <= 65535:
            return port
    return DEFAULT_PORT


def another_port(host: str, taken: int, data_dir: Path) -> int:
    """It is kept for later starts, since Foundry keeps the address too."""
    say(f"Voidhelm cannot start: another program is using port {taken}.", "red")
    after = range(taken + 1, min(taken + PORTS_TRIED, 65536))
    if someone_is_there() and (free := next((port for port in after if _is_free(host, port)), None)):
        say("It can use another port. You would then give Foundry its new address once, and pair again.")
        forget_earlier_keys()
        with suppress(EOFError):
            if agrees(f"Use port {free} from now on?", default=False):
                with suppress(OSError):
                    (data_dir / PORT_FILE).write_text(str(free), encoding="utf-8")
                return free
    raise VoidhelmError("Close that program, or restart the computer. Then start Voidhelm again.")


def _is_free(host: str, port: int) -> bool:
    with suppress(OSError):
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
        return True
    return False


def replace_database(cause: str, data_dir: Path) -> None:
    say(f"Voidhelm cannot start: {data_dir / FILE_NAME}, which holds your voyages, {DAMAGE[cause]}.", "red")
    if someone_is_there():
        say("  To go back to a backup, drag its file into this window, or paste its path.")
        for backup in sorted(data_dir.glob("before-upgrade-*.sqlite3")):
            say(f"    This one was made before an update: {backup}")
        say("  To start afresh with no voyages, charts or pairings, type NEW. Sheets and chat stay.")
        say("  Either way, what is there now is kept in a folder of its own.")
        forget_earlier_keys()
        with suppress(EOFError):
            while answer := ask("A backup, NEW, or just Enter to leave it:"):
                if _start_afresh(data_dir) if answer.lower() == "new" else _restore(answer, data_dir):
                    return
    raise VoidhelmError("Nothing has been changed. Start Voidhelm again to put a backup in its place.")


def _restore(typed: str, data_dir: Path) -> bool:
    backup = dropped_path(typed)
    try:
        if damaged := damaged_rows(backup):
            say(f"These records are damaged in that backup:\n{listed(damaged)}", "yellow")
            if not agrees("Use it anyway?", default=False):
                return False
        aside = restore_from(backup, data_dir)
    except StoreError as error:
        say(f"{backup} {DAMAGE[error.cause]}. Try another." if error.cause in DAMAGE else error, "red")
        return False
    say(f"Restored {backup}. What it replaced is in {aside}")
    return True


def _start_afresh(data_dir: Path) -> bool:
    with TemporaryDirectory() as scratch:
        with Store(Path(scratch)) as empty:
            path = empty.path
        say(f"Started afresh. What was there is in {restore_from(path, data_dir)}")
    return True

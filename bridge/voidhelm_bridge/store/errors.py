"""The database's failures, in words that a GM can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voidhelm_rules.errors import VoidhelmError

CAUSES = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_IOERR: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_READONLY: "unwritable",
}
EXPLANATIONS = {
    "full": "The disk that holds {path} is full. Free some space and try again; nothing was lost.",
    "locked": "Another program has {path} locked. Close it and try again; nothing was lost.",
    "damaged": "{path} is damaged, and has been left as it is. `voidhelm restore` puts a backup in place.",
    "cut": "{path} is damaged: it has been cut short, and is not a Voidhelm database any more. It has been"
    " left as it is. `voidhelm restore` puts a backup in place. To start afresh, move it out of its folder.",
    "missing": "{path} is missing, though its -wal file is still there, and has been left as it is. Put the"
    " database back, or `voidhelm restore` a backup. To start afresh, move the -wal file out of its folder.",
    "unwritable": "{path} cannot be written. Check that its folder exists, has room and lets you write.",
    "foreign": "{path} is not a Voidhelm database, and has been left as it is.",
    "newer": "{path} was written by a newer Voidhelm, and has been left as it is. Update Voidhelm.",
    "in_use": "Another Voidhelm server is already using {path}. Use that one, or stop it first.",
    "upgrade": "{path} could not be upgraded, and has been left as it is. The last release still opens it.",
    "absent": "There is no Voidhelm database at {path}.",
}


class StoreError(VoidhelmError):
    def __init__(self, cause: str, path: Path) -> None:
        super().__init__(EXPLANATIONS[cause].format(path=path))
        self.cause = cause


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures that a GM can do something about into a `StoreError`."""
    try:
        yield
    except sqlite3.Error as error:
        cause = CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise StoreError(cause, path) from error

"""Puts a backup in place of the database."""

import json
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import mkdtemp

from .database import FILE_NAME, connect, copy_database, sole_use
from .errors import StoreError, explained

# The write-ahead log goes with its database, or SQLite would replay it into the restored file.
SUFFIXES = ("", "-wal", "-shm", "-journal")


def restore_from(backup: Path, folder: Path) -> Path | None:
    """Returns the folder that the old database was moved to, if there was one. Raises `StoreError`."""
    with sole_use(folder):
        staged = folder / "restoring.sqlite3"
        copy_database(backup, staged)
        try:
            _outrun_posted_cards(staged)
            _outrun_open_charts(staged)
            return _swap_in(staged, folder)
        except PermissionError as error:
            # The folder has just been written to. Windows will not move a file that anything has open.
            raise StoreError("locked", Path(error.filename or folder)) from error
        except OSError as error:
            raise StoreError("unwritable", folder) from error
        finally:
            with suppress(OSError):
                staged.unlink()


def _swap_in(staged: Path, folder: Path) -> Path | None:
    """If any file cannot be moved, the others go back, so the old database is never parted from its log."""
    old = [path for suffix in SUFFIXES if (path := folder / f"{FILE_NAME}{suffix}").exists()]
    aside = None
    with ExitStack() as undo:
        if old:
            aside = Path(mkdtemp(prefix="replaced-", dir=folder))
            undo.callback(aside.rmdir)
            for path in old:
                undo.callback(path.rename(aside / path.name).rename, path)
        staged.rename(folder / FILE_NAME)
        undo.pop_all()
    return aside


def _outrun_posted_cards(path: Path) -> None:
    """Chat holds cards newer than the backup, and a card is replaced only by a higher revision.

    Each ship's latest voyage is the one that may have gone on since, so all of its cards are posted again.
    """
    with explained(path), closing(connect(path, isolation_level="DEFERRED")) as database, database:
        latest = {key for (key,) in database.execute("SELECT max(key) FROM voyages GROUP BY world, subject")}
        for voyage, body in database.execute("SELECT voyage, CAST(body AS BLOB) FROM states").fetchall():
            with suppress(ValueError, KeyError, TypeError):
                state = json.loads(body)
                state["revision"] += int(time.time())
                if voyage in latest:
                    state["cards_owed"] = state["card"] + 1
                    database.execute("UPDATE voyages SET open = 1 WHERE key = ?", (voyage,))
                database.execute("UPDATE states SET body = ? WHERE voyage = ?", (json.dumps(state), voyage))


def _outrun_open_charts(path: Path) -> None:
    """A browser that has the chart open must not take its later copy for one of the backup's revisions."""
    with explained(path), closing(connect(path, isolation_level="DEFERRED")) as database, database:
        query = "SELECT rowid, CAST(body AS BLOB) FROM documents WHERE kind = 'chart'"
        for row, body in database.execute(query).fetchall():
            with suppress(ValueError, KeyError, TypeError):
                head = json.loads(body)
                head["revision"] += int(time.time())
                database.execute("UPDATE documents SET body = ? WHERE rowid = ?", (json.dumps(head), row))

"""Puts a backup in place of the database."""

from pathlib import Path
from tempfile import mkdtemp

from .database import FILE_NAME, StoreError, copy_database, sole_use

# The write-ahead log goes with its database, or SQLite would replay it into the restored file.
SUFFIXES = ("", "-wal", "-shm", "-journal")


def restore_from(backup: Path, folder: Path) -> Path | None:
    """Returns the folder that the old database was moved to, if there was one. Raises `StoreError`."""
    with sole_use(folder):
        staged = folder / "restoring.sqlite3"
        copy_database(backup, staged)
        try:
            old = [path for suffix in SUFFIXES if (path := folder / f"{FILE_NAME}{suffix}").exists()]
            aside = Path(mkdtemp(prefix="replaced-", dir=folder)) if old else None
            for path in old:
                path.rename(f"{aside}/{path.name}")
            staged.rename(folder / FILE_NAME)
        except OSError as error:
            raise StoreError("unwritable", folder) from error
    return aside

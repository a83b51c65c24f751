"""Puts a backup in place of the database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

from .database import FILE_NAME, StoreError, check_pages, explained, sole_use, version_of


def restore_from(backup: Path, folder: Path) -> Path | None:
    """Returns the folder that the old database was moved to, if there was one. Raises `StoreError`."""
    if not backup.is_file():
        raise StoreError("absent", backup)
    with (
        explained(backup),
        closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as source,
    ):
        if not version_of(source, backup):
            raise StoreError("foreign", backup)
        check_pages(source, backup)
    with sole_use(folder):
        try:
            staged = Path(shutil.copyfile(backup, folder / "restoring.partial"))
            # The write-ahead log goes too, or SQLite would replay it into the restored file.
            old = list(folder.glob(f"{FILE_NAME}*"))
            aside = Path(mkdtemp(prefix="replaced-", dir=folder)) if old else None
            for path in old:
                path.rename(f"{aside}/{path.name}")
            staged.rename(folder / FILE_NAME)
        except OSError as error:
            raise StoreError("unwritable", folder) from error
    return aside

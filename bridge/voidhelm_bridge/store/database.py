"""Opens, upgrades, guards and copies the database file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from . import schema
from .errors import StoreError, explained
from .transactions import Transactions

FILE_NAME = "voidhelm.sqlite3"
# The server waits for the lock on its only thread, so it must not wait for long.
LOCK_WAIT_SECONDS = 0.25


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise StoreError("unwritable", folder) from error


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Keep other servers out of `folder`. SQLite's lock works everywhere, and dies with its process."""
    make_folder(folder)
    with explained(folder), closing(sqlite3.connect(folder / "server.lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreError("in_use", folder) from None
            raise
        yield


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The schema's version, after making sure that this release may open it. A new file's is 0."""
    ((application, version, tables),) = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    )
    if tables and application != schema.APPLICATION_ID:
        raise StoreError("foreign", path)
    if version > len(schema.MIGRATIONS):
        raise StoreError("newer", path)
    return int(version)


def check_pages(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise StoreError("damaged", path)


@contextmanager
def as_it_stands(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database that already exists, without upgrading it. Raises `StoreError`."""
    if not path.is_file():
        raise StoreError("absent", path)
    with explained(path), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        if not version_of(connection, path):
            raise StoreError("foreign", path)
        yield connection


def is_outdated(path: Path) -> bool:
    with as_it_stands(path) as connection:
        return version_of(connection, path) < len(schema.MIGRATIONS)


def copy_database(source: Path, target: Path) -> None:
    """Check `source`, and copy all that is committed to one file, even while a server is playing."""
    with as_it_stands(source) as connection:
        check_pages(connection, source)
        write_copy(connection, target)


def write_copy(connection: sqlite3.Connection, target: Path) -> None:
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with explained(target):
            # An absolute path, since SQLite would take a name that starts with `file:` for a URI.
            connection.execute("VACUUM INTO ?", (str(partial.absolute()),))
        # SQLite does not flush the file that VACUUM INTO writes, but it flushes any commit to it.
        with explained(target), closing(sqlite3.connect(partial.absolute(), isolation_level=None)) as copy:
            copy.execute(f"PRAGMA user_version = {version_of(copy, partial)}")
        partial.replace(target)
    except OSError as error:
        raise StoreError("unwritable", target) from error
    finally:
        with suppress(OSError):
            partial.unlink()


class Database(Transactions):
    def __init__(self, folder: Path) -> None:
        """Open the database in `folder`, making or upgrading it if need be. Raises `StoreError`."""
        make_folder(folder)
        with explained(path := folder / FILE_NAME):
            super().__init__(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None), path)
            try:
                self._prepare()
            except BaseException:
                self.connection.close()
                raise

    def _prepare(self) -> None:
        version = version_of(self.connection, self.path)
        check_pages(self.connection, self.path)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self.connection.execute(f"PRAGMA {pragma}")
        if version == len(schema.MIGRATIONS):
            return
        if version:
            write_copy(self.connection, self.path.with_name(f"before-upgrade-from-{version}.sqlite3"))
        with self.transaction():
            for migration in schema.MIGRATIONS[version:]:
                for step in migration:
                    self._migrate(step)
            self.connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _migrate(self, step: schema.Step) -> None:
        try:
            with explained(self.path):
                step(self.connection) if callable(step) else self.connection.execute(step)
        except sqlite3.Error as error:
            raise StoreError("upgrade", self.path) from error

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

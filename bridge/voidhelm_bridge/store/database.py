"""Opens, upgrades, guards and copies the database file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from . import schema
from .errors import StoreError, explained
from .transactions import Transactions

FILE_NAME = "voidhelm.sqlite3"
# The server waits for the lock on its only thread, so it must not wait for long.
LOCK_WAIT_SECONDS = 0.25
SMALLEST_PAGE = 512


def connect(path: Path | str, **options: Any) -> sqlite3.Connection:
    options.setdefault("isolation_level", None)
    connection: sqlite3.Connection = sqlite3.connect(path, **options)
    # One bad byte in a name must not fail the whole query. JSON is read as bytes, and checked strictly.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    # On macOS an ordinary flush stops at the drive's cache. Other systems ignore these.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA checkpoint_fullfsync = ON")
    return connection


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


def check_length(path: Path) -> None:
    """SQLite would take a file that is cut very short for a new one, and fill a part of a page with zeros."""
    wal = path.with_name(f"{path.name}-wal")
    if not path.is_file():
        raise StoreError("missing" if wal.exists() else "absent", path)
    if (size := path.stat().st_size) < SMALLEST_PAGE:
        raise StoreError("cut", path)
    if wal.exists() and wal.stat().st_size:
        # The -wal file may hold the missing pages. Only a read-only connection leaves it unmerged.
        # `as_uri` would make a host of a network share's computer, and SQLite refuses hosts.
        read_only = f"file:{quote(bytes(path.absolute()), safe='')}?mode=ro"
        with explained(path), closing(connect(read_only, uri=True)) as reader:
            check_pages(reader, path)
        return
    with explained(path), closing(connect(path.absolute())) as reader:
        version_of(reader, path)
        if size % reader.execute("PRAGMA page_size").fetchone()[0]:
            raise StoreError("cut", path)


@contextmanager
def as_it_stands(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database that already exists, without upgrading it. Raises `StoreError`."""
    check_length(path)
    with explained(path), closing(connect(path.absolute())) as connection:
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


@contextmanager
def _whole_or_absent(target: Path) -> Iterator[Path]:
    """Gives a file to write, which takes the name `target` only once it is finished."""
    # An absolute path, since SQLite would take a name that starts with `file:` for a URI.
    unfinished = target.with_name(f"{target.name}.partial").absolute()
    try:
        unfinished.unlink(missing_ok=True)
        with explained(target):
            yield unfinished
        unfinished.replace(target)
    except OSError as error:
        raise StoreError("unwritable", target) from error
    finally:
        with suppress(OSError):
            unfinished.unlink()


def write_copy(connection: sqlite3.Connection, target: Path) -> None:
    with _whole_or_absent(target) as unfinished:
        connection.execute("VACUUM INTO ?", (str(unfinished),))
        # SQLite does not flush the file that VACUUM INTO writes, but it flushes any commit to it.
        with closing(connect(unfinished)) as copy:
            copy.execute(f"PRAGMA user_version = {version_of(copy, unfinished)}")


def _migrate(connection: sqlite3.Connection, path: Path, version: int) -> None:
    try:
        with explained(path):
            for migration in schema.MIGRATIONS[version:]:
                for step in migration:
                    step(connection) if callable(step) else connection.execute(step)
    except sqlite3.Error as error:
        raise StoreError("upgrade", path) from error
    connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")


def _create(path: Path) -> None:
    """A crash must leave no empty file behind, since the next start would take that for a lost database."""
    with _whole_or_absent(path) as unfinished, closing(connect(unfinished)) as connection:
        connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute("BEGIN")
        _migrate(connection, path, 0)
        connection.commit()


class Database(Transactions):
    def __init__(self, folder: Path) -> None:
        """Open the database in `folder`, making or upgrading it if need be. Raises `StoreError`."""
        make_folder(folder)
        path = folder / FILE_NAME
        if not (path.exists() or (folder / f"{FILE_NAME}-wal").exists()):
            _create(path)
        check_length(path)
        with explained(path):
            super().__init__(connect(path, timeout=LOCK_WAIT_SECONDS), path)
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
            _migrate(self.connection, self.path, version)

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

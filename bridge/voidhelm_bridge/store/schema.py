"""The database's tables. Each release that changes them, or the JSON in them, appends a migration."""

from collections.abc import Callable
from sqlite3 import Connection

from .ship_migration import type_the_ships
from .voyage_migration import close_untroubled_voyages, number_the_voyages
from .world_migration import mark_the_older_worlds

Step = str | Callable[[Connection], None]
"""A statement, or a function for what SQL alone cannot do."""

APPLICATION_ID = int.from_bytes(b"VHLM")

MIGRATIONS: tuple[tuple[Step, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE voyages (
            key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, world TEXT NOT NULL, subject TEXT NOT NULL,
            ship TEXT NOT NULL, heading TEXT NOT NULL, ending TEXT, open INTEGER NOT NULL DEFAULT 1,
            started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
        "CREATE INDEX voyages_by_world ON voyages (world, key)",
        "CREATE INDEX voyages_by_subject ON voyages (world, subject, key)",
        "CREATE INDEX open_voyages ON voyages (world) WHERE open",
        # Apart from each other, so that a click rewrites only the part that changes.
        "CREATE TABLE setups (voyage INTEGER PRIMARY KEY REFERENCES voyages, body TEXT NOT NULL)",
        "CREATE TABLE states (voyage INTEGER PRIMARY KEY REFERENCES voyages, body TEXT NOT NULL)",
        # The key of these two is the voyage's times 2**32, plus their own number, so they need no index.
        "CREATE TABLE lines (key INTEGER PRIMARY KEY, card INTEGER NOT NULL, body TEXT NOT NULL)",
        "CREATE TABLE checkpoints (key INTEGER PRIMARY KEY, label TEXT NOT NULL, body TEXT NOT NULL)",
        """CREATE TABLE requests (
            world TEXT NOT NULL, id TEXT NOT NULL, voyage TEXT NOT NULL,
            PRIMARY KEY (world, id)) WITHOUT ROWID""",
        """CREATE TABLE outbox (
            key INTEGER PRIMARY KEY, world TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL,
            about TEXT NOT NULL, frame BLOB NOT NULL, UNIQUE (world, id))""",
        """CREATE TABLE documents (
            world TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL,
            UNIQUE (world, kind, id))""",
        """CREATE TABLE tokens (
            key INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE, world TEXT NOT NULL,
            origin TEXT NOT NULL, user TEXT NOT NULL, paired TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
    ),
    (
        type_the_ships,
        "ALTER TABLE voyages ADD COLUMN number INTEGER NOT NULL DEFAULT 1",
        number_the_voyages,
        "ALTER TABLE voyages ADD COLUMN secret INTEGER NOT NULL DEFAULT 0",
        close_untroubled_voyages,
        mark_the_older_worlds,
        "ALTER TABLE tokens ADD COLUMN home TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE tokens ADD COLUMN vouched INTEGER NOT NULL DEFAULT 0",
        "UPDATE tokens SET home = world",
    ),
)

"""Schema 1 to 2: each ship's voyages are numbered, and an offer to move the clock holds none open."""

import json
from collections import Counter
from contextlib import suppress
from sqlite3 import Connection

from .ship_migration import DAMAGED


def number_the_voyages(sql: Connection) -> None:
    sailed = Counter[tuple[bytes, bytes]]()
    query = "SELECT key, CAST(world AS BLOB), CAST(subject AS BLOB) FROM voyages ORDER BY key"
    for key, world, ship in sql.execute(query).fetchall():
        sailed[world, ship] += 1
        sql.execute("UPDATE voyages SET number = ? WHERE key = ?", (sailed[world, ship], key))


def close_untroubled_voyages(sql: Connection) -> None:
    query = "SELECT key, CAST(body AS BLOB) FROM voyages JOIN states ON voyage = key"
    for key, body in sql.execute(f"{query} WHERE open AND ending IS NOT NULL").fetchall():
        with suppress(*DAMAGED):
            sql.execute(
                "UPDATE voyages SET open = ? WHERE key = ?", (bool(json.loads(body)["troubled"]), key)
            )

"""Schema 1 to 2: a world that has been played in keeps its pace and its rulings."""

import json
from contextlib import suppress
from sqlite3 import Connection

from .ship_migration import DAMAGED


def mark_the_older_worlds(sql: Connection) -> None:
    """A world with no settings counts as new, so each is given some. Its GM is then owed an offer."""
    sql.execute(
        "INSERT OR IGNORE INTO documents SELECT world, 'settings', '', '{}'"
        " FROM (SELECT world FROM tokens UNION SELECT world FROM voyages UNION SELECT world FROM documents)"
    )
    query = "SELECT rowid, CAST(body AS BLOB) FROM documents WHERE kind = 'settings'"
    for row, body in sql.execute(query).fetchall():
        with suppress(*DAMAGED):
            marked = json.dumps(json.loads(body) | {"to_be_offered": True})
            sql.execute("UPDATE documents SET body = ? WHERE rowid = ?", (marked, row))

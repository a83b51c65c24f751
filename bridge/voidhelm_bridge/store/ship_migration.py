"""Schema 1 to 2: a ship's notes become its record, and its officers get ids.

It works on plain JSON, since the models will go on changing and these two shapes never will.
"""

import json
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

Json = dict[str, Any]
OFFICER_KEYS = ("sheet", "picked", "name", "role", "player", "skills")
# A damaged row is left as it is, and is named when something tries to read it.
DAMAGED = (ValueError, KeyError, TypeError, AttributeError)


def type_the_ships(sql: Connection) -> None:
    query = "SELECT rowid, world, id, CAST(body AS BLOB) FROM documents WHERE kind = 'ship_notes'"
    for row, world, ship, body in sql.execute(query).fetchall():
        sql.execute("UPDATE documents SET kind = 'ship' WHERE rowid = ?", (row,))
        with suppress(*DAMAGED):
            record = _record(ship, json.loads(body))
            sql.execute("UPDATE documents SET body = ? WHERE rowid = ?", (json.dumps(record), row))
            _name_officers_in_voyages(sql, world, record)


def _record(ship: str, notes: Json) -> Json:
    values = notes.pop("ship")
    officers = [
        {"id": row.get("sheet") or f"Officer.{place}"}
        | {key: row[key] for key in OFFICER_KEYS if key in row}
        | {"values": {key: value for key, value in row.items() if key not in OFFICER_KEYS}}
        for place, row in enumerate(notes["officers"])
    ]
    return notes | {"id": ship, "name": values.pop("name", ""), "values": values, "officers": officers}


def _name_officers_in_voyages(sql: Connection, world: str, ship: Json) -> None:
    """Schema 1 tied a typed-in officer's tracks to their name. Namesakes are matched in order."""
    query = "SELECT key, CAST(body AS BLOB) FROM voyages JOIN setups ON voyage = key"
    for key, body in sql.execute(f"{query} WHERE world = ? AND subject = ?", (world, ship["id"])).fetchall():
        with suppress(*DAMAGED):
            setup, typed = json.loads(body), [each for each in ship["officers"] if "sheet" not in each]
            setup["officers"] = {}
            for seat, sailing in enumerate(setup["plan"]["officers"]):
                namesakes = [each for each in typed if each["name"] == sailing["name"]]
                if namesakes and any(track.endswith(f"@{seat}") for track in setup["kept"]):
                    setup["officers"][seat] = namesakes[0]["id"]
                    typed.remove(namesakes[0])
            sql.execute("UPDATE setups SET body = ? WHERE voyage = ?", (json.dumps(setup), key))

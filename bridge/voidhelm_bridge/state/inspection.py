"""Reads every row of a database, of this release or an earlier one, and names those that are damaged."""

import json
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel

from voidhelm_rules.engine.save import Checkpoint
from voidhelm_rules.text import Text

from ..sheets.field_map import FieldMap
from ..store.damage import Damage, parsed
from ..store.database import as_it_stands, check_pages
from ..store.documents import SET_ASIDE
from ..store.outbox import Owed
from ..store.voyages import ROWS_A_VOYAGE, Voyages, read_line
from .chart_history import Stacks, Step
from .chart_rows import ChartHead, LaneRow, PlaceRow
from .chart_scene import TokenMarks
from .decks import StoredDeck
from .ledger import Ledger
from .opening import is_unreadable
from .ship_records import ShipRecord
from .ships import Character, Ship
from .story import Heard, Queued
from .world import ChartedRoute, Settings

Row = dict[str, Any]

CHART_DOCUMENTS = (ChartHead, LaneRow, PlaceRow, Stacks, Step, TokenMarks)
DOCUMENTS: dict[str, type[BaseModel]] = {
    model.kind: model
    for model in (
        Character,
        ChartedRoute,
        FieldMap,
        Heard,
        Ledger,
        Queued,
        Settings,
        Ship,
        StoredDeck,
        ShipRecord,
        *CHART_DOCUMENTS,
    )
}
MOST_LISTED = 20
SMALL_TABLES = ("voyages", "documents", "tokens")
EVERY_TABLE = (*SMALL_TABLES, "states", "lines", "checkpoints", "outbox", "requests")


def damaged_rows(path: Path, tables: tuple[str, ...] = EVERY_TABLE) -> list[str]:
    """Raises `StoreError` if the file as a whole is damaged."""
    with as_it_stands(path) as sql:
        check_pages(sql, path)
        sql.execute("BEGIN")  # A running server must not move a row between two of these queries.
        voyages = dict(sql.execute("SELECT key, CAST(id AS TEXT) FROM voyages"))
        # As escapes, bad bytes cannot be confused with a replacement character that somebody typed.
        sql.text_factory = lambda data: data.decode(errors="surrogateescape")
        found = [
            _name(table, row, voyages)
            for table in tables
            for row in _rows(sql, table)
            if not _is_sound(sql, table, row)
        ]
        if tables == EVERY_TABLE and sql.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            found.append("an index that no longer agrees with its table")
    return [each.encode(errors="replace").decode() for each in found]


def listed(damaged: list[str]) -> str:
    more = [f"and {len(damaged) - MOST_LISTED:,} more"] if len(damaged) > MOST_LISTED else []
    return "\n".join(f"- {each}" for each in (*damaged[:MOST_LISTED], *more))


def _rows(sql: Connection, table: str) -> Iterator[Row]:
    rows = sql.execute(f"SELECT * FROM {table}")
    columns = [column for column, *_ in rows.description]
    return (dict(zip(columns, row, strict=True)) for row in rows)


def _is_sound(sql: Connection, table: str, row: Row) -> bool:
    if table == "documents" and str(row["kind"]).startswith(SET_ASIDE):
        return True
    try:
        "".join(value for value in row.values() if isinstance(value, str)).encode()
        match table:
            case "voyages":
                return bool(parsed(Text, row["heading"]))
            case "documents" if row["kind"] in DOCUMENTS:
                return bool(parsed(DOCUMENTS[row["kind"]], row["body"]))
            case "documents":  # Its kind is from before an upgrade.
                return isinstance(json.loads(row["body"]), dict)
            case "states":
                return not is_unreadable(*Voyages(sql, Damage()).bodies(row["voyage"]))
            case "lines":
                return bool(read_line(row["key"], row["card"], row["body"]))
            case "checkpoints":
                return bool(parsed(Text, row["label"]) and parsed(Checkpoint, row["body"]))
            case "outbox":
                return Owed(row["id"], row["revision"], row["about"], row["frame"]).is_sound()
    except ValueError:
        return False
    return True


def _name(table: str, row: Row, voyages: dict[int, str]) -> str:
    match table:
        case "voyages":
            return f"the heading of voyage {row['id']}"
        case "states":
            return f"the saved game of voyage {voyages.get(row['voyage'])}"
        case "lines" | "checkpoints":
            voyage, number = divmod(row["key"], ROWS_A_VOYAGE)
            return f"{'line' if table == 'lines' else 'rewind step'} {number} of voyage {voyages.get(voyage)}"
        case "documents":
            return f"the {row['kind']} record {row['id']}".strip() + f" in the world {row['world']}"
        case "tokens":
            return f"pairing number {row['key']}"
        case "outbox":
            return f"a card or a sheet write that is waiting for the world {row['world']}"
    return f"the note of an earlier click in the world {row['world']}"

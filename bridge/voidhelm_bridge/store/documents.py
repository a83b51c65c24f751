"""A world's small records: its settings, its ledgers, its route book and the ships that we keep."""

from sqlite3 import Connection
from typing import ClassVar, TypeVar

from voidhelm_rules.text import Record


class Document(Record):
    kind: ClassVar[str]


Kind = TypeVar("Kind", bound=Document)


class Documents:
    def __init__(self, connection: Connection) -> None:
        self.sql = connection

    def get(self, world: str, model: type[Kind], key: str = "") -> Kind | None:
        row = self.sql.execute(
            "SELECT body FROM documents WHERE world = ? AND kind = ? AND id = ?", (world, model.kind, key)
        ).fetchone()
        return model.model_validate_json(row[0]) if row else None

    def every(self, world: str, model: type[Kind]) -> dict[str, Kind]:
        rows = self.sql.execute(
            "SELECT id, body FROM documents WHERE world = ? AND kind = ? ORDER BY id", (world, model.kind)
        )
        return {key: model.model_validate_json(body) for key, body in rows}

    def put(self, world: str, document: Document, key: str = "") -> None:
        self.sql.execute(
            "INSERT INTO documents VALUES (?, ?, ?, ?)"
            " ON CONFLICT (world, kind, id) DO UPDATE SET body = excluded.body",
            (world, document.kind, key, document.model_dump_json()),
        )

    def remove(self, world: str, model: type[Document], key: str) -> None:
        self.sql.execute(
            "DELETE FROM documents WHERE world = ? AND kind = ? AND id = ?", (world, model.kind, key)
        )

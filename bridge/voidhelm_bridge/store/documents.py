"""A world's small records: its settings, its ledgers, its route book and the ships that we keep."""

from sqlite3 import Connection
from typing import ClassVar, TypeVar

from voidhelm_rules.text import Record


class Document(Record):
    kind: ClassVar[str]


Kind = TypeVar("Kind", bound=Document)


class Documents:
    """One world's. `changed` lists the kinds that have been written or removed through this object."""

    def __init__(self, connection: Connection, world: str) -> None:
        self.sql = connection
        self.world = world
        self.changed: set[type[Document]] = set()

    def get(self, model: type[Kind], key: str = "") -> Kind | None:
        row = self.sql.execute(
            "SELECT body FROM documents WHERE world = ? AND kind = ? AND id = ?",
            (self.world, model.kind, key),
        ).fetchone()
        return model.model_validate_json(row[0]) if row else None

    def every(self, model: type[Kind]) -> dict[str, Kind]:
        rows = self.sql.execute(
            "SELECT id, body FROM documents WHERE world = ? AND kind = ? ORDER BY id",
            (self.world, model.kind),
        )
        return {key: model.model_validate_json(body) for key, body in rows}

    def put(self, document: Document, key: str = "") -> None:
        self.changed.add(type(document))
        self.sql.execute(
            "INSERT INTO documents VALUES (?, ?, ?, ?)"
            " ON CONFLICT (world, kind, id) DO UPDATE SET body = excluded.body",
            (self.world, document.kind, key, document.model_dump_json()),
        )

    def remove(self, model: type[Document], key: str) -> None:
        self.changed.add(model)
        self.sql.execute(
            "DELETE FROM documents WHERE world = ? AND kind = ? AND id = ?", (self.world, model.kind, key)
        )

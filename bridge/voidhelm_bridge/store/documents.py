"""A world's small records: its settings, its ledgers, its route book, its chart and its ships."""

from sqlite3 import Connection
from typing import ClassVar, TypeVar

from voidhelm_rules.text import Record

from ..config.phrases import SAY
from .damage import Damage, parsed

SET_ASIDE = "damaged "
"""The start of the kind of a damaged row that a new one has taken the place of."""


class Document(Record):
    kind: ClassVar[str]


Kind = TypeVar("Kind", bound=Document)


class Documents:
    """One world's. `changed` lists the kinds that have been written or removed through this object.

    A damaged one is named, and then counts as absent. It is set aside, and never overwritten.
    """

    def __init__(self, connection: Connection, world: str, damage: Damage) -> None:
        self.sql = connection
        self._damage = damage
        self.world = world
        self.changed: set[type[Document]] = set()

    def get(self, model: type[Kind], key: str = "") -> Kind | None:
        row = self.sql.execute(
            "SELECT CAST(body AS BLOB) FROM documents WHERE world = ? AND kind = ? AND id = ?",
            (self.world, model.kind, key),
        ).fetchone()
        return self._read(model, key, row[0]) if row else None

    def has(self, model: type[Document]) -> bool:
        query = "SELECT 1 FROM documents WHERE world = ? AND kind = ? LIMIT 1"
        return self.sql.execute(query, (self.world, model.kind)).fetchone() is not None

    def every(self, model: type[Kind]) -> dict[str, Kind]:
        rows = self.sql.execute(
            "SELECT CAST(id AS TEXT), CAST(body AS BLOB) FROM documents"
            " WHERE world = ? AND kind = ? ORDER BY id",
            (self.world, model.kind),
        )
        return {key: document for key, body in rows if (document := self._read(model, key, body))}

    def put(self, document: Document, key: str = "") -> None:
        self.changed.add(type(document))
        self._set_aside_if_damaged(document.kind, key)
        self.sql.execute(
            "INSERT INTO documents VALUES (?, ?, ?, ?)"
            " ON CONFLICT (world, kind, id) DO UPDATE SET body = excluded.body",
            (self.world, document.kind, key, document.model_dump_json()),
        )

    def remove(self, model: type[Document], key: str) -> None:
        self.changed.add(model)
        self._set_aside_if_damaged(model.kind, key)
        self.sql.execute(
            "DELETE FROM documents WHERE world = ? AND kind = ? AND id = ?", (self.world, model.kind, key)
        )

    def _read(self, model: type[Kind], key: str, body: bytes) -> Kind | None:
        if (document := parsed(model, body)) is None:
            self._damage.documents[self.world, model.kind, key] = body
            self._damage.name(self.world, SAY(f"damaged.{model.kind}", id=key))
        return document

    def _set_aside_if_damaged(self, kind: str, key: str) -> None:
        if (body := self._damage.documents.get((self.world, kind, key))) is not None:
            self.sql.execute(
                "UPDATE documents SET kind = ? || kind || ' ' || hex(randomblob(4))"
                " WHERE world = ? AND kind = ? AND id = ? AND CAST(body AS BLOB) = ?",
                (SET_ASIDE, self.world, kind, key, body),
            )

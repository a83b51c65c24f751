"""The stored voyages, their logs and the beats that they can be rewound to."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from voidhelm_rules.engine.save import Checkpoint
from voidhelm_rules.text import Text

from ..protocol.shown import Line

SUMMARY = "SELECT key, id, world, subject, ship, heading, ending, started, number FROM voyages"
ROWS_A_VOYAGE = 2**32


def _row(key: int, number: int) -> int:
    """A number too large to be one of this voyage's must not reach into the next's."""
    return key * ROWS_A_VOYAGE + min(number, ROWS_A_VOYAGE - 1)


def _rows(key: int, first: int = 0) -> tuple[int, int]:
    return _row(key, first), _row(key, ROWS_A_VOYAGE)


class Summary(NamedTuple):
    key: int
    id: str
    world: str
    subject: str
    ship: str
    heading_json: str
    ending: str | None
    started: str
    number: int
    """Its place among its ship's voyages, from 1."""

    @property
    def heading(self) -> Text:
        return Text.model_validate_json(self.heading_json)


class Voyages:
    def __init__(self, connection: Connection) -> None:
        self.sql = connection

    def add(self, voyage: str, world: str, subject: str, ship: str, heading: Text, setup: str) -> int:
        last = self.latest_of(world, subject)
        key = self.sql.execute(
            "INSERT INTO voyages (id, world, subject, ship, heading, number) VALUES (?, ?, ?, ?, ?, ?)",
            (voyage, world, subject, ship, heading.model_dump_json(), last.number + 1 if last else 1),
        ).lastrowid
        assert key is not None
        self.sql.execute("INSERT INTO setups VALUES (?, ?)", (key, setup))
        return key

    def bodies(self, key: int) -> tuple[bytes, bytes]:
        """Its setup and its state, both empty if either is missing."""
        row: tuple[bytes, bytes] | None = self.sql.execute(
            "SELECT CAST(setups.body AS BLOB), CAST(states.body AS BLOB) FROM setups"
            " JOIN states USING (voyage) WHERE voyage = ?",
            (key,),
        ).fetchone()
        return row or (b"", b"")

    def put_state(self, key: int, state: str) -> None:
        self.sql.execute(
            "INSERT INTO states VALUES (?, ?) ON CONFLICT (voyage) DO UPDATE SET body = excluded.body",
            (key, state),
        )

    def put_standing(self, key: int, ending: str | None, still_open: bool) -> None:
        """A voyage stays open, and in the GM's sight, until it has ended and all its writes are settled."""
        self.sql.execute("UPDATE voyages SET ending = ?, open = ? WHERE key = ?", (ending, still_open, key))

    def summary(self, voyage: str) -> Summary | None:
        return next(iter(self._list("WHERE id = ?", voyage)), None)

    def latest_of(self, world: str, subject: str) -> Summary | None:
        found = self._list("WHERE world = ? AND subject = ? ORDER BY key DESC LIMIT 1", world, subject)
        return found[0] if found else None

    def open_in(self, world: str) -> list[Summary]:
        return self._list("WHERE world = ? AND open ORDER BY key", world)

    def recent_in(self, world: str, most: int) -> list[Summary]:
        return self._list("WHERE world = ? ORDER BY key DESC LIMIT ?", world, most)

    def every(self) -> list[Summary]:
        return self._list("ORDER BY key")

    def _list(self, clause: str, *values: str | int) -> list[Summary]:
        return [Summary(*row) for row in self.sql.execute(f"{SUMMARY} {clause}", values)]

    def put_lines(self, key: int, lines: Iterable[Line]) -> None:
        rows = [(_row(key, line.number), line.card, line.model_dump_json()) for line in lines]
        self.sql.executemany("INSERT OR REPLACE INTO lines VALUES (?, ?, ?)", rows)

    def card_of_line(self, key: int, number: int) -> int | None:
        row = self.sql.execute("SELECT card FROM lines WHERE key = ?", (_row(key, number),)).fetchone()
        return int(row[0]) if row else None

    def lines_of_card(self, key: int, card: int) -> list[Line]:
        rows = self.sql.execute(
            "SELECT body FROM lines WHERE key BETWEEN ? AND ? AND card = ? ORDER BY key", (*_rows(key), card)
        )
        return [Line.model_validate_json(body) for (body,) in rows]

    def cards_of_lines(self, key: int, numbers: range) -> list[int]:
        query = "SELECT DISTINCT card FROM lines WHERE key >= ? AND key < ?"
        return [
            card for (card,) in self.sql.execute(query, (_row(key, numbers.start), _row(key, numbers.stop)))
        ]

    def put_checkpoints(self, key: int, checkpoints: Iterable[tuple[Checkpoint, Text]]) -> None:
        self.sql.executemany(
            "INSERT OR IGNORE INTO checkpoints VALUES (?, ?, ?)",
            [
                (_row(key, at.number), label.model_dump_json(), at.model_dump_json())
                for at, label in checkpoints
            ],
        )

    def checkpoint_labels(self, key: int, most: int) -> dict[int, Text]:
        """The newest first."""
        rows = self.sql.execute(
            "SELECT key, label FROM checkpoints WHERE key BETWEEN ? AND ? ORDER BY key DESC LIMIT ?",
            (*_rows(key), most),
        )
        return {row % ROWS_A_VOYAGE: Text.model_validate_json(label) for row, label in rows}

    def take_checkpoint(self, key: int, number: int) -> Checkpoint | None:
        """Return a checkpoint, and forget it and all after it, which a rewind puts out of reach."""
        row = self.sql.execute("SELECT body FROM checkpoints WHERE key = ?", (_row(key, number),)).fetchone()
        self.sql.execute("DELETE FROM checkpoints WHERE key BETWEEN ? AND ?", _rows(key, number))
        return Checkpoint.model_validate_json(row[0]) if row else None

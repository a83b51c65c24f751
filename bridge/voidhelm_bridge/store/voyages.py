"""The stored voyages, their logs and the beats that they can be rewound to."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from voidhelm_rules.engine.save import Checkpoint
from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Note
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..protocol.shown import Line
from .damage import BAD_BYTE, Damage, parsed

SUMMARY = (
    "SELECT key, CAST(id AS TEXT), CAST(world AS TEXT), CAST(subject AS TEXT), CAST(ship AS TEXT),"
    " CAST(heading AS BLOB), CAST(ending AS TEXT), CAST(started AS TEXT), CAST(number AS INTEGER),"
    " secret != 0 FROM voyages"
)
ROWS_A_VOYAGE = 2**32


def _row(key: int, number: int) -> int:
    """A number too large to be one of this voyage's must not reach into the next's."""
    return key * ROWS_A_VOYAGE + min(number, ROWS_A_VOYAGE - 1)


def _rows(key: int, first: int = 0) -> tuple[int, int]:
    return _row(key, first), _row(key, ROWS_A_VOYAGE)


def read_line(row: int, card: int, body: bytes | str) -> Line | None:
    """`None` if it is damaged."""
    line = parsed(Line, body)
    return line if line and (line.number, line.card) == (row % ROWS_A_VOYAGE, card) else None


class DamagedLine(Line):
    """Holds the place of a line that cannot be read. It is never stored."""


class Summary(NamedTuple):
    key: int
    id: str
    world: str
    subject: str
    ship: str
    heading_json: bytes
    ending: str | None
    started: str
    number: int
    """Its place among its ship's voyages, from 1."""
    secret: bool
    """Whether it is for the GM's eyes alone. That is known here even of a voyage that cannot be opened."""

    @property
    def heading(self) -> Text:
        return parsed(Text, self.heading_json) or SAY("damaged.words")


class Voyages:
    def __init__(self, connection: Connection, damage: Damage) -> None:
        self.sql = connection
        self._damage = damage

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

    def put_secret(self, key: int, secret: bool) -> None:
        self.sql.execute("UPDATE voyages SET secret = ? WHERE key = ?", (secret, key))

    def is_secret(self, voyage: str) -> bool:
        if BAD_BYTE in voyage:
            return any(each.secret for each in self.every() if each.id == voyage)
        return bool(
            self.sql.execute("SELECT 1 FROM voyages WHERE id = ? AND secret != 0", (voyage,)).fetchone()
        )

    def summary(self, voyage: str) -> Summary | None:
        if BAD_BYTE in voyage:
            return next((each for each in self.every() if each.id == voyage), None)
        return next(iter(self._list("WHERE id = ?", voyage)), None)

    def latest_of(self, world: str, subject: str) -> Summary | None:
        found = self._list("WHERE world = ? AND subject = ? ORDER BY key DESC LIMIT 1", world, subject)
        return found[0] if found else None

    def count_before(self, world: str, subject: str, key: int) -> int:
        query = "SELECT count(*) FROM voyages WHERE world = ? AND subject = ? AND key < ?"
        return int(self.sql.execute(query, (world, subject, key)).fetchone()[0])

    def numbered(self, world: str, subject: str, numbers: range) -> list[Summary]:
        clause = "WHERE world = ? AND subject = ? AND number >= ? AND number < ?"
        return self._list(clause, world, subject, numbers.start, numbers.stop)

    def open_in(self, world: str) -> list[Summary]:
        return self._list("WHERE world = ? AND open ORDER BY key", world)

    def recent_in(self, world: str, most: int, secret: bool = False) -> list[Summary]:
        return self._list("WHERE world = ? AND secret = ? ORDER BY key DESC LIMIT ?", world, secret, most)

    def every(self) -> list[Summary]:
        return self._list("ORDER BY key")

    def _list(self, clause: str, *values: str | int) -> list[Summary]:
        return [Summary(*row) for row in self.sql.execute(f"{SUMMARY} {clause}", values)]

    def put_lines(self, key: int, lines: Iterable[Line]) -> None:
        rows = [
            (_row(key, line.number), line.card, line.model_dump_json())
            for line in lines
            if type(line) is not DamagedLine
        ]
        self.sql.executemany("INSERT OR REPLACE INTO lines VALUES (?, ?, ?)", rows)

    def card_of_line(self, key: int, number: int) -> int | None:
        row = self.sql.execute("SELECT card FROM lines WHERE key = ?", (_row(key, number),)).fetchone()
        return int(row[0]) if row else None

    def lines_of_card(self, key: int, card: int) -> list[Line]:
        rows = self.sql.execute(
            "SELECT key, CAST(body AS BLOB) FROM lines WHERE key BETWEEN ? AND ? AND card = ? ORDER BY key",
            (*_rows(key), card),
        )
        return [read_line(row, card, body) or self._damaged_line(row, card) for row, body in rows]

    def _damaged_line(self, row: int, card: int) -> Line:
        key, number = divmod(row, ROWS_A_VOYAGE)
        self._name(key, "line", number)
        return DamagedLine(number=number, card=card, event=Note(text=SAY("damaged.in_log"), tone="bad"))

    def _name(self, key: int, what: str, number: int) -> None:
        for voyage in self._list("WHERE key = ?", key):
            named = SAY(f"damaged.{what}", number=str(number), voyage=voyage.id, ship=voyage.ship)
            self._damage.name(voyage.world, named)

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
            "SELECT key, CAST(label AS BLOB) FROM checkpoints"
            " WHERE key BETWEEN ? AND ? ORDER BY key DESC LIMIT ?",
            (*_rows(key), most),
        )
        return {row % ROWS_A_VOYAGE: parsed(Text, label) or SAY("damaged.words") for row, label in rows}

    def take_checkpoint(self, key: int, number: int) -> Checkpoint | None:
        """Return a checkpoint, and forget it and all after it, which a rewind puts out of reach.

        Raises `Refusal` if it is damaged.
        """
        query = "SELECT CAST(body AS BLOB) FROM checkpoints WHERE key = ?"
        if not (row := self.sql.execute(query, (_row(key, number),)).fetchone()):
            return None
        if not (checkpoint := parsed(Checkpoint, row[0])):
            self._name(key, "step", number)
            raise Refusal("damaged_step")
        self.sql.execute("DELETE FROM checkpoints WHERE key BETWEEN ? AND ?", _rows(key, number))
        return checkpoint

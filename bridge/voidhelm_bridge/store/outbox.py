"""Chores that Foundry has not acknowledged yet, as the frames to send."""

from sqlite3 import Connection
from typing import NamedTuple

import msgpack

from ..config.phrases import SAY
from ..protocol.outbound import Chore
from .damage import BAD_BYTE, Damage


class Owed(NamedTuple):
    """`about` is the kind of task, a space, and the actor or voyage that it concerns."""

    id: str
    revision: int
    about: str
    frame: bytes

    @property
    def task(self) -> str:
        return self.about.partition(" ")[0]

    def is_sound(self) -> bool:
        """Foundry would never acknowledge one that is not."""
        try:
            chore = Chore.model_validate(msgpack.unpackb(self.frame))
        except (ValueError, TypeError):
            return False
        about = f"write {chore.task.actor}" if chore.task.do == "write" else f"{chore.task.do} "
        return (
            "type" in chore.model_fields_set
            and (chore.id, chore.revision) == self[:2]
            and str(self.about).startswith(about)
            and BAD_BYTE not in self.about
        )


class Outbox:
    def __init__(self, connection: Connection, damage: Damage) -> None:
        self.sql = connection
        self._damage = damage
        self.ticked_off: set[tuple[str, str, int]] = set()

    def put(self, world: str, owed: Owed) -> None:
        """A newer revision takes the older one's place in the queue."""
        self.sql.execute(
            "INSERT INTO outbox (world, id, revision, about, frame) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (world, id) DO UPDATE SET revision = excluded.revision, frame = excluded.frame",
            (world, *owed),
        )

    def find(self, world: str, chore: str) -> tuple[int, str] | None:
        """Its revision, and what it is about."""
        row: tuple[int, str] | None = self.sql.execute(
            "SELECT revision, about FROM outbox WHERE world = ? AND id = ?", (world, chore)
        ).fetchone()
        return None if row is None or (world, chore, row[0]) in self.ticked_off else row

    def remove(self, world: str, chore: str) -> None:
        self.sql.execute("DELETE FROM outbox WHERE world = ? AND id = ?", (world, chore))

    def tick_off(self, world: str, chore: str, revision: int) -> None:
        """Remove it with the next `sweep`, which spares a commit. A crash only has it sent again."""
        self.ticked_off.add((world, chore, revision))

    def sweep(self) -> None:
        self.sql.executemany(
            "DELETE FROM outbox WHERE world = ? AND id = ? AND revision = ?", self.ticked_off
        )
        self.ticked_off.clear()

    def revisions(self, world: str) -> dict[str, int]:
        """Of each chore that is owed, by its id, the oldest first. No frame is read."""
        rows = self.sql.execute("SELECT id, revision FROM outbox WHERE world = ? ORDER BY key", (world,))
        return {
            chore: revision for chore, revision in rows if (world, chore, revision) not in self.ticked_off
        }

    def owed(self, world: str, *chores: str) -> list[Owed]:
        """These chores, or with none named all that are owed. A damaged one is named and left out."""
        query = "SELECT id, revision, about, frame FROM outbox WHERE world = ? AND id = ?"
        found = []
        for chore in chores or self.revisions(world):
            row = self.sql.execute(query, (world, chore)).fetchone()
            if row and (owed := Owed(*row)).is_sound():
                found.append(owed)
            elif row or BAD_BYTE in chore:
                self._damage.chores.add(world)
                self._damage.name(world, SAY("damaged.chore"))
        return found

    def discard_damaged(self, world: str) -> dict[str, str]:
        """Returns what each was about, by its id."""
        query = "SELECT key, id, revision, CAST(about AS TEXT), frame FROM outbox WHERE world = ?"
        rows = ((key, Owed(*row)) for key, *row in self.sql.execute(query, (world,)))
        damaged = {key: owed for key, owed in rows if not owed.is_sound()}
        self.sql.executemany("DELETE FROM outbox WHERE key = ?", [(key,) for key in damaged])
        return {owed.id: owed.about for owed in damaged.values()}

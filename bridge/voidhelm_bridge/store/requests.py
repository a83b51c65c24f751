"""The requests that one world has had carried out, so that a repeat is not carried out again."""

from sqlite3 import Connection


class Requests:
    def __init__(self, connection: Connection, world: str) -> None:
        self.sql = connection
        self.world = world

    def remember(self, request: str, voyage: str) -> None:
        self.sql.execute("INSERT INTO requests VALUES (?, ?, ?)", (self.world, request, voyage))

    def recall(self, request: str) -> str | None:
        """The voyage that it was about, which may be empty, or `None` if it is new."""
        row = self.sql.execute(
            "SELECT voyage FROM requests WHERE world = ? AND id = ?", (self.world, request)
        ).fetchone()
        return str(row[0]) if row else None

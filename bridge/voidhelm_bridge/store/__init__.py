"""Everything that the server remembers, in one SQLite file."""

from pathlib import Path

from .damage import Damage
from .database import Database
from .documents import Document, Documents
from .outbox import Outbox
from .requests import Requests
from .tokens import Tokens
from .voyages import Voyages


class Store(Database):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.damage = Damage()
        self.voyages = Voyages(self.connection, self.damage)
        self.outbox = Outbox(self.connection, self.damage)
        self.tokens = Tokens(self.connection)

    def requests(self, world: str) -> Requests:
        return Requests(self.connection, world)

    def copy_documents(self, world: str, copy: str, leaving: str) -> None:
        """Give `copy` those of a world's documents that it lacks, but none of the kind `leaving`."""
        self.connection.execute(
            "INSERT OR IGNORE INTO documents"
            " SELECT ?, kind, id, body FROM documents WHERE world = ? AND kind != ?",
            (copy, world, leaving),
        )

    def worlds_with(self, model: type[Document]) -> list[str]:
        query = "SELECT DISTINCT world FROM documents WHERE kind = ? ORDER BY world"
        return [world for (world,) in self.connection.execute(query, (model.kind,))]

    def documents(self, world: str) -> Documents:
        return Documents(self.connection, world, self.damage)

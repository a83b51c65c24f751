"""The browsers that have been paired. Only a hash of each token is kept."""

import secrets
from hashlib import sha256
from sqlite3 import Connection
from typing import NamedTuple


class Pairing(NamedTuple):
    key: int
    world: str
    origin: str
    user: str
    paired: str


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Tokens:
    def __init__(self, connection: Connection) -> None:
        self.sql = connection

    def issue(self, world: str, origin: str, user: str) -> str:
        token = secrets.token_urlsafe(32)
        self.sql.execute(
            "INSERT INTO tokens (hash, world, origin, user) VALUES (?, ?, ?, ?)",
            (_hashed(token), world, origin, user),
        )
        return token

    def check(self, token: str, world: str, origin: str) -> int | None:
        """The pairing's key, if the token was issued for this world to a page from this origin."""
        row = self.sql.execute(
            "SELECT key FROM tokens WHERE hash = ? AND world = ? AND origin = ?",
            (_hashed(token), world, origin),
        ).fetchone()
        return int(row[0]) if row else None

    def every(self) -> list[Pairing]:
        return [
            Pairing(*row) for row in self.sql.execute("SELECT key, world, origin, user, paired FROM tokens")
        ]

    def revoke(self, key: int) -> bool:
        return self.sql.execute("DELETE FROM tokens WHERE key = ?", (key,)).rowcount > 0

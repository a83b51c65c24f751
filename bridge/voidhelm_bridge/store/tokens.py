"""The browsers that have been paired. Only a hash of each token is kept."""

import secrets
from hashlib import sha256
from sqlite3 import Connection
from typing import NamedTuple

from .damage import BAD_BYTE


class Pairing(NamedTuple):
    key: int
    world: str
    origin: str
    user: str
    paired: str


class Home(NamedTuple):
    """The name that a world's data is stored under: its id, or for a copy `id@address`.

    It is `vouched` for if a GM has said which world is at that address.
    """

    name: str
    vouched: bool = False


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Tokens:
    def __init__(self, connection: Connection) -> None:
        self.sql = connection

    def issue(self, world: str, origin: str, user: str, home: Home | None = None) -> str:
        token = secrets.token_urlsafe(32)
        self.sql.execute(
            "INSERT INTO tokens (hash, world, origin, user, home, vouched) VALUES (?, ?, ?, ?, ?, ?)",
            (_hashed(token), world, origin, user, *(home or Home(world))),
        )
        return token

    def check(self, token: str, world: str, origin: str) -> tuple[int, Home] | None:
        """The pairing's key and home, if the token was issued for this world to a page from this origin."""
        row = self.sql.execute(
            "SELECT key, home, vouched FROM tokens WHERE hash = ? AND world = ? AND origin = ?",
            (_hashed(token), world, origin),
        ).fetchone()
        # A damaged home would open an empty world, so that browser must pair again.
        return (row[0], Home(row[1], bool(row[2]))) if row and BAD_BYTE not in row[1] else None

    def homes(self, world: str) -> dict[str, Home]:
        """By each origin at which a world of this id is paired."""
        rows = self.sql.execute(
            "SELECT origin, home, vouched FROM tokens WHERE world = ? ORDER BY key", (world,)
        )
        return {
            origin: Home(home, bool(vouched))
            for origin, home, vouched in rows
            if BAD_BYTE not in origin + home
        }

    def every(self) -> list[Pairing]:
        return [
            Pairing(*row) for row in self.sql.execute("SELECT key, world, origin, user, paired FROM tokens")
        ]

    def revoke(self, key: int) -> bool:
        return self.sql.execute("DELETE FROM tokens WHERE key = ?", (key,)).rowcount > 0

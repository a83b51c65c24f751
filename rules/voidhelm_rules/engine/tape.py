"""Lets a beat that stopped for an answer run again from its start without repeating any effect."""

from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Diverged(Exception):
    """The rules no longer ask for what the tape holds, because a later release has changed them."""


class Tape:
    """Plays back `entries`, then records onto them.

    A beat that was waiting is `replaying` until it is back at the question that it stopped for.
    """

    def __init__(self, entries: list[tuple[str, Any]], replaying: bool) -> None:
        self.entries = entries
        self.position = 0
        self.replaying = replaying

    def next_key(self) -> str | None:
        return self.entries[self.position][0] if self.position < len(self.entries) else None

    def once(self, key: str, effect: Callable[[], Result]) -> Result:
        """The recorded result of `key`, or else that of running `effect`, which must be plain JSON."""
        if self.replaying:
            if self.next_key() != key:
                raise Diverged
            result: Result = self.entries[self.position][1]
        else:
            result = effect()
            self.entries.append((key, result))
        self.position += 1
        return result

    def wipe(self) -> None:
        self.entries.clear()
        self.position = 0

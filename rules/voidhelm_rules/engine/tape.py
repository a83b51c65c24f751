"""Lets a beat that stopped for an answer run again from its start without repeating any effect."""

from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Diverged(Exception):
    """The rules no longer ask for what the tape holds, because a later release has changed them."""


class Tape:
    """Plays back `entries`, then records onto them.

    A beat that was waiting is `replaying` until it is back at the question that it stopped for, or
    with `runs_on` until the last entry.
    """

    def __init__(self, entries: list[tuple[str, Any]], replaying: bool, runs_on: bool = False) -> None:
        self.runs_on = runs_on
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
            self.replaying = not (self.runs_on and self.position + 1 == len(self.entries))
        else:
            result = effect()
            self.entries.append((key, result))
        self.position += 1
        return result

    def if_any(self, key: str, effect: Callable[[], Result | None]) -> Result | None:
        """Like `once`, for an entry that a tape may lack. A result of `None` is not recorded."""
        if self.replaying:
            return self.once(key, effect) if self.next_key() == key else None
        result = effect()
        return result if result is None else self.once(key, lambda: result)

    def wipe(self) -> None:
        self.entries.clear()
        self.position = 0

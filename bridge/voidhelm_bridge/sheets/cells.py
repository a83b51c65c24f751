"""How a track lies in a sheet's stored fields, and how to move it there.

A cell works on stored values by their path under `system`, never on prepared ones. Cells are saved
with each voyage, so it goes on writing to the same fields whatever later becomes of the profile.
"""

import math
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from voidhelm_rules.table import moved
from voidhelm_rules.text import Record

from ..protocol.inbound import Scalar

Values = Mapping[str, Scalar]
LARGEST_NUMBER = 10**9


def whole(value: object) -> int | None:
    """A number as sheets hold them: maybe as text, maybe with a sign or spaces, maybe left empty."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        number = float(value.replace("−", "-") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return None
    return math.floor(number) if abs(number) < LARGEST_NUMBER else None


def _stored(values: Values, path: str) -> int:
    return whole(values.get(path)) or 0


def _like(old: Scalar, number: int) -> Scalar:
    """A field that held its number as text goes on doing so."""
    if whole(old) == number:
        return old
    return str(number) if isinstance(old, str) else number


class Count(Record):
    """A plain number. `bonus` is what the system adds to it in preparation; `most` is its maximum."""

    kind: Literal["count"] = "count"
    path: str
    bonus: int = 0
    most: "Count | int | None" = None

    def paths(self) -> list[str]:
        return [self.path, *(self.most.paths() if isinstance(self.most, Count) else ())]

    def level(self, values: Values) -> int | None:
        number = whole(values.get(self.path))
        return None if number is None else max(0, number + self.bonus)

    def move(self, values: Values, amount: int) -> dict[str, Scalar]:
        level = self.level(values) or 0
        most = self.most.level(values) if isinstance(self.most, Count) else self.most
        after = moved(level, amount, most or None)
        return {self.path: _like(values.get(self.path), after - self.bonus)} if after != level else {}


class Wounds(Record):
    """Its level is the damage taken, whichever way the system counts. What overflows is critical."""

    kind: Literal["wounds"] = "wounds"
    path: str
    most: str
    critical: str
    counts_up: bool

    def paths(self) -> list[str]:
        return [self.path, self.most, self.critical]

    def _taken_and_left(self, values: Values) -> tuple[int, int]:
        value, most = _stored(values, self.path), _stored(values, self.most)
        if self.counts_up:
            # A maximum that nobody filled in sends nothing to critical.
            return max(0, value), max(0, most - value) if most else LARGEST_NUMBER
        return max(0, most - value), max(0, value)

    def level(self, values: Values) -> int | None:
        if whole(values.get(self.path)) is None:
            return None
        return self._taken_and_left(values)[0] + _stored(values, self.critical)

    def move(self, values: Values, amount: int) -> dict[str, Scalar]:
        (taken, left), critical = self._taken_and_left(values), _stored(values, self.critical)
        if amount > 0:
            plain = min(amount, left)
            overflow = amount - plain
        else:
            overflow = max(amount, -critical)
            plain = max(amount - overflow, -taken)
        changes = {self.path: plain if self.counts_up else -plain, self.critical: overflow}
        return {
            path: _like(values.get(path), _stored(values, path) + by) for path, by in changes.items() if by
        }


class Ladder(Record):
    """A state held as a word. `words` are written, by level; `synonyms` are only read."""

    kind: Literal["ladder"] = "ladder"
    path: str
    words: list[str]
    synonyms: dict[str, int] = {}

    def paths(self) -> list[str]:
        return [self.path]

    def level(self, values: Values) -> int | None:
        word = str(values.get(self.path) or "")
        return self.words.index(word) if word in self.words else self.synonyms.get(word)

    def move(self, values: Values, amount: int) -> dict[str, Scalar]:
        level = self.level(values) or 0
        after = moved(level, amount, len(self.words) - 1)
        return {self.path: self.words[after]} if after != level else {}


Cell = Annotated[Count | Wounds | Ladder, Field(discriminator="kind")]


class Binding(Record):
    """Which actor's sheet a track lives on, and where."""

    actor: str
    cell: Cell

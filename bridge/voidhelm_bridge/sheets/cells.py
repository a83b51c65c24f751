"""How a track lies in a sheet's stored fields, and how to move it there.

A cell works on stored values by their path under `system`, never on prepared ones. Cells are saved
with each voyage, so it goes on writing to the same fields whatever later becomes of the profile.
"""

import math
import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from voidhelm_rules.inputs import spelt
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
        number = float(
            re.sub("[−–]", "-", value).strip().removesuffix("%") if isinstance(value, str) else value
        )
    except (ValueError, OverflowError):
        return None
    return math.floor(number) if abs(number) < LARGEST_NUMBER else None


def _stored(values: Values, path: str) -> int:
    return whole(values.get(path)) or 0


def _like(old: Scalar, number: int) -> Scalar:
    """A field that held its number as text goes on doing so."""
    if whole(old) == number:
        return old
    return str(number) if isinstance(old, str) and old else number


class Count(Record):
    """A plain number. `bonus` is what the system adds to it in preparation; `most` is its maximum.

    It is `capped` if the system shows no more than the maximum, whatever is stored. It is `inverted` if
    the field holds the rest of the maximum, as a counter of damage does for Hull. `options` go with each
    update of the actor that moves it.
    """

    kind: Literal["count"] = "count"
    path: str
    bonus: int = 0
    most: "Count | int | None" = None
    capped: bool = False
    inverted: bool = False
    options: dict[str, bool] = {}

    def paths(self) -> list[str]:
        return [self.path, *(self.most.paths() if isinstance(self.most, Count) else ())]

    def maximum(self, values: Values) -> int | None:
        """A maximum of 0 is one that nobody has filled in."""
        return (self.most.level(values) if isinstance(self.most, Count) else self.most) or None

    def level(self, values: Values) -> int | None:
        number = whole(values.get(self.path))
        if self.inverted:
            most = self.maximum(values)
            return most and min(most, max(0, most - (number or 0)))
        if number is None:
            return None
        level = max(0, number + self.bonus)
        return min(level, self.maximum(values) or level) if self.capped else level

    def move(self, values: Values, amount: int) -> dict[str, Scalar]:
        level, most = self.level(values) or 0, self.maximum(values)
        if self.inverted and not most:
            return {}
        after = moved(level, amount, most)
        number = most - after if self.inverted and most else after - self.bonus
        return {self.path: _like(values.get(self.path), number)} if after != level else {}


class Wounds(Record):
    """Its level is the damage taken, whichever way the system counts. What overflows is critical.

    `bonus` is what the system adds to the maximum in preparation. An empty field is an unhurt character.
    """

    kind: Literal["wounds"] = "wounds"
    path: str
    most: str
    critical: str | None
    counts_up: bool
    bonus: int = 0

    def paths(self) -> list[str]:
        return [self.path, self.most, *([self.critical] if self.critical else ())]

    def _maximum(self, values: Values) -> int:
        return max(0, _stored(values, self.most) + self.bonus)

    def _plain(self, values: Values) -> int:
        value = whole(values.get(self.path))
        if value is None:
            return 0
        return value if self.counts_up else self._maximum(values) - value

    def _overflow(self, values: Values) -> int:
        return max(0, _stored(values, self.critical)) if self.critical else 0

    def level(self, values: Values) -> int | None:
        return max(0, self._plain(values)) + self._overflow(values)

    def move(self, values: Values, amount: int) -> dict[str, Scalar]:
        most, taken, critical = self._maximum(values), self._plain(values), self._overflow(values)
        if self.counts_up:
            taken = max(0, taken)
        if amount <= 0:
            overflow = max(amount, -critical)
            plain = max(amount - overflow, -max(0, taken))
        else:
            # A count that rises needs no limit if nobody filled one in, or there is nowhere to overflow.
            boundless = self.counts_up and not (most and self.critical)
            plain = amount if boundless else min(amount, max(0, most - taken))
            overflow = amount - plain
        after = {self.path: taken + plain if self.counts_up else most - taken - plain} if plain else {}
        if overflow and self.critical:
            after[self.critical] = critical + overflow
        return {path: _like(values.get(path), number) for path, number in after.items()}


class Ladder(Record):
    """A state held as a word. `words` are written, by level; `synonyms` are only read."""

    kind: Literal["ladder"] = "ladder"
    path: str
    words: list[str]
    synonyms: dict[str, int] = {}

    def paths(self) -> list[str]:
        return [self.path]

    def level(self, values: Values) -> int | None:
        levels = self.synonyms | {word: level for level, word in enumerate(self.words)}
        word = spelt(str(values.get(self.path) or ""), levels)
        return None if word is None else levels[word]

    def move(self, values: Values, amount: int) -> dict[str, Scalar]:
        level = self.level(values) or 0
        after = moved(level, amount, len(self.words) - 1)
        return {self.path: self.words[after]} if after != level else {}


Cell = Annotated[Count | Wounds | Ladder, Field(discriminator="kind")]


class Binding(Record):
    """Which actor's sheet a track lives on, and where."""

    actor: str
    cell: Cell

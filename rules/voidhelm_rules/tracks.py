"""Tracks: the numbers that a voyage can move, and the keys that say whose each one is."""

import re
from functools import lru_cache
from typing import Any, Self

from pydantic_core import CoreSchema, core_schema

__all__ = ["MAXIMUM", "TrackKey"]

MAXIMUM = "_max"
ESCORT = re.compile(r"#(\d+)")


class TrackKey(str):
    """`hull` is the ship's, `hull_max` its maximum, `wounds@0` an officer's and `hull#0` an escort's.

    That spelling is stored and published, so a key is a string, and a plain string finds the same track.
    """

    __slots__ = ()

    @classmethod
    def of(cls, name: str, seat: int | None = None) -> Self:
        """The ship's track, or that of the officer at `seat`."""
        return cls(name if seat is None else f"{name}@{seat}")

    @classmethod
    def of_escort(cls, name: str, place: int) -> Self:
        """The same track of the escort at `place` as `name` is of the ship."""
        plain = name.removesuffix(MAXIMUM)
        return cls(f"{plain}#{place}{name.removeprefix(plain)}")

    @property
    def name(self) -> str:
        """Its key under `[ship]`, `[[officers]]` or `[[escorts]]` in a voyage file."""
        return ESCORT.sub("", self) if "#" in self else self.partition("@")[0]

    @property
    def escort(self) -> int | None:
        """The place of its escort in the plan, if it is an escort's."""
        found = ESCORT.search(self) if "#" in self else None
        return int(found[1]) if found else None

    @property
    def seat(self) -> int | None:
        """The place of its officer in the plan, or `None` if it is the ship's."""
        seat = self.removesuffix(MAXIMUM).partition("@")[2]
        return int(seat) if seat.isdecimal() else None

    @property
    def is_maximum(self) -> bool:
        return self.endswith(MAXIMUM)

    @property
    def maximum(self) -> Self:
        return type(self)(self + MAXIMUM)

    @property
    def is_ships_own(self) -> bool:
        """Whether it is the lead ship's, and no maximum."""
        return self.is_any_ships and self.escort is None

    @property
    def is_any_ships(self) -> bool:
        """Whether it is neither an officer's nor a maximum."""
        return self.seat is None and not self.is_maximum

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema())


@lru_cache(maxsize=1024)  # A forecast asks for the same few keys on every voyage.
def officer_track(track: str, seat: int) -> TrackKey:
    return TrackKey.of(track, seat)


def is_ship_track(key: str) -> bool:
    """Whether it is neither an officer's, an escort's nor a maximum."""
    return TrackKey(key).is_ships_own


def moved(level: int, amount: int, most: int | None) -> int:
    """A track's level after a change: never below 0, and never raised above its maximum."""
    after = max(0, level + amount)
    return after if most is None or amount <= 0 else min(after, max(most, level))

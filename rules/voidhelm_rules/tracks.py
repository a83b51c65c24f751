"""Tracks: the numbers that a voyage can move, and the keys that say whose each one is."""

from typing import Any, Self

from pydantic_core import CoreSchema, core_schema

__all__ = ["MAXIMUM", "TrackKey"]

MAXIMUM = "_max"


class TrackKey(str):
    """`hull` is the ship's, `hull_max` its maximum, and `wounds@0` the first officer's.

    That spelling is stored and published, so a key is a string, and a plain string finds the same track.
    """

    __slots__ = ()

    @classmethod
    def of(cls, name: str, seat: int | None = None) -> Self:
        """The ship's track, or that of the officer at `seat`."""
        return cls(name if seat is None else f"{name}@{seat}")

    @property
    def name(self) -> str:
        """Its key under `[ship]` or `[[officers]]` in a voyage file."""
        return self.partition("@")[0]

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
        """Whether it is neither an officer's nor a maximum."""
        return self.seat is None and not self.is_maximum

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema())

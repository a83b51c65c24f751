"""Imperial dates, such as 3.273.816.M41: check digit, thousandth of the year, year and millennium."""

import re
from math import floor
from typing import Self

from ..text import Record

__all__ = ["APPROXIMATE", "ImperialDate"]

DAYS_A_YEAR = 365.25
APPROXIMATE = 9
"""The check digit of a date that is reckoned in the warp."""
TYPED = re.compile(r"(?:(?:(\d)[ .]*)?(\d{3})[ .]*)?(\d{3})[ .]*M[ .]*([1-9]\d?)\.?", re.IGNORECASE)


class ImperialDate(Record):
    """`year` is whole, as in 40816. The `check` digit says how far to trust the rest, and may be left out."""

    year: int
    fraction: int = 0
    check: int | None = None

    @classmethod
    def read(cls, typed: str) -> Self | None:
        """`None` if it is no date. The year 000 is the last of its millennium."""
        if not (found := TYPED.fullmatch(typed.strip())):
            return None
        check, fraction, year, millennium = found.groups()
        return cls(
            year=(int(millennium) - 1) * 1000 + (int(year) or 1000),
            fraction=int(fraction or 0),
            check=check and int(check),
        )

    def after(self, days: float, check: int | None = None) -> Self:
        """A new `check` digit is taken only by a date that has one."""
        years, fraction = divmod(self.fraction + floor(1000 * days / DAYS_A_YEAR), 1000)
        digit = self.check if self.check is None or check is None else check
        return type(self)(year=self.year + years, fraction=fraction, check=digit)

    def __str__(self) -> str:
        date = f"{self.fraction:03}.{self.year % 1000:03}.M{(self.year - 1) // 1000 + 1}"
        return date if self.check is None else f"{self.check}.{date}"

"""Ties Imperial dates to a world's clock."""

from voidhelm_rules.text import Record
from voidhelm_rules.voidship.dates import ImperialDate

from ..protocol.inbound import Now


class Epoch(Record):
    """The `date` that the GM gave, and the world's clock `at` that moment."""

    date: ImperialDate
    at: Now

    def date_at(self, time: float, check: int | None = None) -> str:
        calendar = self.at.calendar
        day = calendar.hours_per_day * calendar.minutes_per_hour * calendar.seconds_per_minute
        # A calendar could call a day almost nothing, and the count of days would overflow.
        return str(self.date.after((time - self.at.time) / max(day, 1), check))

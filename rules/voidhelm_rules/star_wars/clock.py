"""How long things take, in hours."""

from ..text import Text
from .words import PHRASES

SECONDS_PER_HOUR = 3600
ROUND = 5 / SECONDS_PER_HOUR
MINUTE = 1 / 60
DAY = 24

FAMILIARITIES = ("well-travelled", "known", "new", "unknown")
CALCULATING = {
    "hasty": ROUND,
    "well-travelled": MINUTE,
    "known": 30 * MINUTE,
    "new": 3,
    "unknown": DAY,
    "cut_out": 30 * MINUTE,
    "off_course": DAY,
}


def shown(hours: float) -> int | float:
    """Hours as a number. A whole number comes back as an `int`, so that it reads "1 hour"."""
    rounded = round(hours, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def spoken(hours: float) -> Text:
    """Hours for a card, to the minute. They are never days, which may be of any length in the world."""
    seconds = round(hours * SECONDS_PER_HOUR)
    whole, minutes = divmod(round(seconds / 60), 60)
    if 0 < seconds < 60:
        return PHRASES.name("seconds", seconds)
    if whole and minutes:
        return PHRASES("duration.hours_and_minutes", hours=whole, minutes=minutes)
    return PHRASES.name("minutes", minutes) if minutes else PHRASES.name("hours", whole)

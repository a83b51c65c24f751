"""How long things take, in hours."""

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
    """Hours for a card. A whole number comes back as an `int`, so that it reads "1 hour"."""
    rounded = round(hours, 2)
    return int(rounded) if rounded == int(rounded) else rounded

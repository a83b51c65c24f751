"""Limits how fast requests may come, so that one stuck macro cannot starve the table or the server."""

from collections import Counter

WINDOW_SECONDS = 5
MOST_FROM_A_USER = 100
MOST_FROM_A_TAB = 400


class RateLimit:
    def __init__(self) -> None:
        self._window = 0.0
        self._taken: Counter[str] = Counter()

    def take(self, user: str, now: float) -> bool:
        if now // WINDOW_SECONDS != self._window:
            self._window = now // WINDOW_SECONDS
            self._taken.clear()
        if self._taken[user] >= MOST_FROM_A_USER or self._taken.total() >= MOST_FROM_A_TAB:
            return False
        self._taken[user] += 1
        return True

"""The short code that a GM types into Foundry once."""

import secrets
from collections import deque
from collections.abc import Callable
from typing import Literal

from voidhelm_rules.spelling import fold

# No 0, 1, I, L or O, which are easily misread. Six of these make 887 million codes.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LIFETIME_SECONDS = 15 * 60
GUESSES_A_MINUTE = 5


class PairingCode:
    """One code at a time. It works once, and whoever asks after it has gone has a new one announced."""

    def __init__(self, announce: Callable[[str], None], clock: Callable[[], float]) -> None:
        self.announce = announce
        self.clock = clock
        self._code = ""
        self._expires = float("-inf")
        self._wrong_guesses: deque[float] = deque(maxlen=GUESSES_A_MINUTE)

    def offer(self) -> None:
        if self.clock() >= self._expires:
            letters = "".join(secrets.choice(ALPHABET) for _ in range(6))
            self._code, self._expires = fold(letters), self.clock() + LIFETIME_SECONDS
            self.announce(f"{letters[:3]}-{letters[3:]}")

    def check(self, typed: str) -> Literal["wrong_code", "slow_down"] | None:
        """What is wrong with `typed`, if anything. Call `spend` once the pairing is stored."""
        now, guesses = self.clock(), self._wrong_guesses
        if len(guesses) == GUESSES_A_MINUTE and now - guesses[0] < 60:
            return "slow_down"
        if now < self._expires and secrets.compare_digest(fold(typed).encode(), self._code.encode()):
            return None
        guesses.append(now)
        self.offer()
        return "wrong_code"

    def spend(self) -> None:
        self._expires = float("-inf")

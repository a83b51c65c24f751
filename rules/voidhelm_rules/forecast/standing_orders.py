"""A table with nobody at it: standing orders answer, nothing is recorded, and dice are fast."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from math import floor

from ..dice import Dice
from ..events import Tone
from ..prompts import Answer
from ..table import AnyTest, Hand, Question, Table, moved
from ..text import Value
from ..tracks import MAXIMUM


class StandingOrders(Table):
    __slots__ = ("damaged", "die", "random", "tracks")

    is_heard = False

    def __init__(self, random: Callable[[], float]) -> None:
        """`random` is the only source of chance, because Python keeps only `random()` stable."""
        self.random = random
        self.die: Callable[[int], int] = lambda faces: floor(random() * faces) + 1
        self.tracks: dict[str, int] = {}
        self.damaged: list[str] = []

    def roll(self, label: str, dice: Dice, secret: bool = False) -> int:
        random = self.random
        if dice.count == 1:
            return floor(random() * dice.faces) + 1 + dice.bonus
        total = dice.bonus
        for _ in range(dice.count):
            total += floor(random() * dice.faces) + 1
        return total

    def test(self, test: AnyTest) -> AnyTest:
        test.throw(self.die)
        return test

    def pick(self, hands: Sequence[Hand]) -> Hand:
        return hands[0]

    def choose(
        self, question: Question, standing: str = "", seat: int | None = None, /, **values: Value
    ) -> str:
        return standing or question.options[0]

    def ask(self, question: Question, number: int = 0, /, **values: Value) -> Answer:
        return Answer(option=question.options[0], number=number)

    def approve(self, encounter: str, among: Sequence[str]) -> str:
        return encounter

    def level(self, track: str) -> int:
        return self.tracks[track]

    def change(self, track: str, amount: int, cause: str, follows: bool = False) -> int:
        tracks = self.tracks
        before = tracks[track]
        tracks[track] = after = moved(before, amount, tracks.get(track + MAXIMUM) if amount > 0 else None)
        return after - before

    def unattended(self) -> AbstractContextManager[None]:
        return nullcontext()

    def chapter(self, key: str, /, **values: Value) -> None:
        pass

    def encounter(self, key: str) -> None:
        pass

    def tell(self, key: str, tone: Tone = "plain", /, **values: Value) -> None:
        pass

    def whisper(self, key: str, /, **values: Value) -> None:
        pass

    def overrule(self, key: str, /, **values: Value) -> None:
        pass

    def keep(self, book: str, name: str, values: Mapping[str, str | int]) -> None:
        if book == "damaged":
            self.damaged.append(name)

"""Dice notation, and the dice that a voyage's seed stands for."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Self

from pydantic import PlainSerializer, PlainValidator

from .text import COMMON, because

__all__ = [
    "D2",
    "D5",
    "D6",
    "D10",
    "D100",
    "MOST_DICE",
    "MOST_FACES",
    "Dice",
    "Die",
    "TypedDice",
    "seal",
    "seeded_die",
]

MOST_DICE = 100
MOST_FACES = 1000
NOTATION = re.compile(r"(?:(\d{0,9})d(\d{1,9}))?((?:^|[+-])\d{1,4})?", re.ASCII)

Die = Callable[[int], int]
"""Throws one die with that many faces."""


@dataclass(frozen=True, slots=True)
class Dice:
    """`count` dice of `faces` faces, plus `bonus`."""

    count: int
    faces: int
    bonus: int = 0

    @classmethod
    def parse(cls, typed: object) -> Self:
        """Read `1d10+2`, `D5` or a plain number. Raises `ValueError` on anything else."""
        if isinstance(typed, cls):
            return typed
        spaced = " ".join(str(typed).split())
        text = re.sub(r" ?([d+-]) ?", r"\1", spaced.lower().replace("−", "-").replace("–", "-"))
        found = NOTATION.fullmatch(text)
        if not text or not found:
            raise ValueError(because(COMMON("problem.not_dice", input=spaced[:60])))
        if found[2] is None:
            return cls(0, 1, int(found[3]))
        dice = cls(int(found[1] or 1), int(found[2]), int(found[3] or 0))
        if not (1 <= dice.count <= MOST_DICE and 1 <= dice.faces <= MOST_FACES):
            raise ValueError(
                because(COMMON("problem.too_many_dice", input=spaced, dice=MOST_DICE, faces=MOST_FACES))
            )
        return dice

    @property
    def mean(self) -> float:
        return self.count * (self.faces + 1) / 2 + self.bonus

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.faces}" + (f"{self.bonus:+}" if self.bonus else "")


TypedDice = Annotated[Dice, PlainValidator(Dice.parse), PlainSerializer(str, return_type=str)]

D2, D5, D6, D10, D100 = (Dice(1, faces) for faces in (2, 5, 6, 10, 100))


def seal(seed: str) -> str:
    """The hash that commits a voyage to its seed without giving the seed away."""
    return sha256(seed.encode()).hexdigest()


def seeded_die(seed: str, draw: int, faces: int) -> int:
    """The voyage's die number `draw`. Anyone with the seed can work it out, in any language."""
    return int.from_bytes(sha256(f"{seed}:{draw}".encode()).digest()) % faces + 1

"""Die codes, such as 4D+2."""

import re
from typing import Annotated, Self

from pydantic import PlainSerializer, PlainValidator

from ..text import because
from .words import PHRASES

PIPS_PER_DIE = 3
MOST_DICE = 30
NOTATION = re.compile(r"(\d{1,4})\s*d6?\s*(?:\+\s*(\d{1,4}))?", re.ASCII)


class DiceCode(int):
    """A code as its number of pips, so that codes compare as numbers do and three pips make a die."""

    __slots__ = ()

    @classmethod
    def parse(cls, typed: object) -> Self:
        """Read `4D+2`, `4d + 2` or `4d6+2`. Raises `ValueError` on anything else."""
        text = " ".join(str(typed).split())[:60]
        found = NOTATION.fullmatch(text.lower())
        if not found:
            raise ValueError(because(PHRASES("problem.not_a_code", input=text)))
        code = cls(PIPS_PER_DIE * int(found[1]) + int(found[2] or 0))
        if not 1 <= code // PIPS_PER_DIE <= MOST_DICE:
            raise ValueError(because(PHRASES("problem.code_too_large", input=text, dice=MOST_DICE)))
        return code

    def __str__(self) -> str:
        dice, pips = divmod(self, PIPS_PER_DIE)
        return f"{dice}D+{pips}" if pips else f"{dice}D"


TypedCode = Annotated[DiceCode, PlainValidator(DiceCode.parse), PlainSerializer(str, return_type=str)]

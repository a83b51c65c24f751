"""Every error that Voidhelm raises on purpose."""

from collections.abc import Iterable
from typing import NamedTuple

from .text import as_text

__all__ = ["BadInput", "Problem", "Refusal", "VoidhelmError"]


class VoidhelmError(Exception):
    """Its message is written for a GM or a player, and is shown as it stands."""


class Problem(NamedTuple):
    """One thing wrong with a file or a form, at a dotted key such as `officers.0.name`."""

    key: str
    cause: str

    @property
    def is_missing(self) -> bool:
        return as_text(self.cause).key == "common.invalid.missing"

    def __str__(self) -> str:
        return f"{self.key}: {self.cause}" if self.key else self.cause


class BadInput(VoidhelmError):
    """A file or a form cannot be used until its problems are put right."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


class Refusal(VoidhelmError):
    """A request that cannot be met. `phrase` and `values` say why, in the reader's language."""

    def __init__(self, phrase: str, /, **values: str | int) -> None:
        super().__init__(phrase)
        self.phrase = f"refusal.{phrase}"
        self.values = values

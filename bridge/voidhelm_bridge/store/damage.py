"""Rows that cannot be read. Each is named once and left as it is, and play goes on around it."""

from collections import defaultdict
from typing import TypeVar

from pydantic import BaseModel

from voidhelm_rules.text import Text

from ..config.phrases import log

BAD_BYTE = "\N{REPLACEMENT CHARACTER}"
"""What a byte that is not UTF-8 is read as."""

Model = TypeVar("Model", bound=BaseModel)


def parsed(model: type[Model], body: bytes | str) -> Model | None:
    """`None` if it is damaged."""
    try:
        return model.model_validate_json(body)
    except ValueError:
        return None


class Damage:
    """What has been found since the database was opened. `untold` is what each world's GM has yet to hear."""

    def __init__(self) -> None:
        self.untold: dict[str, list[Text]] = defaultdict(list)
        self.documents: dict[tuple[str, str, str], bytes] = {}
        """The body of each damaged document, by its world, kind and id."""
        self.chores: set[str] = set()
        """The worlds that have a damaged chore."""
        self._named: set[tuple[str, Text]] = set()

    def name(self, world: str, what: Text) -> None:
        if (world, what) not in self._named:
            self._named.add((world, what))
            self.untold[world].append(what)
            log.error("In the world %r: %s", world, what)

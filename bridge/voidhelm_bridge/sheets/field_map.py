"""What a GM has said about a game system that Voidhelm does not know."""

from typing import Literal

from ..store.documents import Document
from .profile import WARHAMMER


class FieldMap(Document):
    """Where the GM says that actors of one type keep each value, by its key in a voyage file.

    `example` is the actor that it was made from, and `components` the type of the items that are those.
    `mark` is a path that ships have and people of the same type lack.
    """

    kind = "field_map"

    subject: Literal["ship", "character"]
    ruleset: str
    actor_type: str
    example: str
    paths: dict[str, str]
    components: str = ""
    counts_down: bool = False
    inverted: list[str] = []
    mark: str = ""

    @property
    def served(self) -> tuple[str, ...]:
        """Its rulesets. It serves every Warhammer ruleset if it serves one."""
        return (self.ruleset, *(WARHAMMER if self.ruleset in WARHAMMER else ()))

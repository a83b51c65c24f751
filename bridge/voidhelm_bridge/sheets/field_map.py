"""What a GM has said about a game system that Voidhelm does not know."""

from typing import Literal

from ..store.documents import Document


class FieldMap(Document):
    """Where the GM says that actors of one type keep each value, by its key in a voyage file.

    `example` is the actor that it was made from, and `components` the type of the items that are those.
    """

    kind = "field_map"

    subject: Literal["ship", "character"]
    ruleset: str
    actor_type: str
    example: str
    paths: dict[str, str]
    components: str = ""
    counts_down: bool = False

"""The rows of each ship's record, kept so that writing its page need not open every voyage."""

from ..protocol.record import RecordRow
from ..store.documents import Document
from ..store.voyages import Summary
from .chores import document_id

VOYAGES_A_PAGE = 100


class ShipRecord(Document):
    """One page, stored under its journal entry's id. `rows` go by the voyage's key in the store."""

    kind = "ship_record"

    revision: int = 0
    rows: dict[int, RecordRow] = {}


def page_number(voyage: Summary) -> int:
    """From 0."""
    return (voyage.number - 1) // VOYAGES_A_PAGE


def page_id(voyage: Summary) -> str:
    return document_id(voyage.subject, "record", page_number(voyage))

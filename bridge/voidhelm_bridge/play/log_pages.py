"""The story so far, a page at a time, so that no reply is huge however long the voyage."""

from math import ceil

from ..protocol.inbound import Request
from ..protocol.shown import LogPage
from ..state.voyage import StoredVoyage
from .public import public_lines
from .rights import may_see_secrets

LINES_A_PAGE = 200


def log_page(voyage: StoredVoyage, request: Request, page: int) -> LogPage:
    """A page from before the departure gives the first."""
    length = voyage.state.lines
    pages = max(1, ceil(length / LINES_A_PAGE))
    page = min(page, pages - 1)
    end = length - page * LINES_A_PAGE
    lines = voyage.lines_among(range(max(0, end - LINES_A_PAGE), end))
    shown = list(lines) if may_see_secrets(request) else public_lines(lines)
    return LogPage(lines=shown, page=page, pages=pages)

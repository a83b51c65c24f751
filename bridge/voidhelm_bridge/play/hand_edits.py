"""Brings a voyage into line with its sheets, whatever has happened to them."""

from collections.abc import Mapping

from voidhelm_rules.engine.game import Game

from ..protocol.inbound import SheetNow
from ..protocol.outbound import Need
from ..state.ledger import Ledger, Ledgers, line_of
from ..state.voyage import StoredVoyage
from .attachments import Lacking

Sheets = Mapping[str, SheetNow | None]


def follow_sheets(ledgers: Ledgers, voyage: StoredVoyage, sheets: Sheets, game: Game) -> None:
    """Set each bound track as its sheet has it, allowing for writes still on their way. Raises `Lacking`."""
    seen = {actor: sheet for actor in voyage.watch if (sheet := sheets.get(actor))}
    _require_fresh(ledgers, voyage, seen)
    for actor, sheet in seen.items():
        ledger = ledgers[actor]
        forgotten = _has_forgotten_writes(ledger, voyage, sheet)
        if forgotten or not ledger.is_current(sheet):
            ledger.receipt = sheet.receipts[-1] if sheet.receipts else ""
            ledgers.put(actor)
        values = {path: sheet.values[path] for path in voyage.watch[actor] if path in sheet.values}
        if not ledger.queue:
            ledger.values |= values
        settled = ledger.with_what_is_owed(values, sheet.receipts)
        game.follow_sheet(voyage.sheets.levels(actor, settled), prepaid=forgotten)


def _require_fresh(ledgers: Ledgers, voyage: StoredVoyage, sheets: Mapping[str, SheetNow]) -> None:
    """A sheet that lacks our last receipt was either read too early, or has been imported over or restored.

    To tell which, the tab is asked to read it again, with a made-up field named after that receipt.
    Every module reports the field back, empty, and so shows that its reading came after the write.
    """
    marks = {
        actor: f"voidhelm.after.{ledgers[actor].receipt}"
        for actor, sheet in sheets.items()
        if not ledgers[actor].is_current(sheet)
    }
    if any(mark not in sheets[actor].values for actor, mark in marks.items()):
        marked = {actor: [*voyage.watch[actor], mark] for actor, mark in marks.items()}
        raise Lacking(Need(sheets=voyage.watch | marked, catch_up=True))


def _has_forgotten_writes(ledger: Ledger, voyage: StoredVoyage, sheet: SheetNow) -> bool:
    """Whether it has new receipts for lines beyond the end of the log, as it does after a restored backup."""
    known = sheet.receipts.index(ledger.receipt) + 1 if ledger.receipt in sheet.receipts else 0
    return any(line_of(receipt, voyage.id) >= voyage.state.lines for receipt in sheet.receipts[known:])

"""What is owed to one actor's sheet, and the sums for writing it exactly once.

A change is kept as an amount, not as a value, so that it can be worked out afresh when the sheet has
been edited by hand. One batch is with Foundry at a time, under a receipt that never changes.
"""

from collections.abc import Iterable, Iterator
from typing import Literal

from voidhelm_rules.text import Record

from ..protocol.inbound import Scalar, SheetNow
from ..protocol.outbound import FieldWrite
from ..protocol.shown import Landed
from ..sheets.cells import Cell, Values
from ..store.documents import Document, Documents
from .memory import Loans


class Entry(Record):
    line: int
    cell: Cell
    amount: int


class Batch(Record):
    """The changes that one click made to one actor."""

    receipt: str
    voyage: str
    entries: list[Entry]
    revision: int = 0
    failure: Literal["refused", "missing", "dropped"] | None = None
    reason: str = ""

    def paths(self) -> list[str]:
        return list(dict.fromkeys(path for entry in self.entries for path in entry.cell.paths()))

    def steps(self, start: Values) -> Iterator[tuple[Entry, Landed, dict[str, Scalar]]]:
        """Each entry in turn, with how it moves its track and the values that it leaves."""
        values = dict(start)
        for entry in self.entries:
            before = entry.cell.level(values) or 0
            values = values | entry.cell.move(values, entry.amount)
            yield entry, Landed(before=before, after=entry.cell.level(values) or 0), values

    def applied_to(self, start: Values) -> dict[str, Scalar]:
        *_, (_, _, values) = self.steps(start)
        return values

    def fields(self, start: Values) -> list[FieldWrite]:
        end = self.applied_to(start)
        return [FieldWrite(path=path, expect=start.get(path), value=end.get(path)) for path in self.paths()]

    def remainder(self, entries: list[Entry]) -> "Batch":
        """This batch's receipt is on the actor, so what did not land needs one of its own."""
        return Batch(receipt=f"{self.receipt}+", voyage=self.voyage, entries=entries, failure="dropped")

    def outcome(self, before: Values, after: Values) -> tuple[list[tuple[Entry, Landed]], list[Entry]]:
        """Sort the entries into those that landed and those that Foundry silently dropped."""
        planned, landed, dropped = self.applied_to(before), [], []
        last_of = {entry.cell.path: entry for entry in self.entries}
        for entry, step, _ in self.steps(before):
            was, meant, now = (entry.cell.level(values) or 0 for values in (before, planned, after))
            if now == was != meant:
                dropped.append(entry)
                continue
            if entry is last_of[entry.cell.path]:
                # A game system may adjust a value on its way in, and the sheet is the truth.
                step.after = now
            landed.append((entry, step))
        return landed, dropped


class Ledger(Document):
    """`values` is the sheet as last seen, and `receipt` the last write known to be on it."""

    kind = "ledger"

    values: dict[str, Scalar] = {}
    receipt: str = ""
    queue: list[Batch] = []
    failed: list[Batch] = []

    def is_current(self, sheet: SheetNow) -> bool:
        """A tab that has not yet seen the last write must not pass its values off as a hand edit."""
        return not self.receipt or self.receipt in sheet.receipts

    def with_what_is_owed(self, values: Values, receipts: Iterable[str]) -> dict[str, Scalar]:
        """The sheet as it will be once every write that it lacks has landed."""
        settled, done = dict(values), set(receipts)
        for batch in (*self.failed, *self.queue):
            if batch.receipt not in done:
                settled = batch.applied_to(settled)
        return settled

    def owes(self, voyage: str) -> bool:
        return any(batch.voyage == voyage for batch in (*self.failed, *self.queue))


class Ledgers:
    """A world's ledgers, by actor. One that has been changed is stored by `put`."""

    def __init__(self, documents: Documents, loans: Loans[Ledger]) -> None:
        self._documents = documents
        self._loans = loans

    def __getitem__(self, actor: str) -> Ledger:
        return self._loans.take(actor, lambda: self._documents.get(Ledger, actor) or Ledger())

    def put(self, actor: str) -> None:
        self._documents.put(self[actor], actor)

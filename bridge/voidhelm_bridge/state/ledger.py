"""What is owed to one actor's sheet, and the sums for writing it exactly once.

A change is kept as an amount, not as a value, so that it can be worked out afresh when the sheet has
been edited by hand. One batch is with Foundry at a time, under a receipt that never changes.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from voidhelm_rules.text import Record

from ..protocol.inbound import Scalar, SheetNow
from ..protocol.outbound import FieldWrite
from ..protocol.shown import Landed
from ..sheets.cells import Cell, Count, Values
from ..store.documents import Document, Documents
from .memory import Loans


def line_of(receipt: str, voyage: str) -> int:
    """The first line of that voyage's log that a write was for, or -1 if it was not that voyage's."""
    found = re.match(rf"{re.escape(voyage)}-(\d{{1,10}})", receipt)
    return int(found[1]) if found else -1


class Entry(Record):
    """One that takes a change back `restores` the fields as they were, if it reaches their level."""

    line: int
    cell: Cell
    amount: int
    restores: list[dict[str, Scalar]] = []

    def applied_to(self, values: dict[str, Scalar]) -> dict[str, Scalar]:
        after = values | self.cell.move(values, self.amount)
        exact = (after | fields for fields in self.restores)
        return next((each for each in exact if self.cell.level(each) == self.cell.level(after)), after)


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

    def options(self) -> dict[str, bool]:
        counts = (entry.cell for entry in self.entries if isinstance(entry.cell, Count))
        return {key: value for cell in counts for key, value in cell.options.items()}

    def steps(self, start: Values) -> Iterator[tuple[Entry, Landed, dict[str, Scalar]]]:
        """Each entry in turn, with how it moves its track and the values that it leaves."""
        values = dict(start)
        for entry in self.entries:
            before = entry.cell.level(values) or 0
            values = entry.applied_to(values)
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
        """Whether the sheet shows the last write that is known to have landed."""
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

    def __init__(self, documents: Documents, loans: Loans[Ledger], new_id: Callable[[], str]) -> None:
        self._documents = documents
        self._loans = loans
        self._new_id = new_id

    def __getitem__(self, actor: str) -> Ledger:
        return self._loans.take(actor, lambda: self._documents.get(Ledger, actor) or Ledger())

    def new_receipt(self, voyage: str, line: int) -> str:
        """No receipt is used twice, even when a restored backup plays the same line again."""
        return f"{voyage}-{line}-{self._new_id()}"

    def put(self, actor: str) -> None:
        self._documents.put(self[actor], actor)

"""Carries a voyage's changes to the sheets, and the sheets' hand edits back to the voyage."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress

from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Changed
from voidhelm_rules.tracks import TrackKey

from ..config.phrases import SAY
from ..protocol.inbound import Ack, SheetNow
from ..protocol.outbound import WriteSheet
from ..protocol.shown import Landed, Line, Trouble
from ..sheets.cells import Values
from ..state.chores import Chores
from ..state.ledger import Batch, Entry, Ledgers
from ..state.voyage import CannotOpen, StoredVoyage
from ..state.voyages import WorldVoyages


class SheetWrites:
    def __init__(self, ledgers: Ledgers, chores: Chores, voyages: WorldVoyages) -> None:
        self._ledgers = ledgers
        self._chores = chores
        self._voyages = voyages

    def levels(self, voyage: StoredVoyage, sheets: Mapping[str, SheetNow | None]) -> dict[TrackKey, int]:
        """Each bound track's level as the sheets have it, allowing for writes still on their way."""
        settled = {}
        for actor in voyage.watch:
            sheet, ledger = sheets.get(actor), self._ledgers[actor]
            if sheet and ledger.is_current(sheet):
                settled[actor] = ledger.with_what_is_owed(sheet.values, sheet.receipts)
                if not ledger.queue:
                    ledger.values |= sheet.values
        levels = {
            track: binding.cell.level(settled[binding.actor])
            for track, binding in voyage.setup.bindings.items()
            if binding.actor in settled
        }
        return {track: level for track, level in levels.items() if level is not None}

    def owe(self, voyage: StoredVoyage, lines: Iterable[Line]) -> None:
        """Queue the changes among `lines` for the sheets that their tracks live on."""
        entries: dict[str, list[Entry]] = defaultdict(list)
        for line in lines:
            change = line.event
            if isinstance(change, Changed) and not change.by_hand and change.track in voyage.setup.bindings:
                binding = voyage.setup.bindings[change.track]
                entries[binding.actor].append(
                    Entry(line=line.number, cell=binding.cell, amount=change.after - change.before)
                )
        for actor, owed in entries.items():
            self._enqueue(
                actor, [Batch(receipt=f"{voyage.id}-{owed[0].line}", voyage=voyage.id, entries=owed)]
            )

    def _enqueue(self, actor: str, batches: list[Batch]) -> None:
        ledger = self._ledgers[actor]
        idle = not ledger.queue
        ledger.queue += batches
        if idle:
            self._send_next(actor)
        self._ledgers.put(actor)

    def _send_next(self, actor: str) -> None:
        ledger = self._ledgers[actor]
        if ledger.queue:
            batch = ledger.queue[0]
            batch.revision += 1
            write = WriteSheet(actor=actor, follows=ledger.receipt, fields=batch.fields(ledger.values))
            self._chores.post(batch.receipt, batch.revision, actor, write)

    def acknowledge(self, actor: str, ack: Ack) -> None:
        """Take the writer's word on the batch at the head of an actor's queue."""
        ledger = self._ledgers[actor]
        batch = ledger.queue[0]
        if ack.outcome != "done" and ack.revision != batch.revision:
            return
        fits = len(ack.before) == len(batch.paths())
        if ack.outcome == "moved" and not fits:
            raise Refusal("bad_request")
        before = dict(zip(batch.paths(), ack.before, strict=False))
        if ack.outcome == "moved":
            ledger.values |= before
        else:
            self._chores.remove(batch.receipt)
            ledger.queue.pop(0)
            # A voyage that cannot be opened has no log to mark, and must not hold up the writes behind it.
            with suppress(CannotOpen):
                if ack.outcome != "done":
                    self._fail(actor, batch.model_copy(update={"failure": ack.outcome, "reason": ack.reason}))
                elif fits:
                    self._land(actor, batch, before, dict(zip(batch.paths(), ack.after, strict=False)))
                else:
                    # Another write has this receipt, from play that a restored backup knows nothing of.
                    self._fail(actor, batch.remainder(batch.entries))
        self._send_next(actor)
        self._ledgers.put(actor)

    def _land(self, actor: str, batch: Batch, before: Values, after: Values) -> None:
        ledger = self._ledgers[actor]
        ledger.values |= after
        ledger.receipt = batch.receipt
        voyage = self._voyages[batch.voyage]
        landed, dropped = batch.outcome(before, after)
        for entry, step in landed:
            self._mark(voyage, entry, step, unwritten=False)
        if dropped:
            self._fail(actor, batch.remainder(dropped))

    def _fail(self, actor: str, batch: Batch) -> None:
        voyage = self._voyages[batch.voyage]
        self._ledgers[actor].failed.append(batch)
        if actor not in voyage.state.troubled:
            voyage.state.troubled.append(actor)
        self._voyages.touch(voyage)
        for entry in batch.entries:
            self._mark(voyage, entry, None, unwritten=True)

    def _mark(self, voyage: StoredVoyage, entry: Entry, landed: Landed | None, unwritten: bool) -> None:
        """Put on a change's line what became of it, unless that is what the line already says."""
        line = voyage.line(entry.line)
        assert line is not None and isinstance(line.event, Changed)
        if landed == Landed(before=line.event.before, after=line.event.after):
            landed = None
        if (line.landed, line.unwritten) != (landed, unwritten):
            line.landed, line.unwritten = landed, unwritten
            voyage.amend(line)
            self._voyages.touch(voyage)

    def settle_trouble(self, voyage: StoredVoyage, actor: str, retry: bool, sheet: SheetNow | None) -> None:
        """A retry keeps its receipt, so a write that had landed after all is not made again.

        Such a write cannot be given up either. It is retried, and its receipt puts the log right.
        """
        if actor not in voyage.state.troubled:
            raise Refusal("nothing_to_settle")
        ledger = self._ledgers[actor]
        batches = [batch for batch in ledger.failed if batch.voyage == voyage.id]
        ledger.failed = [batch for batch in ledger.failed if batch.voyage != voyage.id]
        voyage.state.troubled.remove(actor)
        landed = sheet.receipts if sheet else []
        self._enqueue(actor, [batch for batch in batches if retry or batch.receipt in landed])

    def require_settled(self, voyage: StoredVoyage) -> None:
        """Only what has really landed can be taken back."""
        if voyage.state.troubled:
            raise Refusal("settle_first")
        if any(self._ledgers[actor].owes(voyage.id) for actor in voyage.watch):
            raise Refusal("still_writing")


def troubles(ledgers: Ledgers, voyage: StoredVoyage) -> list[Trouble]:
    """The voyage's writes that failed, by actor."""
    found = []
    for actor in voyage.state.troubled:
        batches = [batch for batch in ledgers[actor].failed if batch.voyage == voyage.id]
        lines = (voyage.line(entry.line) for batch in batches for entry in batch.entries)
        last = batches[-1]
        text = SAY(f"trouble.{last.failure}", name=_name_of(voyage, actor), reason=last.reason)
        found.append(
            Trouble(actor=actor, text=text, changes=[line.event.text for line in lines if line][-12:])
        )
    return found


def _name_of(voyage: StoredVoyage, actor: str) -> str:
    seat = next(track.seat for track, binding in voyage.setup.bindings.items() if binding.actor == actor)
    return voyage.plan.ship.name if seat is None else voyage.plan.officers[seat].name

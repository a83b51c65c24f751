"""Carries a voyage's changes to the sheets, and the sheets' hand edits back to the voyage."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress

from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Changed

from ..config.phrases import SAY
from ..protocol.inbound import Ack, SheetNow
from ..protocol.outbound import WriteSheet
from ..protocol.shown import Landed, Line, Trouble
from ..sheets.cells import Values
from ..state.ledger import Batch, Entry, Ledger
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage, Unreadable


def levels_on_sheets(
    sitting: WorldTransaction, passage: StoredVoyage, sheets: Mapping[str, SheetNow | None]
) -> dict[str, int]:
    """Each bound track's level as the sheets have it, allowing for writes still on their way."""
    settled = {}
    for actor in passage.watch:
        sheet, ledger = sheets.get(actor), sitting.ledger(actor)
        if sheet and ledger.is_current(sheet):
            settled[actor] = ledger.with_what_is_owed(sheet.values, sheet.receipts)
            if not ledger.queue:
                ledger.values |= sheet.values
    levels = {
        track: binding.cell.level(settled[binding.actor])
        for track, binding in passage.setup.bindings.items()
        if binding.actor in settled
    }
    return {track: level for track, level in levels.items() if level is not None}


def owe(sitting: WorldTransaction, passage: StoredVoyage, lines: Iterable[Line]) -> None:
    """Queue the changes among `lines` for the sheets that their tracks live on."""
    entries: dict[str, list[Entry]] = defaultdict(list)
    for line in lines:
        change = line.event
        if isinstance(change, Changed) and not change.by_hand and change.track in passage.setup.bindings:
            binding = passage.setup.bindings[change.track]
            entries[binding.actor].append(
                Entry(line=line.number, cell=binding.cell, amount=change.after - change.before)
            )
    for actor, owed in entries.items():
        _enqueue(
            sitting, actor, [Batch(receipt=f"{passage.id}-{owed[0].line}", voyage=passage.id, entries=owed)]
        )


def _enqueue(sitting: WorldTransaction, actor: str, batches: list[Batch]) -> None:
    ledger = sitting.ledger(actor)
    idle = not ledger.queue
    ledger.queue += batches
    if idle:
        _send_next(sitting, actor, ledger)
    sitting.put(ledger, actor)


def _send_next(sitting: WorldTransaction, actor: str, ledger: Ledger) -> None:
    if ledger.queue:
        batch = ledger.queue[0]
        batch.revision += 1
        sitting.post(
            batch.receipt,
            batch.revision,
            actor,
            WriteSheet(actor=actor, follows=ledger.receipt, fields=batch.fields(ledger.values)),
        )


def acknowledge(sitting: WorldTransaction, actor: str, ack: Ack) -> None:
    """Take the writer's word on the batch at the head of an actor's queue."""
    ledger = sitting.ledger(actor)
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
        sitting.store.outbox.remove(sitting.world, batch.receipt)
        ledger.queue.pop(0)
        # A damaged voyage has no log to mark, and must not hold up the writes behind its own.
        with suppress(Unreadable):
            if ack.outcome != "done":
                _fail(sitting, actor, batch.model_copy(update={"failure": ack.outcome, "reason": ack.reason}))
            elif fits:
                _land(sitting, actor, batch, before, dict(zip(batch.paths(), ack.after, strict=False)))
            else:
                # Another write has this receipt, from play that a restored backup knows nothing of.
                _fail(sitting, actor, _remainder(batch, batch.entries))
    _send_next(sitting, actor, ledger)
    sitting.put(ledger, actor)


def _land(sitting: WorldTransaction, actor: str, batch: Batch, before: Values, after: Values) -> None:
    ledger = sitting.ledger(actor)
    ledger.values |= after
    ledger.receipt = batch.receipt
    passage = sitting.passage(batch.voyage)
    landed, dropped = batch.outcome(before, after)
    for entry, step in landed:
        _mark(sitting, passage, entry, step, unwritten=False)
    if dropped:
        _fail(sitting, actor, _remainder(batch, dropped))


def _remainder(batch: Batch, entries: list[Entry]) -> Batch:
    """The batch's receipt is on the actor, so what did not land needs one of its own."""
    return Batch(receipt=f"{batch.receipt}+", voyage=batch.voyage, entries=entries, failure="dropped")


def _fail(sitting: WorldTransaction, actor: str, batch: Batch) -> None:
    passage = sitting.passage(batch.voyage)
    sitting.ledger(actor).failed.append(batch)
    if actor not in passage.state.troubled:
        passage.state.troubled.append(actor)
    sitting.touch(passage)
    for entry in batch.entries:
        _mark(sitting, passage, entry, None, unwritten=True)


def _mark(
    sitting: WorldTransaction, passage: StoredVoyage, entry: Entry, landed: Landed | None, unwritten: bool
) -> None:
    """Put on a change's line what became of it, unless that is what the line already says."""
    line = passage.line(entry.line)
    assert line is not None and isinstance(line.event, Changed)
    if landed == Landed(before=line.event.before, after=line.event.after):
        landed = None
    if (line.landed, line.unwritten) != (landed, unwritten):
        line.landed, line.unwritten = landed, unwritten
        passage.amend(line)
        sitting.touch(passage)


def settle_trouble(
    sitting: WorldTransaction, passage: StoredVoyage, actor: str, retry: bool, sheet: SheetNow | None
) -> None:
    """A retry keeps its receipt, so a write that had landed after all is not made again.

    Such a write cannot be given up either. It is retried, and its receipt puts the log right.
    """
    if actor not in passage.state.troubled:
        raise Refusal("nothing_to_settle")
    ledger = sitting.ledger(actor)
    batches = [batch for batch in ledger.failed if batch.voyage == passage.id]
    ledger.failed = [batch for batch in ledger.failed if batch.voyage != passage.id]
    passage.state.troubled.remove(actor)
    landed = sheet.receipts if sheet else []
    _enqueue(sitting, actor, [batch for batch in batches if retry or batch.receipt in landed])


def troubles(sitting: WorldTransaction, passage: StoredVoyage) -> list[Trouble]:
    found = []
    for actor in passage.state.troubled:
        batches = [batch for batch in sitting.ledger(actor).failed if batch.voyage == passage.id]
        lines = (passage.line(entry.line) for batch in batches for entry in batch.entries)
        last = batches[-1]
        text = SAY(f"trouble.{last.failure}", name=_name_of(passage, actor), reason=last.reason)
        found.append(
            Trouble(actor=actor, text=text, changes=[line.event.text for line in lines if line][-12:])
        )
    return found


def _name_of(passage: StoredVoyage, actor: str) -> str:
    track = next(track for track, binding in passage.setup.bindings.items() if binding.actor == actor)
    seat = track.partition("@")[2]
    return passage.plan.officers[int(seat)].name if seat else passage.plan.ship.name


def require_settled(sitting: WorldTransaction, passage: StoredVoyage) -> None:
    """Only what has really landed can be taken back."""
    if passage.state.troubled:
        raise Refusal("settle_first")
    if any(sitting.ledger(actor).owes(passage.id) for actor in passage.watch):
        raise Refusal("still_writing")

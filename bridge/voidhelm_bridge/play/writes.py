"""Carries a voyage's changes to the sheets, and puts in the log what became of them."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from voidhelm_rules.errors import Refusal
from voidhelm_rules.escorts import escort_names
from voidhelm_rules.events import Changed

from ..config.phrases import SAY
from ..protocol.inbound import Ack, SheetNow
from ..protocol.outbound import WriteSheet
from ..protocol.shown import Landed, Line, Trouble
from ..sheets.cells import Values
from ..state.chores import Chores
from ..state.ledger import Batch, Entry, Ledgers
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages
from . import last_card


class SheetWrites:
    def __init__(self, ledgers: Ledgers, chores: Chores, voyages: WorldVoyages) -> None:
        self.ledgers = ledgers
        self._chores = chores
        self._voyages = voyages

    def owe(self, voyage: StoredVoyage, lines: Iterable[Line]) -> None:
        """Queue the changes among `lines` for the sheets that their tracks live on."""
        entries: dict[str, list[Entry]] = defaultdict(list)
        for line in lines:
            change = line.event
            if isinstance(change, Changed) and not change.by_hand and change.track in voyage.setup.bindings:
                binding = voyage.setup.bindings[change.track]
                entry = Entry(line=line.number, cell=binding.cell, amount=change.after - change.before)
                if change.cause in (voyage.builder.say("cause.undone"), voyage.builder.say("cause.rewound")):
                    entry.restores = voyage.state.as_found.get(change.track, [])
                entries[binding.actor].append(entry)
        for actor, owed in entries.items():
            receipt = self.ledgers.new_receipt(voyage.id, owed[0].line)
            self._enqueue(actor, [Batch(receipt=receipt, voyage=voyage.id, entries=owed)])

    def _enqueue(self, actor: str, batches: list[Batch]) -> None:
        ledger = self.ledgers[actor]
        idle = not ledger.queue
        ledger.queue += batches
        if idle:
            self._send_next(actor)
        self.ledgers.put(actor)

    def send_again(self, actor: str) -> None:
        self._send_next(actor)
        self.ledgers.put(actor)

    def _send_next(self, actor: str) -> None:
        ledger = self.ledgers[actor]
        if ledger.queue:
            batch = ledger.queue[0]
            batch.revision += 1
            write = WriteSheet(
                actor=actor,
                follows=ledger.receipt,
                fields=batch.fields(ledger.values),
                options=batch.options(),
            )
            self._chores.post(batch.receipt, batch.revision, actor, write)

    def acknowledge(self, actor: str, ack: Ack) -> None:
        """Take the writer's word on the batch at the head of an actor's queue."""
        ledger = self.ledgers[actor]
        if not ledger.queue or ledger.queue[0].receipt != ack.id:
            # The ledger that this write came from was damaged, and a new one has taken its place.
            self._chores.remove(ack.id)
            return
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
            with suppress(Refusal):
                if ack.outcome != "done":
                    self._fail(actor, batch.model_copy(update={"failure": ack.outcome, "reason": ack.reason}))
                elif fits:
                    self._land(actor, batch, before, dict(zip(batch.paths(), ack.after, strict=False)))
                else:
                    # 0.1.0 reused receipts after a restored backup, so this one is another write's.
                    self._fail(actor, batch.remainder(batch.entries))
        self._send_next(actor)
        self.ledgers.put(actor)

    def _land(self, actor: str, batch: Batch, before: Values, after: Values) -> None:
        ledger = self.ledgers[actor]
        ledger.values |= after
        ledger.receipt = batch.receipt
        voyage = self._voyages[batch.voyage]
        landed, dropped = batch.outcome(before, after)
        for entry, step in landed:
            self._mark(voyage, entry, step, unwritten=False)
        self._note_as_found(voyage, batch, before)
        if dropped:
            self._fail(actor, batch.remainder(dropped))

    def _note_as_found(self, voyage: StoredVoyage, batch: Batch, before: Values) -> None:
        """Remember fields that taking the change back would not restore, such as a state of "Very light"."""
        values = before
        for entry, step, after in batch.steps(before):
            line, cell = voyage.line(entry.line), entry.cell
            if line is None or not isinstance(line.event, Changed):
                return  # The line is damaged.
            earlier = voyage.state.as_found.get(line.event.track, [])
            found = [each for each in earlier if cell.level({**values, **each}) != step.before]
            if (undone := after | cell.move(after, step.before - step.after)) != values:
                found.append(
                    {
                        path: values.get(path)
                        for path in cell.paths()
                        if values.get(path) != undone.get(path) or path == cell.path
                    }
                )
            if found != earlier:
                voyage.state.as_found[line.event.track] = found
                self._voyages.touch(voyage)
            values = after

    def _fail(self, actor: str, batch: Batch) -> None:
        voyage = self._voyages[batch.voyage]
        self.ledgers[actor].failed.append(batch)
        if actor not in voyage.state.troubled:
            voyage.state.troubled.append(actor)
        self._voyages.touch(voyage)
        for entry in batch.entries:
            self._mark(voyage, entry, None, unwritten=True)

    def _mark(self, voyage: StoredVoyage, entry: Entry, landed: Landed | None, unwritten: bool) -> None:
        """Put on a change's line what became of it, unless that is what the line already says."""
        line = voyage.line(entry.line)
        if line is None or not isinstance(line.event, Changed):
            return  # The line is damaged.
        if landed == Landed(before=line.event.before, after=line.event.after):
            landed = None
        if (line.landed, line.unwritten) != (landed, unwritten):
            was, now = line.landed or line.event, landed or line.event
            line.landed, line.unwritten = landed, unwritten
            last_card.correct(voyage, line, (now.after - now.before) - (was.after - was.before))
            voyage.amend(line)
            self._voyages.touch(voyage)

    def settle_trouble(self, voyage: StoredVoyage, actor: str, retry: bool, sheet: SheetNow | None) -> None:
        """A retry keeps its receipt, so a write that had landed after all is not made again.

        Such a write cannot be given up either. It is retried, and its receipt puts the log right.
        """
        if actor not in voyage.state.troubled:
            raise Refusal("nothing_to_settle")
        ledger = self.ledgers[actor]
        batches = [batch for batch in ledger.failed if batch.voyage == voyage.id]
        ledger.failed = [batch for batch in ledger.failed if batch.voyage != voyage.id]
        voyage.state.troubled.remove(actor)
        landed = sheet.receipts if sheet else []
        self._enqueue(actor, [batch for batch in batches if retry or batch.receipt in landed])
        given_up = (batch for batch in batches if not retry and batch.receipt not in landed)
        for entry in (entry for batch in given_up for entry in batch.entries):
            if line := voyage.line(entry.line):
                last_card.correct(voyage, line, -entry.amount)

    def require_settled(self, voyage: StoredVoyage) -> None:
        """Only what has really landed can be taken back."""
        if voyage.state.troubled:
            raise Refusal("settle_first")
        if any(self.ledgers[actor].owes(voyage.id) for actor in voyage.watch):
            raise Refusal("still_writing")


def troubles(ledgers: Ledgers, voyage: StoredVoyage) -> list[Trouble]:
    """The voyage's writes that failed, by actor."""
    found = []
    for actor in voyage.state.troubled:
        batches = [batch for batch in ledgers[actor].failed if batch.voyage == voyage.id]
        lines = (voyage.line(entry.line) for batch in batches for entry in batch.entries)
        failure, reason = (batches[-1].failure, batches[-1].reason) if batches else ("forgotten", "")
        text = SAY(f"trouble.{failure}", name=_name_of(voyage, actor), reason=reason)
        found.append(
            Trouble(actor=actor, text=text, changes=[line.event.text for line in lines if line][-12:])
        )
    return found


def _name_of(voyage: StoredVoyage, actor: str) -> str:
    track = next(track for track, binding in voyage.setup.bindings.items() if binding.actor == actor)
    if track.escort is not None:
        return escort_names(voyage.plan)[track.escort]
    return voyage.plan.ship.name if track.seat is None else voyage.plan.officers[track.seat].name

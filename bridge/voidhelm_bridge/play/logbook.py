"""Enters what a game has just done into the log, and sends out all that follows from it."""

from voidhelm_rules.engine.game import Game
from voidhelm_rules.events import Changed, Ended, Kept

from ..config.phrases import SAY
from ..protocol.outbound import PostCard, Update, WriteJournal
from ..protocol.shown import Line
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.world import ChartedRoute, ShipNotes
from . import sheetless_tracks, writes
from .views import card_of, document_id, for_players, private_view


def enter(
    sitting: WorldTransaction, passage: StoredVoyage, game: Game, card: int | None = None
) -> list[Line]:
    """Move the game's new events into the log, on `card` if one is given."""
    lines = passage.append(game.events, card)
    sitting.store.voyages.put_checkpoints(passage.key, game.checkpoints)
    game.events, game.checkpoints = [], []
    writes.owe(sitting, passage, lines)
    sheetless_tracks.store(
        sitting, passage, {line.event.track for line in lines if isinstance(line.event, Changed)}
    )
    for line in lines:
        if isinstance(line.event, Kept):
            keep(sitting, passage, line)
        elif isinstance(line.event, Ended) and passage.state.clock == "waiting" and line.event.seconds:
            passage.state.clock, passage.state.seconds = "offered", line.event.seconds
    sitting.touch(passage)
    return lines


def keep(sitting: WorldTransaction, passage: StoredVoyage, line: Line) -> None:
    """Put a `Kept` line in its book, or take it out again if the line has been struck."""
    record, subject = line.event, passage.setup.subject
    assert isinstance(record, Kept)
    if record.book == "routes":
        key = f"{passage.id}-{line.number}"
        if line.struck:
            sitting.store.documents.remove(sitting.world, ChartedRoute, key)
        else:
            sitting.put(
                ChartedRoute(ruleset=passage.ruleset.key, name=record.name, values=record.values), key
            )
        return
    notes = sitting.get(ShipNotes, subject) or ShipNotes()
    if not line.struck:
        notes.damaged = [*notes.damaged[-49:], record.name]
    elif record.name in notes.damaged:
        notes.damaged.remove(record.name)
    sitting.put(notes, subject)


def update_of(sitting: WorldTransaction, passage: StoredVoyage) -> Update:
    view = private_view(passage, writes.troubles(sitting, passage))
    return Update(private=view, public=for_players(view), watch=passage.watch)


def publish(sitting: WorldTransaction) -> None:
    """Store each changed passage, and post its changed cards."""
    if sitting.changed:
        sitting.store.outbox.sweep()
    for passage in sitting.changed.values():
        state = passage.state
        state.revision += 1
        for number in sorted(passage.stale_cards):
            _post_card(sitting, passage, number)
        state.cards_posted = state.card + 1
        # After a rewind from an ending, the journal is told once more, and then left until the next.
        if passage.stale_cards and (passage.save.ending or state.in_journal):
            state.in_journal = passage.save.ending is not None
            heading = passage.plan.heading(passage.builder.say)
            title = SAY("journal.title", ship=passage.plan.ship.name, heading=heading)
            log = WriteJournal(
                title=title, log=card_of(passage, 0, passage.log()).model_copy(update={"turn": None})
            )
            sitting.post(document_id(passage.id, "log"), state.revision, passage.id, log)
        passage.flush()


def _post_card(sitting: WorldTransaction, passage: StoredVoyage, number: int) -> None:
    state, chore = passage.state, document_id(passage.id, number)
    # An old card that Foundry has never acknowledged may still need creating.
    new = number == state.card or number >= state.cards_posted
    create = new or sitting.store.outbox.find(sitting.world, chore) is not None
    card = card_of(passage, number, passage.lines_of(number))
    sitting.post(chore, state.revision, passage.id, PostCard(card=card, create=create))

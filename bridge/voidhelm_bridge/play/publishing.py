"""Tells Foundry and the windows what has become of a voyage."""

from collections.abc import Iterable, Iterator

from ..config.phrases import SAY
from ..protocol.outbound import PostCard, Update, WriteJournal
from ..state.chores import Chores, document_id
from ..state.ledger import Ledgers
from ..state.opening import CannotOpen
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages
from ..state.world import Settings
from .dates import follow_epoch
from .public import chat_card, journal_card, public_view
from .ship_record import enter_in_records
from .views import private_view, unopened_view
from .writes import troubles

LINES_AN_ENTRY = 1000
CARDS_AT_ONCE = 10


def update_of(voyages: WorldVoyages, ledgers: Ledgers, voyage_id: str) -> Update:
    """What its windows show. Raises `Refusal` if the world has no such voyage."""
    try:
        voyage = voyages[voyage_id]
        view, watch = private_view(voyage, troubles(ledgers, voyage)), voyage.watch
        secret = voyage.is_secret
    except CannotOpen as refusal:
        view, watch = unopened_view(refusal), {}
        secret = refusal.summary.secret
    return Update(private=view, public=None if secret else public_view(view), watch=watch)


def publish(voyage: StoredVoyage, world: WorldTransaction) -> None:
    """Store a changed voyage, and post its changed cards."""
    state, chores = voyage.state, world.chores
    if not state.revision:
        follow_epoch(voyage, Settings.of(world.documents).epoch)
    state.revision += 1
    if voyage.is_secret:
        # Its cards count as posted, so that revealing it does not flood the chat with them.
        state.cards_posted, state.cards_owed = state.card + 1, 0
        voyage.flush()
        return
    restored, still_owed = state.cards_owed > 0, max(0, state.cards_owed - CARDS_AT_ONCE)
    voyage.stale_cards.update(range(still_owed, state.cards_owed))
    state.cards_owed = still_owed
    if restored and not still_owed and state.in_journal:
        owe_whole_journal(voyage)
    for number in sorted(voyage.stale_cards):
        _post_card(voyage, chores, number)
    state.cards_posted = state.card + 1
    _post_journal(voyage, world)
    voyage.flush()


def owe_whole_journal(voyage: StoredVoyage) -> None:
    state = voyage.state
    state.journal_owed, state.in_journal = list(_parts(range(0, state.lines, LINES_AN_ENTRY))), True


def _parts(lines: Iterable[int]) -> Iterator[int]:
    return (line // LINES_AN_ENTRY for line in lines)


def _post_journal(voyage: StoredVoyage, world: WorldTransaction) -> None:
    """A long log goes into several entries, one at each call, so that no frame or click is huge."""
    state = voyage.state
    # A rewind from an ending rewrites the journal once, and it then waits for the next ending.
    if voyage.unsaved and (voyage.save.ending or state.in_journal):
        changed = voyage.unsaved if state.in_journal else range(0, state.lines, LINES_AN_ENTRY)
        state.journal_owed = sorted({*state.journal_owed, *_parts(changed)})
        state.in_journal = voyage.save.ending is not None
    if not state.journal_owed:
        return
    part, summary = state.journal_owed.pop(0), voyage.summary
    title = SAY("journal.numbered", ship=summary.ship, n=summary.number, heading=summary.heading)
    if part:
        title = SAY("journal.part", title=title, n=part + 1)
    log = journal_card(voyage, range(part * LINES_AN_ENTRY, (part + 1) * LINES_AN_ENTRY))
    chore = document_id(voyage.id, "log", part) if part else document_id(voyage.id, "log")
    record, *escorts = enter_in_records(world, voyage)
    task = WriteJournal(title=title, log=log, record=record, escorts=escorts)
    world.chores.post(chore, state.revision, voyage.id, task)


def _post_card(voyage: StoredVoyage, chores: Chores, number: int) -> None:
    state, chore = voyage.state, document_id(voyage.id, number)
    # An old card that Foundry has never acknowledged may still need creating.
    is_live = number == state.card and not state.outcome.next_voyage
    new = is_live or number >= state.cards_posted
    create = new or chores.find(chore) is not None
    following = document_id(voyage.id, number + 1) if number == state.card else ""
    task = PostCard(card=chat_card(voyage, number), create=create, next=following)
    chores.post(chore, state.revision, voyage.id, task)

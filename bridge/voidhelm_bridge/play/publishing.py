"""Tells Foundry and the windows what has become of a voyage."""

from ..config.phrases import SAY
from ..protocol.outbound import PostCard, Update, WriteJournal
from ..state.chores import Chores, document_id
from ..state.ledger import Ledgers
from ..state.voyage import CannotOpen, StoredVoyage
from ..state.voyages import WorldVoyages
from .public import chat_card, journal_card, public_view
from .views import private_view, unopened_view
from .writes import troubles


def update_of(voyages: WorldVoyages, ledgers: Ledgers, voyage_id: str) -> Update:
    """What its windows show. Raises `Refusal` if the world has no such voyage."""
    try:
        voyage = voyages[voyage_id]
        view, watch = private_view(voyage, troubles(ledgers, voyage)), voyage.watch
    except CannotOpen as refusal:
        view, watch = unopened_view(refusal), {}
    return Update(private=view, public=public_view(view), watch=watch)


def publish(voyage: StoredVoyage, chores: Chores) -> None:
    """Store a changed voyage, and post its changed cards."""
    state = voyage.state
    state.revision += 1
    for number in sorted(voyage.stale_cards):
        _post_card(voyage, chores, number)
    state.cards_posted = state.card + 1
    # A rewind from an ending rewrites the journal once, and it then waits for the next ending.
    if voyage.stale_cards and (voyage.save.ending or state.in_journal):
        state.in_journal = voyage.save.ending is not None
        title = SAY(
            "journal.title", ship=voyage.plan.ship.name, heading=voyage.plan.heading(voyage.builder.say)
        )
        journal = WriteJournal(title=title, log=journal_card(voyage))
        chores.post(document_id(voyage.id, "log"), state.revision, voyage.id, journal)
    voyage.flush()


def _post_card(voyage: StoredVoyage, chores: Chores, number: int) -> None:
    state, chore = voyage.state, document_id(voyage.id, number)
    # An old card that Foundry has never acknowledged may still need creating.
    new = number == state.card or number >= state.cards_posted
    create = new or chores.find(chore) is not None
    chores.post(chore, state.revision, voyage.id, PostCard(card=chat_card(voyage, number), create=create))

"""Makes damaged chores afresh, from the ledgers and logs that they were made from."""

from math import ceil

from ..state.chores import document_id
from ..state.ledger import Ledger
from ..state.transaction import WorldTransaction
from .publishing import LINES_AN_ENTRY
from .writes import SheetWrites


def remake_chores(world: WorldTransaction) -> None:
    """A write keeps its receipt, so one that had landed already is not made twice."""
    lost = world.chores.discard_damaged()
    writes = SheetWrites(world.ledgers, world.chores, world.voyages)
    for actor, ledger in world.documents.every(Ledger).items():
        if ledger.queue and not world.chores.find(ledger.queue[0].receipt):
            writes.send_again(actor)
    for voyage in world.voyages.readable({about.partition(" ")[2] for about in lost.values()}):
        for card in range(voyage.state.card + 1):
            if document_id(voyage.id, card) in lost:
                voyage.state.cards_posted = min(voyage.state.cards_posted, card)
                voyage.stale_cards.add(card)
        if f"journal {voyage.id}" in lost.values():
            voyage.state.journal_owed = list(range(ceil(voyage.state.lines / LINES_AN_ENTRY)))
        world.voyages.touch(voyage)

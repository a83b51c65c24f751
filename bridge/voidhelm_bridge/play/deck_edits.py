"""What the buttons of the Encounters window do."""

from voidhelm_rules.decks import Deck, DeckEvent
from voidhelm_rules.errors import Refusal
from voidhelm_rules.inputs import LONGEST_NAME

from ..config.phrases import SAY
from ..protocol.decks import (
    AddRollTable,
    DeckAction,
    DeckOutcome,
    DeleteDeck,
    ExportDecks,
    ImportDecks,
    OnEvent,
    QueueEvent,
    Unqueue,
)
from ..state.decks import WorldDecks, queue_of
from ..state.story import Queued
from ..state.transaction import WorldTransaction
from . import deck_files
from .deck_names import shortened, title_of
from .deck_views import listed_id

MOST_QUEUED = 20


def own_decks(world: WorldTransaction, ruleset: str = "") -> WorldDecks:
    return WorldDecks(world.documents, ruleset or world.rules.ruleset_key(), world.new_id)


def loose_deck(decks: WorldDecks) -> Deck:
    """Where an event goes when the GM names no deck. It is new if the world has none that will do."""
    name = SAY("decks.loose_name").en
    loose = [deck for deck in decks.by_id.values() if deck.kind == "loose" and deck.name == name]
    return loose[0] if loose else Deck(name=name)


def carry_out(world: WorldTransaction, action: DeckAction) -> DeckOutcome:
    """Raises `Refusal`."""
    decks = own_decks(world)
    match action:
        case OnEvent(action="delete"):
            decks.remove_event(action.event)
        case OnEvent():
            event = _event(world, action.deck, action.event)
            name = SAY("decks.copy", name=shortened(title_of(event), LONGEST_NAME - 10)).en
            deck = decks.by_id.get(action.deck) or loose_deck(decks)
            decks.put_event(deck, event.model_copy(update={"id": "", "name": name}))
        case DeleteDeck():
            decks.remove(action.deck)
        case QueueEvent():
            return _enqueue(world, action.ship, _event(world, action.deck, action.event))
        case Unqueue():
            rest = [
                each for each in queue_of(world.documents, action.ship) if listed_id(each) != action.entry
            ]
            world.documents.put(Queued(events=rest), action.ship)
        case AddRollTable():
            return deck_files.add_roll_table(decks, world.chart.current, action)
        case ImportDecks():
            return deck_files.import_file(decks, world.chart.current, world.rules.in_force(), action)
        case ExportDecks():
            return deck_files.export_file(decks, world.chart.current, world.rules.in_force())
    return DeckOutcome()


def _event(world: WorldTransaction, deck_key: str, event_id: str) -> DeckEvent:
    events = (
        event for deck in world.rules.with_decks().decks if deck.key == deck_key for event in deck.events
    )
    if found := next((event for event in events if listed_id(event) == event_id), None):
        return found
    raise Refusal("no_such_event")


def _enqueue(world: WorldTransaction, ship: str, event: DeckEvent) -> DeckOutcome:
    queue = queue_of(world.documents, ship)
    if any(each.key == event.key for each in queue):
        return DeckOutcome(told=[SAY("decks.queued_already", name=title_of(event))])
    if len(queue) >= MOST_QUEUED:
        raise Refusal("too_many_queued", most=MOST_QUEUED)
    world.documents.put(Queued(events=[*queue, event]), ship)
    return DeckOutcome()

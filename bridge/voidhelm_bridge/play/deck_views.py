"""What the Encounters window lists. It is for a GM's own paired tab alone."""

from collections.abc import Iterator

from voidhelm_rules.decks import Deck, DeckEvent
from voidhelm_rules.text import Phrasebook, Text

from ..config.phrases import SAY
from ..protocol.decks import DeckOutcome, ListedDeck, ListedEvent, QueueEntry, ShipQueue, ShownDecks
from ..protocol.inbound import Request
from ..state.deck_places import id_on_chart
from ..state.decks import decks_of, queue_of
from ..state.transaction import WorldTransaction
from . import fleet
from .deck_names import shortened, title_of, when_it_plays

OPENING, LONGEST_ID = 160, 200


def shown_decks(world: WorldTransaction, request: Request, outcome: DeckOutcome) -> ShownDecks:
    rules, chart = world.rules.with_decks(), world.chart.current
    say = rules.ruleset.speaking(rules.tables)
    own = {deck.key for deck in decks_of(world.documents, rules.ruleset.key)}

    def listed(deck: Deck) -> ListedDeck:
        return ListedDeck(
            id=deck.key,
            name=deck.name,
            plays=when_it_plays(chart, rules, deck),
            on_chart=id_on_chart(chart, deck.kind, deck.where),
            from_file=deck.key not in own,
            events=[_listed(event, say) for event in deck.events],
        )

    decks = sorted(map(listed, rules.decks), key=lambda deck: (deck.from_file, deck.name.casefold()))
    return ShownDecks(ruleset=rules.ruleset.key, decks=decks, queues=_queues(world, request), outcome=outcome)


def _listed(event: DeckEvent, say: Phrasebook) -> ListedEvent:
    name, opening, traits = title_of(event), shortened(event.text, OPENING), list(_traits(event, say))
    return ListedEvent(
        id=listed_id(event), name=name, opening="" if opening == name else opening, traits=traits
    )


def listed_id(event: DeckEvent) -> str:
    """A file's event may have only its words to go by, and those may be longer than an id can be."""
    return event.key[:LONGEST_ID]


def _traits(event: DeckEvent, say: Phrasebook) -> Iterator[Text]:
    if event.test:
        yield SAY("decks.trait.test", skill=say.name("skill", event.test.skill))
    for sense, amounts in (("loss", event.losses), ("gain", event.gains)):
        for track, dice in amounts.items():
            yield SAY(f"decks.trait.{sense}", track=say.name("track", track), dice=str(dice))
    yield from (SAY(f"decks.trait.{key}") for key in ("holds", "picture", "sound") if getattr(event, key))


def _queues(world: WorldTransaction, request: Request) -> list[ShipQueue]:
    """Every ship that could sail, and any other that is under way."""
    voyages = fleet.voyage_rows(world.voyages, world.documents, request)
    sailing = {row.subject: row.ship for row in voyages if row.under_way}
    names = sailing | {row.subject: row.ship for row in fleet.ship_rows(world.rules, world.ships, request)}
    return [
        ShipQueue(
            ship=ship,
            name=name,
            under_way=ship in sailing,
            entries=[
                QueueEntry(id=listed_id(each), name=title_of(each))
                for each in queue_of(world.documents, ship)
            ],
        )
        for ship, name in names.items()
    ]

"""One world, as one transaction sees it."""

from collections.abc import Collection
from dataclasses import replace

from voidhelm_rules.decks import Deck

from .chart import WorldChart
from .chart_ships import ChartShips
from .chores import Chores
from .ledger import Ledgers
from .memory import Loans
from .services import Services
from .ships import Ships
from .story import WorldStory
from .voyage import StoredVoyage
from .voyages import WorldVoyages
from .world_rules import WorldRules


class WorldTransaction:
    """Make a new one for each `store.transaction()`, or to read the world outside any.

    Whatever handles a request takes the whole, and hands on only the parts that each helper uses.
    `features` are those of the tab that it serves.
    """

    def __init__(self, services: Services, world: str, system: str, features: Collection[str] = ()) -> None:
        store = services.store
        self.new_seed, self.new_id = services.new_seed, services.new_id
        self.features = features
        self.documents = store.documents(world)
        # A world shares these with its copies. If a GM wrongly calls it one, a click still counts only once.
        self.requests = store.requests(world.partition("@")[0])
        self.ships = Ships(self.documents)
        self.rules = WorldRules(self.documents, services.rulebooks, system)
        self.ledgers = Ledgers(self.documents, Loans(services.ledgers, store, world), services.new_id)
        self.voyages = WorldVoyages(store.voyages, Loans(services.voyages, store, world), world, self._story)
        self._heard = Loans(services.heard, store, world)
        self.chores = Chores(store.outbox, world)
        self.chart = WorldChart(services, self.documents, self.rules, ChartShips(self.ships, self.voyages))

    def _story(self, voyage: StoredVoyage) -> WorldStory:
        def decks() -> tuple[Deck, ...]:
            key, journey = voyage.ruleset.key, voyage.setup.journey
            if voyage.setup.port_call or not (every := self.rules.decks(key)):
                return ()
            charted = journey.here.setting(self.chart.current) if journey else None
            return replace(self.rules.rulebooks.rules(key), decks=every).decks_for(voyage.plan, charted)

        # What only the GM has read is still new to the table.
        hearers = f"{voyage.ruleset.key} in secret" if voyage.is_secret else voyage.ruleset.key
        return WorldStory(self.documents, self._heard, hearers, voyage.setup.subject, decks)

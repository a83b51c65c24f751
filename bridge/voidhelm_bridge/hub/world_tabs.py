"""The tabs that are connected to one world, and what they are told."""

from collections.abc import Iterable
from functools import partial

from voidhelm_rules.text import Record

from ..play.chart_tokens import move_tokens
from ..play.chart_views import chart_update
from ..play.publishing import publish, update_of
from ..play.secrecy import is_unseen
from ..protocol.frames import pack
from ..protocol.outbound import News, Standing, Update
from ..sheets.field_map import FieldMap
from ..state.chart_scene import TokenMarks
from ..state.ledger import Ledger
from ..state.services import Services
from ..state.ship_records import ShipRecord
from ..state.story import Heard
from ..state.transaction import WorldTransaction
from ..state.world import Settings
from ..store import Store
from .chore_feed import ChoreFeed
from .tab import Tab


def tell(store: Store, tabs: Iterable[Tab], frame: Record) -> None:
    """Send a frame once all that led to it is on the disk. If that is rolled back, it is never sent."""
    packed = pack(frame)
    for tab in tabs:
        store.after_commit(partial(tab.send, packed))


def tell_update(store: Store, tabs: Iterable[Tab], update: Update) -> None:
    """An older module would not know to keep a secret voyage from the players."""
    tell(store, (tab for tab in tabs if update.public or "secrets" in tab.features), update)


class WorldTabs:
    """The first of `tabs` is the writer. `unfinished` are the voyages that have more to do unasked."""

    def __init__(self, services: Services, first: Tab) -> None:
        self._services, self._store = services, services.store
        self.tabs = [first]
        self.feed = ChoreFeed(self._store.outbox, first.world, first.send)
        self.unfinished: set[str] = set()

    @property
    def writer(self) -> Tab:
        return self.tabs[0]

    def appoint(self, writer: Tab, world: WorldTransaction) -> None:
        """Make this tab the writer, and start handing it all that is owed."""
        former, self.tabs = self.tabs[0], [writer, *(tab for tab in self.tabs if tab is not writer)]
        self.feed = ChoreFeed(self._store.outbox, writer.world, writer.send)
        if former is not writer:
            self._tell_standing(former, world)
        self.brief(writer, world)

    def brief(self, tab: Tab, world: WorldTransaction) -> None:
        """Tell a tab its standing, and the voyages that want attention."""
        self._tell_standing(tab, world)
        if tab is self.writer:
            self._store.after_commit(self.feed.refill)
        for voyage in world.voyages.unsettled():
            tell_update(self._store, [tab], update_of(world.voyages, world.ledgers, voyage.id))
            if voyage.is_unfinished:
                self.unfinished.add(voyage.id)

    def announce(self, world: WorldTransaction) -> None:
        """Store whatever a transaction has changed, and have every tab told."""
        store, voyages = self._store, world.voyages
        for voyage in voyages.changed.values():
            publish(voyage, world)
            if voyage.is_unfinished:
                self.unfinished.add(voyage.id)
        # After the cards, so that one which was acknowledged and has changed again keeps its row.
        if voyages.changed:
            store.outbox.sweep()
        if world.documents.changed & {Settings, FieldMap}:
            world.chart.follow_rules()
        if "chart" in self.writer.features:
            move_tokens(world)
        if posted := world.chores.posted:
            # Cards first, since they are what people are waiting for.
            store.after_commit(
                partial(self.feed.offer, sorted(posted, key=lambda chore: chore.task != "card"))
            )
        for changed in (*voyages.changed, *voyages.given_up):
            store.after_commit(partial(self._update_windows, changed))
        if world.chart.since is not None and (tabs := [tab for tab in self.tabs if "chart" in tab.features]):
            tell(store, tabs, chart_update(world))
        for tab in self.tabs if FieldMap in world.documents.changed else ():
            self._tell_standing(tab, world)
        if world.documents.changed - {Heard, Ledger, ShipRecord, TokenMarks}:
            tell(store, (tab for tab in self.tabs if "news" in tab.features), News(secret=is_unseen(world)))

    def _update_windows(self, voyage: str) -> None:
        """The views are made after the cards have gone, so that the cards do not wait for them."""
        world = WorldTransaction(self._services, self.writer.world, self.writer.system)
        tell_update(self._store, self.tabs, update_of(world.voyages, world.ledgers, voyage))

    def _tell_standing(self, tab: Tab, world: WorldTransaction) -> None:
        types, fields = world.rules.ship_types(), world.rules.ship_fields()
        standing = Standing(writer=tab is self.writer, ship_types=types, ship_fields=fields)
        standing.offers_rulings = standing.writer and Settings.of(world.documents).to_be_offered
        tell(self._store, [tab], standing)

"""Who is connected, who writes, and commit before send."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version

from voidhelm_rules.errors import Refusal
from voidhelm_rules.text import Record

from ..config.phrases import SAY, explanation, log
from ..play.attachments import Lacking
from ..play.forecasts import ForecastService
from ..play.publishing import publish, update_of
from ..protocol import OLDEST_PROTOCOL, PROTOCOL
from ..protocol.frames import LARGEST_HELLO, BadFrame, pack, unpack
from ..protocol.inbound import Ack, FillForm, Hello, Request
from ..protocol.outbound import DenialReason, Denied, Reply, Standing, Welcome
from ..sheets.field_map import FieldMap
from ..state.services import Services
from ..state.transaction import WorldTransaction
from ..store.errors import StoreError, explained
from . import dispatch
from .odds import OddsFeed
from .pairing import PairingCode
from .tab import Tab


class Hub:
    """The first tab of a world to connect is its writer, until it goes.

    With no `forecasts`, windows get no odds, and the hub needs no event loop.
    """

    def __init__(
        self,
        services: Services,
        announce_code: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
        forecasts: ForecastService | None = None,
    ) -> None:
        self.services = services
        self.store = services.store
        self.code = PairingCode(announce_code, clock)
        self.clock = clock
        self.tabs: dict[str, list[Tab]] = defaultdict(list)
        self.version = version("voidhelm")
        self.odds = forecasts and OddsFeed(forecasts)

    def receive(self, tab: Tab, data: bytes | str) -> None:
        """Handle one frame. Whatever goes wrong with it stays with this tab."""
        if tab.denied:
            return
        try:
            if tab.pairing is None:
                self._greet(tab, data)
            elif isinstance(frame := unpack(data), Request):
                self._answer(tab, frame)
            elif isinstance(frame, Ack):
                with self._transaction(tab) as world:
                    dispatch.acknowledge(world, frame)
        except BadFrame as bad:
            self._reject(tab, bad)
        except StoreError as error:
            log.error("%s", error)
            if tab.pairing is None:
                self._deny(tab, "storage")
        except Exception:
            log.exception("A frame could not be handled. Nothing was changed.")

    def leave(self, tab: Tab) -> None:
        tabs = self.tabs.get(tab.world, [])
        if tab not in tabs:
            return
        was_writer = tab is tabs[0]
        tabs.remove(tab)
        if not tabs:
            del self.tabs[tab.world]
        elif was_writer:
            self._brief(tabs[0])

    def tick(self) -> None:
        """Call every few seconds, to resend what has gone unacknowledged and to drop revoked tabs."""
        with explained(self.store.path):
            paired = {pairing.key for pairing in self.store.tokens.every()}
            for tab in [tab for tabs in self.tabs.values() for tab in tabs if tab.pairing not in paired]:
                self._deny(tab, "unpaired")
            if self.store.outbox.ticked_off:
                with self.store.transaction():
                    self.store.outbox.sweep()
            behind = self.store.outbox.worlds_owed()
            for world, (writer, *_) in self.tabs.items():
                owed = self.store.outbox.owed(world) if world in behind else []
                for chore in owed:
                    if (chore.id, chore.revision) in writer.overdue:
                        self._tell([writer], chore.frame)
                writer.overdue = {(chore.id, chore.revision) for chore in owed}

    def _greet(self, tab: Tab, data: bytes | str) -> None:
        hello = unpack(data) if len(data) <= LARGEST_HELLO else None
        if not isinstance(hello, Hello):
            raise BadFrame
        if not OLDEST_PROTOCOL <= hello.protocol <= PROTOCOL:
            raise BadFrame({"protocol": hello.protocol})
        token = ""
        if hello.code:
            if wrong := self.code.check(hello.code):
                return self._deny(tab, wrong)
            with self.store.transaction():
                token = self.store.tokens.issue(hello.world, tab.origin, hello.user)
            self.code.spend()
        with explained(self.store.path):
            tab.pairing = self.store.tokens.check(token or hello.token, hello.world, tab.origin)
        if tab.pairing is None:
            self.code.offer()
            return self._deny(tab, "unpaired")
        tab.world, tab.system = hello.world, hello.system
        self.tabs[tab.world].append(tab)
        self._tell([tab], Welcome(version=self.version, token=token))
        return self._brief(tab)

    def _reject(self, tab: Tab, bad: BadFrame) -> None:
        protocol, request = bad.fields.get("protocol"), bad.fields.get("id")
        if tab.pairing is not None:
            # A player's malformed click, forwarded in good faith, must not cost the GM their link.
            if isinstance(request, str) and bad.fields.get("type") == "request":
                self._tell([tab], Reply(id=request[:200], refusal=SAY("refusal.bad_request")))
        elif isinstance(protocol, int) and not OLDEST_PROTOCOL <= protocol <= PROTOCOL:
            self._deny(tab, "update_server" if protocol > PROTOCOL else "update_module")
        else:
            self._deny(tab, "bad_frame")

    def _deny(self, tab: Tab, reason: DenialReason) -> None:
        tab.denied = True
        self._tell([tab], Denied(reason=reason))
        tab.close()
        self.leave(tab)

    def _tell(self, tabs: Iterable[Tab], frame: Record | bytes) -> None:
        """Send a frame once all that led to it is on the disk. If that is rolled back, it is never sent."""
        packed = frame if isinstance(frame, bytes) else pack(frame)
        for tab in tabs:
            self.store.after_commit(partial(tab.send, packed))

    def _brief(self, tab: Tab) -> None:
        """Tell a tab its standing and the open voyages, and hand the writer all that is owed."""
        world = WorldTransaction(self.services, tab.world, tab.system)
        with explained(self.store.path):
            self._tell_standing(tab, world.rules.ship_types())
            if tab is self.tabs[tab.world][0]:
                for chore in self.store.outbox.owed(tab.world):
                    self._tell([tab], chore.frame)
            for voyage in world.voyages.unsettled():
                self._tell([tab], update_of(world.voyages, world.ledgers, voyage.id))

    def _tell_standing(self, tab: Tab, ship_types: list[str]) -> None:
        self._tell([tab], Standing(writer=tab is self.tabs[tab.world][0], ship_types=ship_types))

    @contextmanager
    def _transaction(self, tab: Tab) -> Iterator[WorldTransaction]:
        """On the way out, whatever has changed is stored, and every tab of the world is told."""
        with self.store.transaction():
            yield (world := WorldTransaction(self.services, tab.world, tab.system))
            voyages, tabs = world.voyages, self.tabs[tab.world]
            if voyages.changed:
                self.store.outbox.sweep()
            for voyage in voyages.changed.values():
                publish(voyage, world.chores)
            # Cards first, since they are what people are waiting for.
            for chore in sorted(world.chores.posted, key=lambda chore: not chore.about.startswith("card")):
                self._tell(tabs[:1], chore.frame)
            for changed in (*voyages.changed, *voyages.given_up):
                self._tell(tabs, update_of(voyages, world.ledgers, changed))
            for each in tabs if FieldMap in world.documents.changed else ():
                self._tell_standing(each, world.rules.ship_types())

    def _answer(self, tab: Tab, request: Request) -> None:
        reply = Reply(id=request.id)
        try:
            if not tab.rate_limit.take(request.sender.id, self.clock()):
                raise Refusal("too_fast")
            reply = self._carry_out(tab, request)
        except Lacking as lacking:
            reply.need = lacking.need
        except Refusal as refusal:
            reply.refusal = explanation(refusal)
        except StoreError as error:
            log.error("%s", error)
            reply.refusal = SAY(f"storage.{error.cause}")
        except Exception:
            log.exception("A request failed. Nothing was changed.")
            reply.refusal = SAY("refusal.fault")
        self._tell([tab], reply)

    def _carry_out(self, tab: Tab, request: Request) -> Reply:
        with self._transaction(tab) as world:
            reply, voyage, odds = dispatch.answer(world, request)
        if voyage:
            world = WorldTransaction(self.services, tab.world, tab.system)
            self._tell([tab], update := update_of(world.voyages, world.ledgers, voyage))
            reply.view = update.public
        if self.odds and isinstance(order := request.order, FillForm):
            window = (tab.world, request.sender.id, order.form, order.subject, order.voyage)
            self.store.after_commit(partial(self.odds.follow, window, request, odds, tab.send))
        return reply

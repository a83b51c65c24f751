"""Takes each frame from a tab, handles it in a transaction, and keeps any fault to that tab."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version

from voidhelm_rules.errors import Refusal

from ..config.phrases import SAY, explanation, log
from ..play import commands
from ..play.attachments import Lacking
from ..play.forecasts import ForecastService
from ..play.mending import remake_chores
from ..play.public import public_view
from ..play.publishing import update_of
from ..play.rights import may_see_secrets
from ..protocol import OLDEST_PROTOCOL, PROTOCOL
from ..protocol.frames import BadFrame, unpack
from ..protocol.inbound import Ack, FillForm, Request
from ..protocol.outbound import Denied, Notice, Reply, Welcome
from ..state.services import Services
from ..state.transaction import WorldTransaction
from ..store.errors import StoreError, explained
from . import dispatch
from .admission import admit
from .odds import OddsFeed
from .pairing import PairingCode
from .tab import Tab
from .world_tabs import WorldTabs, tell, tell_update

MOST_NOTICES = 5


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
        self.worlds: dict[str, WorldTabs] = {}
        self.version = version("voidhelm")
        self.odds = forecasts and OddsFeed(forecasts)

    def receive(self, tab: Tab, data: bytes | str) -> None:
        """Handle one frame. Whatever goes wrong with it stays with this tab."""
        if tab.denied or (tab.pairing is not None and tab.world not in self.worlds):
            return
        try:
            if tab.pairing is None:
                self._greet(tab, data)
            elif isinstance(frame := unpack(data), Request):
                self._answer(tab, frame)
            elif isinstance(frame, Ack):
                self._acknowledge(tab, frame)
            self._see_to_damage(tab)
        except BadFrame as bad:
            self._reject(tab, bad)
        except StoreError as error:
            log.error("%s", error)
            if tab.pairing is None:
                self._deny(tab, Denied(reason="storage"))
        except Exception:
            log.exception("A frame could not be handled. Nothing was changed.")

    def leave(self, tab: Tab) -> None:
        connected = self.worlds.get(tab.world)
        if connected is None or tab not in connected.tabs:
            return
        if self.odds:
            self.odds.drop(tab)
        was_writer = tab is connected.writer
        connected.tabs.remove(tab)
        if not connected.tabs:
            del self.worlds[tab.world]
        elif was_writer:
            with explained(self.store.path):
                connected.appoint(connected.writer, self._world_of(connected.writer))

    def tick(self) -> None:
        """Call every few seconds, to resend what has gone unacknowledged and to drop revoked tabs."""
        with explained(self.store.path):
            paired = {pairing.key for pairing in self.store.tokens.every()}
            for tab in [
                tab for each in self.worlds.values() for tab in each.tabs if tab.pairing not in paired
            ]:
                self._deny(tab, Denied(reason="unpaired"))
            if self.store.outbox.ticked_off:
                with self.store.transaction():
                    self.store.outbox.sweep()
            for connected in self.worlds.values():
                connected.feed.tick()
                self._see_to_damage(connected.writer)
                self._carry_on(connected)

    def _greet(self, tab: Tab, data: bytes | str) -> None:
        admitted = admit(self.store, self.code, tab.origin, data)
        if isinstance(admitted, Denied):
            return self._deny(tab, admitted)
        tab.pairing, (tab.world, tab.vouched) = admitted.pairing, admitted.home
        tab.system, tab.features = admitted.hello.system, admitted.hello.features
        if connected := self.worlds.get(tab.world):
            connected.tabs.append(tab)
        else:
            self.worlds[tab.world] = connected = WorldTabs(self.services, tab)
        tell(self.store, [tab], Welcome(version=self.version, token=admitted.token))
        with explained(self.store.path):
            return connected.brief(tab, self._world_of(tab))

    def _reject(self, tab: Tab, bad: BadFrame) -> None:
        protocol, request = bad.fields.get("protocol"), bad.fields.get("id")
        if tab.pairing is not None:
            # A player's malformed click, forwarded in good faith, must not cost the GM their link.
            if isinstance(request, str) and bad.fields.get("type") == "request":
                tell(self.store, [tab], Reply(id=request[:200], refusal=explanation(bad.refusal)))
        elif isinstance(protocol, int) and not OLDEST_PROTOCOL <= protocol <= PROTOCOL:
            self._deny(tab, Denied(reason="update_server" if protocol > PROTOCOL else "update_module"))
        else:
            self._deny(tab, Denied(reason="bad_frame"))

    def _deny(self, tab: Tab, denial: Denied) -> None:
        tab.denied = True
        tell(self.store, [tab], denial)
        tab.close()
        self.leave(tab)

    def _world_of(self, tab: Tab) -> WorldTransaction:
        return WorldTransaction(self.services, tab.world, tab.system, tab.features)

    @contextmanager
    def _transaction(self, tab: Tab) -> Iterator[WorldTransaction]:
        with self.store.transaction():
            yield (world := self._world_of(tab))
            self.worlds[tab.world].announce(world)

    def _see_to_damage(self, tab: Tab) -> None:
        """Mend what can be mended of the damaged rows that have come to light, and tell the GM."""
        damage, connected = self.store.damage, self.worlds.get(tab.world)
        if connected and tab.world in damage.chores:
            damage.chores.remove(tab.world)
            with self._transaction(tab) as world:
                remake_chores(world)
        if connected and tab.world in damage.untold:
            texts = damage.untold.pop(tab.world)
            if extra := len(texts[MOST_NOTICES:]):
                texts[MOST_NOTICES:] = [SAY("damaged.more", n=extra)]
            for text in texts:
                tell(self.store, connected.tabs, Notice(text=text))

    def _acknowledge(self, tab: Tab, ack: Ack) -> None:
        connected = self.worlds[tab.world]
        if not connected.feed.tick_off(ack.id, ack.revision):
            with self._transaction(tab) as world:
                if dispatch.acknowledge(world, ack):
                    self.store.after_commit(partial(connected.feed.answered, ack.id, ack.revision))
        if connected.unfinished:
            self.store.after_commit(partial(self._carry_on, connected))

    def _carry_on(self, connected: WorldTabs) -> None:
        """Play one more slice of each long voyage, once Foundry has caught up with the last."""
        if not connected.unfinished or connected.feed.awaits("card"):
            return
        voyages, connected.unfinished = sorted(connected.unfinished), set()
        for voyage in voyages:
            try:
                with self._transaction(connected.writer) as world:
                    commands.carry_on(world, voyage)
            except StoreError as error:
                log.error("%s", error)
                connected.unfinished.add(voyage)
            except Exception:
                log.exception("Voyage %s cannot go on. The GM can rewind it or abandon it.", voyage)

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
        tell(self.store, [tab], reply)

    def _carry_out(self, tab: Tab, request: Request) -> Reply:
        connected = self.worlds[tab.world]
        # Wherever people are playing is where the cards and losses belong.
        if (
            tab.may_be_a_copy_of(connected.writer)
            and dispatch.acts(request)
            and not connected.feed.awaits("write")
        ):
            connected.appoint(tab, self._world_of(tab))
        with self._transaction(tab) as world:
            reply, voyage, odds = dispatch.answer(world, request)
        if voyage:
            world = self._world_of(tab)
            tell_update(self.store, [tab], update := update_of(world.voyages, world.ledgers, voyage))
            if update.public or may_see_secrets(request):
                reply.view = update.public or public_view(update.private)
        if self.odds and isinstance(order := request.order, FillForm):
            window = (tab.world, request.sender.id, order.tab, order.form, order.subject, order.voyage)
            self.store.after_commit(partial(self.odds.follow, window, request, odds, tab))
        return reply

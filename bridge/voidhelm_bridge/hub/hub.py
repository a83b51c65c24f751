"""The server without its sockets: who is connected, who writes, and commit before send."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version

from voidhelm_rules.errors import Refusal
from voidhelm_rules.text import Text

from ..config.phrases import SAY, explanation, log
from ..play import logbook
from ..play.attachments import Lacking
from ..play.world_rules import ship_types
from ..protocol import OLDEST_PROTOCOL, PROTOCOL
from ..protocol.frames import LARGEST_HELLO, BadFrame, pack, unpack
from ..protocol.inbound import Ack, Hello, Request
from ..protocol.outbound import DenialReason, Denied, Reply, Standing, Welcome
from ..state.transaction import OddsWanted, Services, WorldTransaction
from ..store.database import StoreError, explained
from . import dispatch
from .pairing import PairingCode
from .rate_limit import RateLimit


@dataclass(eq=False)
class Tab:
    """One connection. `send` and `close` must not block. `pairing` is set once it is let in."""

    send: Callable[[bytes], None]
    close: Callable[[], None]
    origin: str = ""
    pairing: int | None = None
    world: str = ""
    system: str = ""
    denied: bool = False
    rate_limit: RateLimit = field(default_factory=RateLimit)
    overdue: set[tuple[str, int]] = field(default_factory=set)
    held: list[bytes] | None = None
    """Frames that are waiting for a shared commit."""

    def tell(self, frame: bytes) -> None:
        if self.held is None:
            self.send(frame)
        else:
            self.held.append(frame)


class Hub:
    """The first tab of a world to connect is its writer, until it goes."""

    def __init__(
        self,
        services: Services,
        announce_code: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.services = services
        self.store = services.store
        self.code = PairingCode(announce_code, clock)
        self.clock = clock
        self.tabs: dict[str, list[Tab]] = defaultdict(list)
        self.version = version("voidhelm")
        self.forecast: Callable[[Tab, Request, OddsWanted | None], None] = lambda *_: None
        """Called after each form request, with the plan to send odds for, if there is one."""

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
                with self._sitting(tab) as sitting:
                    dispatch.acknowledge(sitting, frame)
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
                        writer.tell(chore.frame)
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
        tab.tell(pack(Welcome(version=self.version, token=token)))
        return self._brief(tab)

    def _reject(self, tab: Tab, bad: BadFrame) -> None:
        protocol, request = bad.fields.get("protocol"), bad.fields.get("id")
        if tab.pairing is not None:
            # A player's malformed click, forwarded in good faith, must not cost the GM their link.
            if isinstance(request, str) and bad.fields.get("type") == "request":
                tab.tell(pack(Reply(id=request[:200], refusal=SAY("refusal.bad_request"))))
        elif isinstance(protocol, int) and not OLDEST_PROTOCOL <= protocol <= PROTOCOL:
            self._deny(tab, "update_server" if protocol > PROTOCOL else "update_module")
        else:
            self._deny(tab, "bad_frame")

    def _deny(self, tab: Tab, reason: DenialReason) -> None:
        tab.denied = True
        tab.tell(pack(Denied(reason=reason)))
        tab.close()
        self.leave(tab)

    def _brief(self, tab: Tab) -> None:
        """Tell a tab its standing and the open voyages, and hand the writer all that is owed."""
        sitting = WorldTransaction(self.services, tab.world, tab.system)
        with explained(self.store.path):
            self._tell_standing(sitting, tab)
            if tab is self.tabs[tab.world][0]:
                for chore in self.store.outbox.owed(tab.world):
                    tab.tell(chore.frame)
            for passage in sitting.open_passages():
                tab.tell(pack(logbook.update_of(sitting, passage)))

    def _tell_standing(self, sitting: WorldTransaction, tab: Tab) -> None:
        tab.tell(pack(Standing(writer=tab is self.tabs[tab.world][0], ship_types=ship_types(sitting))))

    @contextmanager
    def _sitting(self, tab: Tab) -> Iterator[WorldTransaction]:
        sitting = WorldTransaction(self.services, tab.world, tab.system)
        try:
            with self.store.transaction():
                yield sitting
                logbook.publish(sitting)
        except BaseException:
            sitting.forget()
            raise
        self._send_out(sitting)

    def _send_out(self, sitting: WorldTransaction) -> None:
        tabs = self.tabs[sitting.world]
        # Cards first, since they are what people are waiting for.
        for chore in sorted(sitting.chores, key=lambda chore: not chore.about.startswith("card")):
            tabs[0].tell(chore.frame)
        for passage in sitting.changed.values():
            update = pack(logbook.update_of(sitting, passage))
            for tab in tabs:
                tab.tell(update)
        if sitting.ship_types_changed:
            for tab in tabs:
                self._tell_standing(sitting, tab)

    def _answer(self, tab: Tab, request: Request) -> None:
        def refuse(text: Text) -> None:
            tab.tell(pack(Reply(id=request.id, refusal=text)))

        if not tab.rate_limit.take(request.sender.id, self.clock()):
            return refuse(SAY("refusal.too_fast"))
        try:
            with self._sitting(tab) as sitting:
                reply, voyage = dispatch.answer(sitting, request)
            if voyage:
                update = logbook.update_of(sitting, sitting.passage(voyage))
                reply.view = update.public
                tab.tell(pack(update))
        except Lacking as lacking:
            return tab.tell(pack(Reply(id=request.id, need=lacking.need)))
        except Refusal as refusal:
            return refuse(explanation(refusal))
        except StoreError as error:
            log.error("%s", error)
            return refuse(SAY(f"storage.{error.cause}"))
        except Exception:
            log.exception("A request failed. Nothing was changed.")
            return refuse(SAY("refusal.fault"))
        tab.tell(pack(reply))
        return self.forecast(tab, request, sitting.forecast)

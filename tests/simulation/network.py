"""Everything that is on its way between the tabs, Foundry and the server, and what goes wrong with it."""

import json
from base64 import b64decode, b64encode
from collections import deque
from functools import partial
from hashlib import sha256
from itertools import count

import msgpack

from voidhelm_bridge.hub.group_commit import receive_together
from voidhelm_bridge.hub.tab import Tab

from .foundry import Sent
from .server import ORIGIN, WORLD, Crash

USERS = [
    {"id": user, "name": user.title(), "isGM": user != "player", "active": True}
    for user in ("gamemaster", "assistant", "unpaired", "player")
]
PAIRED = ("gamemaster", "assistant")
# The link is not up without these, so losing one is the same as losing the link.
HANDSHAKE = ("hello", "welcome", "standing")
TICK_SECONDS = 5


class Seat:
    """One tab. `up` and `down` are its link to the server, and `news` is what Foundry has sent it."""

    def __init__(self, number, user):
        self.number, self.user, self.paired = number, user, user in PAIRED
        self.up, self.down, self.news = deque(), deque(), deque()
        self.link = None
        self.dialling = self.cut_off = self.missed_updates = False
        self.unsent = []

    def pass_on(self, event):
        if not self.cut_off:
            self.news.append(event)


class Network:
    """Each `step` delivers one thing, picked at random. Only Foundry's socket keeps its order."""

    def __init__(self, browser, server, foundry, chance, system):
        self.browser, self.server, self.foundry, self.chance = browser, server, foundry, chance
        self.system, self.seats = system, foundry.seats
        self.delayed, self.outcomes, self.half_open = [], deque(), []
        self.notices = []
        self.on_update = self.on_public = lambda _: None
        self.trace = sha256()
        self._numbers = count()
        self._commands = []
        self.command("reset")

    def open(self, user):
        self.seats.append(seat := Seat(next(self._numbers), user))
        pairings = {f"{WORLD} {user}": {"address": "ws://127.0.0.1", "token": self.server.token}}
        page = {"user": user, "users": USERS, "world": WORLD, "system": self.system, "pairings": pairings}
        page |= {"number": seat.number, "acknowledges": self.foundry.acknowledges}
        self.command("open", seat, documents=self.foundry.documents, **page)
        return seat

    def reload(self, seat):
        """What the old tab has already sent to Foundry still arrives."""
        self.command("close", seat)
        self.seats.remove(seat)
        self._hang_up(seat)
        self.open(seat.user)

    def cut_link(self, seat):
        self.command("disconnect", seat)

    def cut_off(self, seat):
        self._let_tabs_work()
        seat.news.clear()
        seat.cut_off = seat.missed_updates = True
        self.command("hear", seat, body='{"do": "emit", "name": "disconnect"}')

    def let_back(self, seat):
        seat.cut_off = False
        self.foundry.inbox += seat.unsent
        seat.unsent = []
        self.command("hear", seat, body='{"do": "emit", "name": "connect"}')

    def command(self, command, seat=None, **details):
        self._deliver(command, seat, **details)
        self._let_tabs_work()

    def _deliver(self, command, seat, **details):
        """The tab acts on it later, along with others, since each turn of the Node process is dear."""
        self.trace.update(f"{command} {seat and seat.number}".encode())
        self._commands.append({"command": command, "tab": seat and seat.number} | details)

    def _let_tabs_work(self):
        commands, self._commands = self._commands, []
        for deed in self.browser.obey(commands) if commands else ():
            assert deed["did"] != "error", f"The module threw: {deed['text']}"
            self._follow(next(seat for seat in self.seats if seat.number == deed["tab"]), deed)

    def _follow(self, seat, deed):
        match deed["did"]:
            case "dial":
                seat.dialling = seat.paired
            case "hang_up":
                self._hang_up(seat)
            case "frame" if seat.link:
                data = b64decode(deed["data"])
                seat.up.append((msgpack.unpackb(data)["type"], data))
            case "foundry":
                self.on_public(deed["body"])
                blind = seat.missed_updates or self.foundry.backlogged
                sent = Sent(seat, deed["number"], deed["body"], json.loads(deed["body"]), blind)
                (seat.unsent if seat.cut_off else self.foundry.inbox).append(sent)
            case "notice":
                self.notices.append(deed["text"])
            case "outcome":
                self.outcomes.append(deed["outcome"])

    def _hang_up(self, seat):
        """The server may not notice until later."""
        if seat.link:
            self.half_open.append(seat.link)
        seat.link, seat.dialling = None, False
        seat.up, seat.down = deque(), deque()

    def step(self):
        """Returns whether there was anything to deliver."""
        moves = [self._notice_hang_up] if self.half_open else []
        if self.foundry.inbox and not self.foundry.stalled:
            moves.append(self._to_foundry)
        for seat in self.seats:
            lanes = (seat.dialling, seat.up, seat.down, seat.news)
            ways = (self._connect, self._to_server, self._from_server, self._from_foundry)
            moves += (partial(way, seat) for lane, way in zip(lanes, ways, strict=True) if lane)
        busy = bool(moves or self._commands)
        if moves:
            self.chance.pick(moves)()
        if not moves or self.chance.one_in(12):
            self._let_tabs_work()
        if self.delayed and self.chance.one_in(30):
            self._release(self.delayed.pop(0))
        return busy

    def run(self, steps=100_000):
        while steps and self.step():
            steps -= 1
        return not steps

    def wait(self):
        """Let time pass, for the tabs' timers and the server's."""
        self.server.now += TICK_SECONDS
        self.command("wait", ms=TICK_SECONDS * 1000)
        self._serve(self.server.hub.tick)
        while self.delayed and self.chance.one_in(2):
            self._release(self.delayed.pop(0))

    def stall_foundry(self, seconds):
        self.foundry.stalled = self.foundry.backlogged = True
        for _ in range(seconds // TICK_SECONDS):
            self.run()
            self.wait()
        self.foundry.stalled = False
        self.catch_up()
        self.foundry.backlogged = False

    def catch_up(self):
        """Let Foundry and the tabs that are connected to it hear each other out."""
        while True:
            if self.foundry.inbox:
                self._to_foundry()
            elif seat := next((seat for seat in self.seats if seat.news), None):
                self._from_foundry(seat)
            elif self._commands:
                self._let_tabs_work()
            else:
                return

    @staticmethod
    def _release(delayed):
        lane, frame = delayed
        lane.append(frame)

    def _notice_hang_up(self):
        self._serve(self.server.hub.leave, self.half_open.pop(0))

    def _connect(self, seat):
        send = partial(self._server_sends, seat.down)
        seat.link, seat.dialling = Tab(send=send, close=lambda: None, origin=ORIGIN), False
        self.command("connect", seat)

    def _server_sends(self, lane, data):
        self.server.may_crash("before a send", 600)
        frame = msgpack.unpackb(data)
        assert frame["type"] != "denied", frame
        if frame["type"] == "update":
            self.on_update(frame)
        lane.append((frame["type"], data))
        self.server.may_crash("after a send", 600)

    def _serve(self, call, *arguments):
        try:
            call(*arguments)
        except Crash:
            self.server.restart()
            self.lose_server()

    def lose_server(self):
        for seat in [seat for seat in self.seats if seat.link]:
            # What had left the server before it died is still delivered.
            while seat.down:
                self._deliver("receive", seat, data=b64encode(seat.down.popleft()[1]).decode())
            self.cut_link(seat)
        self.half_open.clear()

    def _take(self, lane):
        """The next frame and its type, unless it is lost or held up."""
        frame, strikes = lane.popleft(), self.chance.strikes
        if frame[0] not in HANDSHAKE:
            if strikes("frame dropped", 120):
                return None, None
            if strikes("frame delayed", 80):
                self.delayed.append((lane, frame))
                return None, None
            if strikes("frame repeated", 80):
                self.delayed.append((lane, frame))
        return frame

    def _dies(self, seat, when, one_in):
        struck = seat in self.seats and self.chance.strikes(f"tab closed {when}", one_in)
        if struck:
            self.reload(seat)
        return struck

    def _to_server(self, seat):
        kind, data = self._take(seat.up)
        deed = {"ack": "an acknowledgement", "request": "forwarding a click"}.get(kind)
        if kind is None or (deed and self._dies(seat, f"before {deed}", 150)):
            return
        arrivals = [(seat.link, data), *(self._arriving_with(seat) if deed else ())]
        self.chance.faults["frames that shared a commit"] += len(arrivals) if arrivals[1:] else 0
        self._serve(receive_together, self.server.hub, arrivals)
        if deed:
            self._dies(seat, f"after {deed}", 150)

    def _arriving_with(self, first):
        """Some of the other clicks and acknowledgements that are on their way, this tab's own among them."""
        for seat in (*self.seats, first, first) if self.chance.one_in(2) else ():
            if seat.up and seat.up[0][0] != "hello" and seat.link.pairing is not None:
                kind, data = self._take(seat.up)
                yield from [(seat.link, data)] if kind else ()

    def _from_server(self, seat):
        kind, data = self._take(seat.down)
        if kind:
            self._deliver("receive", seat, data=b64encode(data).decode())

    def _to_foundry(self):
        sent = self.foundry.inbox.popleft()
        seat = sent.seat
        if sent.body["do"] == "emit":
            return self.foundry.serve(sent)
        deed, one_in = ("a sheet write", 14) if sent.writes_sheet else ("another write", 150)
        if self._dies(seat, f"before {deed}", one_in):
            # Whatever it sent after this is lost with it.
            self.foundry.inbox = deque(each for each in self.foundry.inbox if each.seat is not seat)
            return None
        self.foundry.serve(sent)
        return self._dies(seat, f"after {deed}", one_in)

    def _from_foundry(self, seat):
        self._deliver("hear", seat, **seat.news.popleft())

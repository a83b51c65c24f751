"""A GM's tab and its Foundry world, in Python, for tests of the server that need no browser."""

from copy import deepcopy
from itertools import count

import msgpack

from tests.older_world import lay_older_world
from voidhelm_bridge.config.rulesets import Rulebooks
from voidhelm_bridge.hub.hub import Hub
from voidhelm_bridge.hub.tab import Tab
from voidhelm_bridge.protocol import PROTOCOL
from voidhelm_bridge.state.services import Services
from voidhelm_bridge.state.voyage import StoredVoyage
from voidhelm_bridge.store import Store
from voidhelm_rules.dotted import put
from voidhelm_rules.form import look_up

SHIP, NAVIGATOR, PILOT = "Actor.ship", "Actor.navigator", "Actor.pilot"
GM = {"id": "gm", "name": "Gamemaster", "gm": True, "owns": []}
PLAYER = {"id": "player", "name": "Player", "gm": False, "owns": ["User.player", SHIP, NAVIGATOR]}
STRANGER = {"id": "stranger", "name": "Stranger", "gm": False, "owns": ["User.stranger"]}

ROUTE = {"route.destination": "accursed_demesne", "route.charts": "poor"}
BREAKERS_SEED = "seed-257"
"""On `ROUTE`, the first steering check fails into Breakers, which take 8 Hull. Then the ship arrives."""
CALM_SEED = "seed-1"

_request_ids = count()


def _character(uuid, name, player, fate, skills, characteristics):
    source = {
        "skills": {"navigate_warp": {"advance": "untrained"}}
        | {key: {"advance": "trained"} for key in skills},
        "wounds": {"value": 0, "max": 12, "critical": 0},
        "corruption": {"value": 0},
        "fate": {"value": fate, "max": 3},
    }
    prepared = {
        "skills": {key: {"value": total} for key, total in skills.items()},
        "characteristics": {key: {"value": total} for key, total in characteristics.items()},
    }
    return {
        "uuid": uuid,
        "name": name,
        "type": "explorer",
        "player": player,
        "source": source,
        "prepared": prepared,
    }


def lr_actors(fate=0):
    """A ship of the LR system and two officers, as the module reports them."""
    skills = {"navigate_warp": 55, "navigate_stellar": 50, "psyniscience": 60, "awareness": 50}
    ship = {
        "hull": {"integrity": {"value": 35, "max": 35}},
        "crew": {
            "count": {"value": 100, "max": 100},
            "morale": {"value": 100, "max": 100},
            "skill": "crack",
            "namedCrew": {"masterWarp": {"actor": "navigator"}, "masterHelmsman": {"actor": "pilot"}},
        },
        "engineering": {"armour": 15, "maneuverability": 20, "shields": 1},
    }
    items = [{"name": name, "type": "shipComponent"} for name in ("Warpsbane Hull", "Warp Sextant")]
    actors = [
        {"uuid": SHIP, "name": "Patient Ledger", "type": "ship", "source": ship, "items": items},
        _character(NAVIGATOR, "Navigator", True, fate, skills, {"willpower": 50}),
        _character(PILOT, "Void-master", False, 0, {"pilot_spacecraft": 50}, {}),
    ]
    return {actor["uuid"]: actor | {"receipts": []} for actor in actors}


class Foundry:
    """What the tabs of one world share. Only a `new` world has the new rulings and the pace "Key rolls"."""

    def __init__(self, world="koronus", system="rogue-trader", actors=None, new=False):
        self.world, self.system, self.new = world, system, new
        self.actors = lr_actors() if actors is None else actors
        self.cards, self.journal, self.records = {}, {}, {}
        self.now = {"time": 0}

    def hello(self, **fields):
        return {
            "type": "hello",
            "protocol": PROTOCOL,
            "world": self.world,
            "system": self.system,
            "user": "GM",
        } | fields

    def value(self, path, actor=SHIP):
        return look_up(self.actors[actor]["source"], path)

    def edit(self, path, value, actor=SHIP):
        put(self.actors[actor]["source"], path, value)

    def tracks(self):
        return tuple(self.value(f"{path}.value") for path in ("hull.integrity", "crew.count", "crew.morale"))

    def lines(self, kind=None):
        lines = (line for card in self.cards.values() for line in card["lines"])
        return [line for line in lines if kind in (None, line["event"]["kind"])]

    def request(self, order, sender=GM, watch=None, request_id=None):
        sheets = {
            uuid: {"values": {path: self.value(path, uuid) for path in paths}, "receipts": actor["receipts"]}
            if (actor := self.actors.get(uuid))
            else None
            for uuid, paths in (watch or {}).items()
        }
        around = {} if order.get("voyage") else {"actors": self.actors}
        frame = {
            "type": "request",
            "id": request_id or f"r{next(_request_ids)}",
            "sender": sender,
            "order": order,
            "now": self.now,
        }
        return deepcopy(frame | {"sheets": sheets, "surroundings": around})

    def do(self, chore):
        """Carry out a chore, and return its acknowledgement."""
        task, outcome = chore["task"], {"outcome": "done"}
        if task["do"] == "card":
            self.cards[chore["id"]] = task["card"]
        elif task["do"] == "journal":
            self.journal[chore["id"]] = task["log"]
            for record in filter(None, (task.get("record"), *task.get("escorts", ()))):
                self.records[record["id"]] = record
        elif task["do"] == "write":
            outcome = self._write(chore["id"], task["actor"], task["fields"])
        return {"type": "ack", "id": chore["id"], "revision": chore["revision"]} | outcome

    def _write(self, receipt, uuid, fields):
        if uuid not in self.actors:
            return {"outcome": "missing"}
        actor, before = self.actors[uuid], [self.value(field["path"], uuid) for field in fields]
        if receipt not in actor["receipts"]:
            if before != [field["expect"] for field in fields]:
                return {"outcome": "moved", "before": before}
            for field in fields:
                self.edit(field["path"], field["value"], uuid)
            actor["receipts"] = [*actor["receipts"][-49:], receipt]
        return {
            "outcome": "done",
            "before": [f["expect"] for f in fields],
            "after": [f["value"] for f in fields],
        }


class Server:
    """The real hub and store, with a clock and a seed that the test controls."""

    def __init__(self, folder, seed=BREAKERS_SEED, house_rules=(), forecasts=None):
        self.folder, self.seed, self.house_rules = folder, seed, house_rules
        self.now, self.codes, self.forecasts = 0.0, [], forecasts
        self.start()

    def start(self):
        self.store = Store(self.folder)
        services = Services(self.store, Rulebooks(self.house_rules), new_seed=lambda: self.seed)
        self.hub = Hub(services, self.codes.append, lambda: self.now, self.forecasts)

    def restart(self):
        self.store.close()
        self.start()

    def stored(self, voyage):
        return StoredVoyage.load(self.store.voyages, self.store.voyages.summary(voyage))

    def paired_tab(self, foundry=None):
        self.hub.code.offer()
        return GmTab(self, foundry or Foundry(), code=self.codes[-1])


class GmTab:
    """It does its chores after each request, unless `idle`; then `work` does them."""

    def __init__(self, server, foundry, origin="http://localhost:30000", **hello):
        self.server, self.foundry = server, foundry
        self.frames, self.chores, self.updates, self.replies = [], [], {}, {}
        self.closed = self.idle = False
        self.voyage = self.token = None
        self.tab = Tab(send=self._hear, close=lambda: setattr(self, "closed", True), origin=origin)
        if not foundry.new:
            self._lay_older_world()
        self.send(foundry.hello(**hello))

    def _lay_older_world(self):
        lay_older_world(self.server.store, self.foundry.world)

    def _hear(self, data):
        self.frames.append(frame := msgpack.unpackb(data))
        if frame["type"] == "chore":
            self.chores.append(frame)
        elif frame["type"] == "reply":
            self.replies[frame["id"]] = frame
        elif frame["type"] == "welcome":
            self.token = frame["token"]
        elif frame["type"] == "update":
            self.voyage = frame["private"]["voyage"]
            self.updates[self.voyage] = frame

    def send(self, frame):
        self.server.hub.receive(self.tab, msgpack.packb(frame))

    def leave(self):
        self.server.hub.leave(self.tab)

    def work(self):
        while self.chores:
            self.send(self.foundry.do(self.chores.pop(0)))

    def ask(self, order, sender=GM, request_id=None):
        watch = self.updates.get(order.get("voyage"), {}).get("watch")
        request = self.foundry.request(order, sender, watch, request_id)
        self.server.now += 0.1
        self.send(request)
        while need := self.replies[request["id"]]["need"]:
            request = self.foundry.request(order, sender, need["sheets"], request["id"])
            request["surroundings"]["actors"] = {
                uuid: self.foundry.actors.get(uuid) for uuid in need["actors"]
            }
            self.send(request)
        if not self.idle:
            self.work()
        return self.replies[request["id"]]

    def order(self, do, sender=GM, **fields):
        """An order about the voyage last heard of."""
        return self.ask({"do": do, "voyage": self.voyage} | fields, sender)

    def form(self, form, edits=None, sender=GM, submit=True, **topic):
        order = {"do": "form", "form": form, "edits": edits or {}} | topic
        shown = self.ask(order, sender)
        if not submit or not shown["form"]:
            return shown
        return self.ask(order | {"submit": True, "quote": shown["form"]["quote"]}, sender)

    def depart(self, edits=ROUTE, sender=PLAYER, subject=SHIP):
        return self.form("voyage", edits, sender, subject=subject)

    @property
    def view(self):
        return self.updates[self.voyage]["private"]

    @property
    def prompt(self):
        return self.view["turn"] and self.view["turn"]["prompt"]

    def answer(self, option=None, sender=GM, **entries):
        answer = {"option": option or self.prompt["standing"]} | entries
        return self.order("answer", sender, prompt=self.prompt["number"], answer=answer)

    def finish(self):
        while self.prompt:
            assert not self.answer()["refusal"]


def refusal(reply):
    """The key of a reply's refusal, such as `gm_only`, or None."""
    return reply["refusal"] and reply["refusal"]["key"].rpartition(".")[2]

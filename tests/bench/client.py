"""A GM's tab on a real socket, which times each click until its card arrives."""

import time

import msgpack
from websockets.asyncio.client import connect

from tests.bridge.tabs import GM, SHIP, Foundry
from tests.older_world import lay_older_world
from voidhelm_bridge.store import Store

USUAL = {"route.destination": "accursed_demesne", "route.charts": "good", "pace": "rolls"}
# Some 75 steering checks, which cannot fail, against the usual two or three.
LONG = {
    "route.destination": "heathen_stars",
    "route.distance": "across",
    "route.crossed": "10",
    "route.charts": "best",
    "officers.0.skills.navigation_warp": "160",
    "pace": "rolls",
}


def pair(folder, worlds):
    """Tokens by world, issued before the server starts."""
    with Store(folder) as store:
        for world in worlds:
            lay_older_world(store, world)
        with store.transaction():
            return {world: store.tokens.issue(world, "", "GM") for world in worlds}


class Client:
    def __init__(self, connection, foundry):
        self.connection, self.foundry = connection, foundry
        self.update = self.last_click = None

    @classmethod
    async def join(cls, address, world, token, **hello):
        client = cls(
            await connect(address, compression=None, max_size=None, max_queue=None, proxy=None),
            Foundry(world),
        )
        await client.connection.send(msgpack.packb(client.foundry.hello(token=token, **hello)))
        return client

    async def ask(self, order):
        """The reply, and the seconds until the first card came, if one did."""
        request = self.foundry.request(order, GM, order.get("voyage") and self.update["watch"])
        self.last_click = msgpack.packb(request)
        sent, seconds, chores = time.perf_counter(), None, []
        await self.connection.send(self.last_click)
        while True:
            data = await self.connection.recv()
            arrived, frame = time.perf_counter(), msgpack.unpackb(data)
            if frame["type"] == "chore":
                chores.append(frame)
                seconds = seconds or (frame["task"]["do"] == "card" and arrived - sent)
            elif frame["type"] == "update":
                self.update = frame
            elif frame["type"] == "reply":
                break
        assert not frame["refusal"] and not frame["need"], frame
        for chore in chores:
            await self.connection.send(msgpack.packb(self.foundry.do(chore)))
        self.foundry.cards.clear()
        self.foundry.journal.clear()
        return frame, seconds

    @property
    def prompt(self):
        turn = self.update and self.update["private"]["turn"]
        return turn and turn["prompt"]

    async def order(self, do, **fields):
        return await self.ask({"do": do, "voyage": self.update["private"]["voyage"]} | fields)

    async def depart(self, route):
        for path, value in {"hull.integrity": 35, "crew.count": 100, "crew.morale": 100}.items():
            self.foundry.edit(f"{path}.value", value)
        quote = self.update["private"]["voyage"] if self.update else ""
        order = {
            "do": "form",
            "form": "voyage",
            "subject": SHIP,
            "edits": route,
            "submit": True,
            "quote": quote,
        }
        return (await self.ask(order))[1]

    async def click(self):
        """Answer the waiting prompt with its standing order."""
        answer = {"option": self.prompt["standing"]}
        return (await self.order("answer", prompt=self.prompt["number"], answer=answer))[1]

    async def count_only_passes(self):
        edits = {"rulings.degrees_add_successes": False}
        await self.ask({"do": "form", "form": "settings", "edits": edits, "submit": True})

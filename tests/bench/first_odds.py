"""How soon the Navigate dialog has odds to show."""

import asyncio
import time
from statistics import median

import msgpack

from tests.bench.client import Client, pair
from tests.bridge.tabs import SHIP
from tests.server_process import ServerProcess

CAULDRON = {"route.destination": "cauldron", "route.distance": "adjacent", "route.charts": "poor"}
CHOOSING_SECONDS = 2
ROUNDS = 5


async def show(client, edits):
    return (await client.ask({"do": "form", "form": "voyage", "subject": SHIP, "edits": edits}))[0]["id"]


async def waits(client, edits):
    """Milliseconds until the first odds, and until the whole forecast, not counting its precautions."""
    sent, times = time.perf_counter(), []
    request = await show(client, edits)
    while True:
        frame = msgpack.unpackb(await client.connection.recv())
        if frame.get("request") == request:
            times.append(1000 * (time.perf_counter() - sent))
            if not frame["rough"]:
                return times[0], times[-1]


async def first_odds(folder):
    token = pair(folder, ["koronus"])["koronus"]
    with ServerProcess(folder) as server:
        client = await Client.join(server.address, "koronus", token, features=["rough_odds"])
        await show(client, {})
        await asyncio.sleep(CHOOSING_SECONDS)
        # Each ship has a new name, so that the server has no forecast of it to remember.
        cold, *warm = [await waits(client, CAULDRON | {"ship.name": f"Ship {n}"}) for n in range(1 + ROUNDS)]
    yield "First odds for the Cauldron, median (ms)", *map(median, zip(*warm, strict=True)), 0.2
    yield "The same, in a server's first dialog (ms)", *cold, 0.2

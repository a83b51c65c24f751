"""How long a click takes: alone, late in a long history, and among many tables."""

import asyncio
import gc
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import count
from random import Random
from statistics import median, quantiles

import psutil
from websockets.asyncio.client import connect

from tests.bench.client import LONG, USUAL, Client, pair
from tests.bridge.tabs import SHIP, Foundry, Server
from tests.server_process import ServerProcess
from voidhelm_bridge.hub.rate_limit import WINDOW_SECONDS

# Everything is paced alike, under the server's rate limit, so no side gets warmer caches.
PAUSE = 0.055
CLICKS = 400
BURST = 40
STORED_VOYAGES = 10_000
TABLES = 200
WITHIN = 5
STEP, MOST_TABLES = 50, 400
BUSY_SECONDS = 30
MS = 1000


async def start(stack, folder, worlds=("koronus",)):
    tokens = pair(folder, worlds)
    server = stack.enter_context(ServerProcess(folder))
    return server, [await Client.join(server.address, world, token) for world, token in tokens.items()]


async def next_click(client):
    """Depart, or answer the waiting prompt."""
    return await client.click() if client.prompt else await client.depart(USUAL)


async def one_click(folder):
    with ExitStack() as stack:
        _, (client,) = await start(stack, folder / "data")
        command = [sys.executable, "-m", "tests.bench.echo", folder / "echo.sqlite3"]
        echo = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(echo.kill)
        bare = await connect(f"ws://127.0.0.1:{int(echo.stdout.readline())}", compression=None, proxy=None)

        async def echoed():
            sent = time.perf_counter()
            await bare.send(client.last_click)
            await bare.recv()
            return time.perf_counter() - sent

        ours, theirs = [], []
        for _ in range(CLICKS):
            ours.append(await next_click(client))
            await asyncio.sleep(PAUSE)
            theirs.append(await echoed())
            await asyncio.sleep(PAUSE)
        yield "A click to its card, median (ms)", MS * median(ours), MS * median(theirs), 3

        ours, theirs = [], []
        for _ in range(CLICKS // BURST):
            await asyncio.sleep(WINDOW_SECONDS)
            for _ in range(BURST):
                ours.append(await next_click(client))
                # A request that needs no commit, to wait out the acknowledgements.
                await client.ask({"do": "look", "voyage": client.update["private"]["voyage"]})
            theirs += [await echoed() for _ in range(BURST)]
        yield "The same, in bursts with no pause (ms)", MS * median(ours), MS * median(theirs), 2.5


def fill_store(folder):
    """Really sail each voyage, in the world that is then measured, without waiting for the disk."""
    server = Server(folder)
    server.store.connection.execute("PRAGMA synchronous = OFF")
    gm = server.paired_tab()
    order = {"do": "form", "form": "voyage", "subject": "Actor.old", "submit": True}
    gm.foundry.actors["Actor.old"] = Foundry().actors[SHIP] | {"uuid": "Actor.old"}
    for number in range(STORED_VOYAGES):
        server.seed = str(number)
        for path, value in {"hull.integrity": 35, "crew.count": 100, "crew.morale": 100}.items():
            gm.foundry.edit(f"{path}.value", value, "Actor.old")
        gm.ask(order | {"edits": USUAL | {"pace": "orders"}, "quote": gm.voyage or ""})
        gm.finish()
        if gm.view["gm"]["clock"]:
            gm.order("clock", now=None)
        for heard in (gm.frames, gm.updates, gm.replies, gm.foundry.cards, gm.foundry.journal):
            heard.clear()
    server.store.close()


async def steering_clicks(client, skip, take):
    """Times of `take` presses of Roll for a steering check, after `skip` of them, on a new long voyage."""
    await client.depart(LONG)
    times = []
    while client.prompt and len(times) < skip + take:
        await asyncio.sleep(PAUSE)
        steering = client.prompt["key"] == "test.steering"
        seconds = await client.click()
        times += [seconds] * steering
    if client.prompt:
        await client.order("act", action="abandon")
    return times[skip:]


async def long_history(folder):
    fill_store(folder / "full")
    with ExitStack() as stack:
        (_, (empty,)), (_, (full,)) = (
            await start(stack, folder / "empty"),
            await start(stack, folder / "full"),
        )
        for client in (empty, full):
            await client.count_only_passes()
        first, stored, late = [], [], []
        for turn in range(60):
            first += await steering_clicks(empty, 0, 1)
            stored += await steering_clicks(full, 0, 1)
            late += await steering_clicks(full, 25, 25) if turn % 10 == 0 else []
    yield "The same, with 10,000 voyages stored (ms)", MS * median(stored), MS * median(first), 1.2
    yield "The same, and on checks 26 to 50 (ms)", MS * median(late), MS * median(first), 1.2


async def click_every_second(client, offset, until, times):
    for second in count():
        if (due := offset + second) > until:
            return
        await asyncio.sleep(due - time.monotonic())
        times.append(await next_click(client))


async def keep_forecasting(client, until):
    """A dialog whose inputs change every few seconds, so that there is always a forecast to run."""
    for armour in count(1):
        if time.monotonic() > until:
            return
        await client.ask(
            {"do": "form", "form": "voyage", "subject": SHIP, "edits": USUAL | {"ship.armour": str(armour)}}
        )
        await asyncio.sleep(2)


def megabytes(server):
    process = psutil.Process(server.process.pid)
    return process.memory_info().rss / 1e6, sum(child.memory_info().rss for child in process.children()) / 1e6


async def crowded(folder, number, seconds):
    """The 99th-percentile click among that many tables, and the memory of the server and its workers."""
    with ExitStack() as stack:
        server, (planner, *tables) = await start(stack, folder, [f"w{n}" for n in range(number + 1)])
        chance = Random(1)
        for table in tables:
            # The tables start at different points of their voyages, as real ones would be.
            for _ in range(chance.randint(1, 10)):
                await next_click(table)
        # This process's own pauses to collect garbage would be counted against the server.
        gc.disable()
        began, busy = time.monotonic() + 1, []
        until = began + seconds
        clicking = (click_every_second(table, began + chance.random(), until, busy) for table in tables)
        await asyncio.gather(keep_forecasting(planner, until), *clicking)
        gc.enable()
        return percentile(busy), *megabytes(server)


def percentile(times):
    return MS * quantiles(times, n=100)[98]


async def many_tables(folder):
    with ExitStack() as stack:
        server, (lone,) = await start(stack, folder / "one")
        idle, _ = megabytes(server)
        times = []
        for _ in range(CLICKS * 2):
            times.append(await next_click(lone))
            await asyncio.sleep(PAUSE)
    alone = percentile(times)

    busy, loaded, worker = await crowded(folder / "many", TABLES, BUSY_SECONDS)
    yield "99th percentile with 200 tables and a forecast (ms)", busy, alone, WITHIN
    yield "Server memory, idle (MB)", idle, None, 80
    yield "Server memory, with 200 tables (MB)", loaded, None, 150
    yield "The same, with the forecast's processes (MB)", loaded + worker, None, None

    # Step up from 200 until the percentile is past its target, or down until it is within it.
    within = busy <= WITHIN * alone
    counts = range(TABLES + STEP, MOST_TABLES + 1, STEP) if within else range(TABLES - STEP, 0, -STEP)
    most = TABLES if within else 0
    for tables in counts:
        busy, *_ = await crowded(folder / str(tables), tables, BUSY_SECONDS / 2)
        holds = busy <= WITHIN * alone
        most = tables if holds else most
        if holds != within:
            break
    yield "Tables that stay within 5×, to the nearest 50 below", most, None, None

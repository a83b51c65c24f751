"""How long a click takes in a world with a large chart."""

import asyncio
from contextlib import ExitStack
from statistics import median

from tests.bench.clicks import CLICKS, MS, PAUSE
from tests.bench.client import USUAL, Client, pair
from tests.bridge.tabs import SHIP
from tests.charts import large_chart
from tests.server_process import ServerProcess
from voidhelm_bridge.config.rulesets import Rulebooks
from voidhelm_bridge.state.services import Services
from voidhelm_bridge.state.transaction import WorldTransaction
from voidhelm_bridge.store import Store
from voidhelm_rules.places import Position

WORLD = "koronus"
ENDS = ("p0", "p1")


def lay_large_chart(folder):
    """Its first lane is the route that the world with no chart sails."""
    chart = large_chart()
    route = {"destination": USUAL["route.destination"], "charts": USUAL["route.charts"], "distance": "within"}
    chart.lanes["l0"] = chart.lanes["l0"].model_copy(update={"route": route})
    with Store(folder) as store, store.transaction():
        world = WorldTransaction(Services(store, Rulebooks(())), WORLD, "rogue-trader")
        world.chart.change(
            [*chart.places.values(), *chart.lanes.values()], moves={SHIP: Position(place=ENDS[0])}
        )


async def chart_clicks(folder):
    lay_large_chart(folder / "charted")
    course = {"chart.to": ENDS[1], "chart.way": "fewest-legs", "pace": "rolls"}
    with ExitStack() as stack:
        clients = []
        for data in (folder / "charted", folder / "plain"):
            token = pair(data, [WORLD])[WORLD]
            server = stack.enter_context(ServerProcess(data))
            clients.append(await Client.join(server.address, WORLD, token, features=["chart", "news"]))
        charted, plain = clients
        await charted.ask({"do": "chart"})
        clicks, departures = {charted: [], plain: []}, {charted: [], plain: []}
        for _ in range(CLICKS):
            for client in clients:
                await asyncio.sleep(PAUSE)
                if client.prompt:
                    clicks[client].append(await client.click())
                elif client is plain:
                    departures[plain].append(await plain.depart(USUAL))
                else:
                    put_back = {"edit": "put_ship", "ship": SHIP, "place": ENDS[0]}
                    await charted.ask({"do": "edit_chart", "change": put_back})
                    await asyncio.sleep(PAUSE)
                    departures[charted].append(await charted.depart(course))
    yield (
        "A click, with 5,000 places and 20,000 lanes (ms)",
        *(MS * median(each) for each in clicks.values()),
        1.2,
    )
    yield (
        "Depart there, by a way that has been found (ms)",
        *(MS * median(each) for each in departures.values()),
        None,
    )

"""What it costs to find the ways across a large chart, and their odds."""

import time
from dataclasses import replace
from math import dist
from statistics import median

import networkx

from tests.charts import RULES, SHIPS, large_chart
from tests.rules.scripted import example
from voidhelm_bridge.hub.odds import EFFORT
from voidhelm_bridge.play.forecasts import ForecastService, sample_here
from voidhelm_rules.chart.search import find_ways, plans_of

ROUNDS = 15


def milliseconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return 1e3 * (time.process_time() - began)


def plain_graph(chart):
    graph, points = networkx.Graph(), {key: (place.x, place.y) for key, place in chart.places.items()}
    graph.add_weighted_edges_from(
        (lane.start, lane.end, dist(points[lane.start], points[lane.end])) for lane in chart.lanes.values()
    )
    return graph


async def three_routes(folder):
    """From corner to corner. A copy of a chart stands for one that has just been edited."""
    for ruleset, ship in SHIPS.items():
        chart, asked = large_chart(ruleset=ruleset), (RULES[ruleset], example(ship), "p0", "p4999")
        graph, again, first, plain = plain_graph(chart), [], [], []
        for _ in range(ROUNDS):
            edited = replace(chart)
            first.append(milliseconds(find_ways, edited, *asked))
            again.append(milliseconds(find_ways, edited, *asked))
            plain.append(milliseconds(networkx.dijkstra_path, graph, "p0", "p4999"))
        yield f"Three routes, {ruleset}, CPU (ms)", median(again), median(plain), 5
        yield "  the first search after an edit (ms)", median(first), median(plain), 5


async def with_odds(chart, start, goal):
    rules, given, service = RULES["rogue-trader"], example("prepared"), ForecastService(sample_here)
    began = time.process_time()
    for way in find_ways(replace(chart), rules, given, start, goal):
        async for _ in service.forecast(plans_of(way, rules, given), EFFORT._replace(precautions=False)):
            pass
    return 1e3 * (time.process_time() - began)


async def routes_with_odds(folder):
    """The small chart is a corner of the large one, so the journey is the very same."""
    large = large_chart()
    corner = sorted(large.places.values(), key=lambda place: max(place.x, place.y))[:500]
    places = {place.id: place for place in corner}
    lanes = {key: lane for key, lane in large.lanes.items() if {lane.start, lane.end} <= places.keys()}
    small, goal = replace(large, places=places, lanes=lanes), "p360"
    rounds = [[await with_odds(chart, "p0", goal) for chart in (large, small)] for _ in range(3)]
    yield "Routes with their odds, on 5,000 places, CPU (ms)", *map(median, zip(*rounds, strict=True)), 2

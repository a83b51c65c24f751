"""Star charts for tests and benchmarks."""

import tomllib
from math import dist, isqrt
from pathlib import Path
from random import Random

from voidhelm_rules.catalogue import BUILT_IN
from voidhelm_rules.chart.file import read_chart
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.places import Chart, Lane, Place

RULES = {ruleset.key: Rules.of(ruleset) for ruleset in BUILT_IN}
SHIPS = {
    "rogue-trader": "prepared",
    "rogue-trader-core": "rogue-trader-core",
    "black-crusade": "black-crusade",
    "star-wars-d6": "star-wars",
}
THREE_WAYS = Path(__file__).with_name("three-ways.toml")
SPACING = 100
REGION_WIDTH = 8
NEIGHBOURS = ((1, 0), (0, 1), (1, 1), (-1, 1), (2, 1), (1, 2), (-1, 2), (-2, 1))


def three_ways():
    return read_chart(tomllib.loads(THREE_WAYS.read_text("utf-8")), RULES["rogue-trader"])


def random_route(ruleset, random, span=1):
    if ruleset == "star-wars-d6":
        return {"base_hours": round(span * random.randint(4, 40)), "difficulty": random.randint(8, 20)}
    charts = {"charts": random.choice(list(RULES[ruleset].tables.charts)[1:])}
    return (
        charts if ruleset == "rogue-trader" else charts | {"base_days": round(span * random.randint(3, 20))}
    )


def large_chart(places=5000, lanes=20_000, ruleset="rogue-trader"):
    """Places `p0` onward, in the rows of a rough square, each joined to those around it. None is hidden."""
    random, width, chart = Random(1), isqrt(places - 1) + 1, Chart(ruleset, "A large chart")
    regions = [row.name for row in RULES["rogue-trader"].tables.regions.values() if not row.successes]
    for index in range(places):
        row, column = divmod(index, width)
        chart.places[f"p{index}"] = Place(
            id=f"p{index}",
            name=f"World {index}",
            x=SPACING * (column + random.uniform(-0.3, 0.3)),
            y=SPACING * (row + random.uniform(-0.3, 0.3)),
            region=Random(f"{row // REGION_WIDTH} {column // REGION_WIDTH}").choice(regions),
            port=index % 11 == 0,
        )
    pairs = [
        (chart.places[f"p{index}"], chart.places[f"p{index + down * width + across}"])
        for across, down in NEIGHBOURS
        for index in range(places)
        if 0 <= index % width + across < width and index + down * width + across < places
    ]
    for index, (start, end) in enumerate(pairs[:lanes]):
        route = random_route(ruleset, random, dist((start.x, start.y), (end.x, end.y)) / SPACING)
        chart.lanes[f"l{index}"] = Lane(id=f"l{index}", start=start.id, end=end.id, route=route)
    return chart

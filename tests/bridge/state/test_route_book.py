"""What a world had charted before it had a chart."""

from math import dist

import pytest

from tests import charts
from voidhelm_bridge.state.world import ChartedRoute
from voidhelm_rules.chart.file import read_chart
from voidhelm_rules.text import Text

RULES = charts.RULES["rogue-trader"]
EXPANSE = {
    "places": [
        {"name": "Port Wander", "x": 0, "y": 0, "region": "The Maw"},
        {"name": "Footfall", "x": 100, "y": 0, "region": "The Maw"},
        {"name": "Lucin’s Breath", "x": 200, "y": 50, "region": "Winterscale's Realm"},
    ],
    "lanes": [
        {"from": "Port Wander", "to": "Footfall"},
        {"from": "Footfall", "to": "Lucin’s Breath", "route": {"charts": "good"}},
    ],
}
MAW, REALM = map(RULES.tables.region_named, ("The Maw", "Winterscale's Realm"))
FAR = {"destination": "accursed_demesne", "distance": "across", "crossed": 3}
BOOK = [
    ("The Maw", {"origin": "", "system": "", "destination": MAW, "charts": "best"}),
    ("footfall → Lucin's Breath", {"origin": "footfall", "destination": REALM, "charts": "common"}),
    ("Footfall → Vaporius", FAR | {"origin": "Footfall", "system": "Vaporius", "charts": "common"}),
    (
        "Vaporius → Footfall",
        {"origin": "Vaporius", "system": "Footfall", "destination": REALM, "charts": "good"},
    ),
    (
        "Illisk",
        {"origin": "", "system": "Illisk", "destination": REALM, "distance": "within", "charts": "best"},
    ),
]


@pytest.fixture
def charting(charting):
    with charting.world() as world:
        for key, (name, values) in enumerate(BOOK):
            world.documents.put(ChartedRoute(ruleset="rogue-trader", name=name, values=values), str(key))
        world.documents.put(ChartedRoute(ruleset="sky-barge", name="Aloft", values={}), "other")
    return charting


def lanes_of(chart):
    named = [(chart.places[lane.start].name, chart.places[lane.end].name) for lane in chart.lanes.values()]
    assert len(set(map(frozenset, named))) == len(named)
    return dict(zip(named, (lane.route for lane in chart.lanes.values()), strict=True))


def test_each_route_becomes_a_lane_once_and_none_gets_worse(charting):
    for _ in range(2):
        with charting.world() as world:
            world.chart.replace(read_chart(EXPANSE, RULES), Text(en="Import"))
        assert lanes_of(charting.chart) == {
            ("Port Wander", "Footfall"): {"charts": "best"},
            ("Footfall", "Lucin’s Breath"): {"charts": "good"},
            ("Footfall", "Vaporius"): {"charts": "good", "distance": "across", "crossed": 3},
            ("Unnamed origin", "Illisk"): {"charts": "best", "distance": "within"},
        }
    lane = next(lane for lane in charting.chart.lanes.values() if "crossed" in lane.route)
    leg = RULES.lanes.leg(lane.route, charting.named("Footfall"), charting.named("Vaporius"))
    assert leg.items() >= FAR.items()
    points = [(place.x, place.y) for place in charting.chart.places.values()]
    assert min(dist(one, other) for index, one in enumerate(points) for other in points[:index]) > 30


def test_the_maw_in_the_book_is_the_starter_charts_own_passage(charting):
    charting.edit("starter", key=charting.shown["starters"][0]["key"])
    by_the_book = {"base_days": 7, "passage": "established"}
    assert lanes_of(charting.chart)["Port Wander", "Footfall"] == {"charts": "best"} | by_the_book
    assert "The Maw" not in {place.name for place in charting.chart.places.values()}


def test_the_first_place_drawn_brings_the_book_and_undo_leaves_it_whole(charting):
    charting.add("Home")
    assert len(lanes_of(charting.chart)) == 4
    charting.edit("undo")
    with charting.world() as world:
        assert not world.chart.exists
        assert len(world.documents.every(ChartedRoute)) == len(BOOK) + 1

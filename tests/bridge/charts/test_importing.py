import random
import re

import pytest

from tests.bridge.charts.samples import PLANETS, ROUTES, SECTOR, WORLDS, imported, lanes_of, places_of, words
from tests.bridge.terminal_user import EXAMPLES
from voidhelm_bridge.charts.neighbours import cut_off, lanes_by_distance
from voidhelm_bridge.charts.own_file import as_toml
from voidhelm_bridge.charts.starters import STARTERS, starter
from voidhelm_bridge.charts.survey import Site
from voidhelm_bridge.config.files import BadFile, read_toml
from voidhelm_bridge.config.rulesets import Rulebooks
from voidhelm_rules.chart.file import known
from voidhelm_rules.chart.search import find_ways


def test_a_sector_without_number_keeps_its_secrets():
    chart, read, left_out = imported(json=SECTOR)
    places, lanes = places_of(chart), lanes_of(chart)
    assert chart.name == "Lantern Psi"
    ansel, bree = places["Ansel"], places["Bree"]
    assert (ansel.text, ansel.notes, ansel.port) == (
        "Ansel Prime, High Dock",
        "Ansel Prime: Secret Masters",
        True,
    )
    assert (bree.text, bree.notes, bree.port) == ("", "Lair\nDen", False)
    assert bree.y - ansel.y == 30
    assert places["Corvane"].hidden
    assert (lanes["Ansel", "Bree"], lanes["Ansel", "The Drain"]) == ({"base_hours": 12}, {"base_hours": 84})
    assert "no lanes, so they were made from distance" in words(read)
    assert words(left_out) == "The planet “Stray”, which is in no system."


def test_a_traveller_sector_has_its_routes_and_reaches_every_world():
    chart, read, left_out = imported("black-crusade", xml=ROUTES, tab=WORLDS)
    assert chart.name == "Lantern Marches"
    assert [(place.name, place.region, place.port) for place in chart.places.values()] == [
        ("Ansel", "Tollgate", True),
        ('"Bree', "Tollgate", False),
        ("Ansel 2", "B", True),
    ]
    assert places_of(chart)['"Bree'].text == "UWP: E430000-0\nZone: R"
    assert lanes_of(chart)['"Bree', "Ansel"] == {"base_days": 10}
    assert not cut_off(chart)
    assert "Its routes gave 1 lane." in words(read)
    assert [line.key.rpartition(".")[2] for line in left_out] == [
        "same_route",
        "no_world",
        "outside",
        "outside",
    ]


def test_a_list_of_planets():
    chart = imported(csv=PLANETS).chart
    assert [
        (each.name, each.x, each.y, each.port, each.hidden, each.text) for each in chart.places.values()
    ] == [
        ("Ansel", 0, 0, True, False, "Dry, and windy"),
        ("Brée", 10.5, 0, False, False, ""),
        ("Corvane", 21, 0, False, False, ""),
        ("Dunmarrow", 1250.25, -40, False, True, ""),
    ]


EUROPEAN = PLANETS.replace(",", ";").replace("Dry;", "Dry,").replace(".", ",")
SAVED = {
    "a byte-order mark": PLANETS.encode("utf-8-sig"),
    "UTF-16 with tabs": PLANETS.replace(",", "\t").replace("Dry\t", "Dry,").encode("utf-16"),
    "Windows": PLANETS.replace("\n", "\r\n").encode("cp1252"),
    "decimal commas": EUROPEAN,
    "thousands in dots": EUROPEAN.replace("1250", "1.250"),
    "thousands in commas": PLANETS.replace("1250.25", '"1,250.25"'),
    "a total": f"{PLANETS}Total,1281.75,-40\n",
    "full-width digits": PLANETS.replace("21", "\uff12\uff11"),
    "a title": f"Planets,,\n\n{PLANETS},,,\n",
    "Excel's hint": f"sep=;\n{EUROPEAN}",
    "other headings": PLANETS.replace("Name,X,Y", " PLANET , x (pc), y (pc)").replace("-40", "−40"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_list_is_the_same_however_it_was_saved(content):
    chart, clean = imported(csv=content).chart, imported(csv=PLANETS).chart
    assert (chart.places, chart.lanes) == (clean.places, clean.lanes)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Höth", "cp1252"), ("Señor", "cp1252"), ("Татуин", "utf-8"), ("囤瞪酪夫é" * 4, "utf-8")],
)
def test_a_short_list_keeps_its_letters(name, encoding):
    chart, read, _ = imported(csv=f"Name,X,Y\n{name},1,2\n".encode(encoding))
    assert list(places_of(chart)) == [name]
    assert ("Western European" in words(read)) == (encoding == "cp1252")


def test_a_list_with_no_headings():
    places = places_of(imported(csv="1;Ansel;3;4\n2;Bree;5;6\n").chart)
    assert {name: (place.x, place.y) for name, place in places.items()} == {"Ansel": (3, 4), "Bree": (5, 6)}


def test_grid_squares_place_the_rest_and_show_which_way_is_up():
    rows = "Planet,System,X,Y,Grid\nA,,50,50,L-9\n,B,150,-50,M-10\nC,,,,N-11\nD,,,,\n,,1,1,\nA,,50,50,L-9\n"
    chart, _, left_out = imported(csv=rows)
    assert [(each.name, each.x, each.y) for each in chart.places.values()] == [
        ("A", 50, -50),
        ("B", 150, 50),
        ("C", 250, 150),
    ]
    assert re.findall(r"row (\d)", words(left_out)) == ["6", "7", "5"]


@pytest.mark.parametrize("rows", ["Name,Grid\nA,B2\nB,B2\nC,B2\n", "Name\nA\nB\nC\n"])
def test_no_two_places_share_a_spot(rows):
    assert len({(place.x, place.y) for place in imported(csv=rows).chart.places.values()}) == 3


def test_a_number_after_a_name_does_not_give_a_hidden_namesake_away():
    places = places_of(imported(csv="Name,X,Y,Hidden\nA,0,0,yes\na,1,1,\nA 2,2,2,\n").chart)
    assert {name: place.hidden for name, place in places.items()} == {"A 3": True, "a": False, "A 2": False}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"csv": PLANETS.replace("21", "far")}, "map.csv: row 4: x: “far” is not a number"),
        ({"csv": "Name;X;Y\nA;1,250;3\n"}, "row 2: x: “1,250” could be 1250 or 1.250"),
        ({"csv": "Name,X,Y\nA,1e999,3\n"}, "row 2: x: “1e999” is past the limit"),
        ({"csv": "Name,X,Y\nA,1,5,3\n"}, "row 2: has more cells than there are headings"),
        ({"csv": 'Name,X,Y\n"A,1,5\nB,2,3\n'}, "row 2: opens a quote that is never closed"),
        ({"csv": PLANETS.replace(",yes,\n", ",maybe,\n")}, "row 5: hidden: “maybe” should be yes or no"),
        ({"csv": "X,Y\n1,2\n"}, "has no column of names"),
        ({"csv": ""}, "has no places in it"),
        ({"csv": "Name\n" + "\n".join(f"P{n}" for n in range(10_001))}, "limit of 10,000 places"),
        ({"tab": WORLDS.replace("0903", "9x")}, "map.tab: row 6: Hex: “9x” should be four digits"),
        ({"tab": WORLDS, "xml": ROUTES.replace("0505", "")}, "map.xml: route 3: End: “” should be"),
        ({"tab": WORLDS, "xml": "<Sector>"}, "map.xml: is not valid XML"),
        ({"tab": WORLDS, "xml": '<!DOCTYPE a [<!ENTITY b "c">]><Sector/>'}, "declares XML entities"),
        ({"xml": ROUTES}, "give its .tab file"),
        ({"csv": PLANETS, "xml": ROUTES}, "map.xml: is one file too many"),
        ({"json": SECTOR.replace('"x": 2', '"x": "far"')}, "map.json: system “Bree”.x: "),
        ({"json": "{}"}, "is not a sector from Sectors Without Number"),
        ({"xlsx": b"PK"}, "save its sheet as CSV"),
        ({"toml": 'places = [{ name = "A", x = 1 }]'}, "map.toml: places.0.y: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_row_and_cause(files, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        imported(**files)


@pytest.mark.parametrize("seed", range(5))
def test_made_lanes_join_nearest_neighbours_and_need_nothing_hidden(seed):
    dice = random.Random(seed)
    points = [(dice.randrange(4) * 1000 + dice.random() * 50, dice.random() * 50) for _ in range(80)]
    rows = "".join(f"P{n},{x},{y},{n % 9 == 0}\n" for n, (x, y) in enumerate(points))
    assert not cut_off(known(imported(csv=f"Name,X,Y,Hidden\n{rows}").chart))
    made = set(map(frozenset, lanes_by_distance([Site(None, "", *point) for point in points], [])))
    for start, at in enumerate(points):
        nearest = sorted(range(80), key=lambda end, at=at: abs(complex(*at) - complex(*points[end])))
        assert {frozenset((start, end)) for end in nearest[1:4]} <= made


@pytest.mark.parametrize("key", STARTERS)
def test_a_starter_is_whole_and_survives_export(key):
    chart = starter(key)
    assert chart.ruleset == STARTERS[key]
    assert not cut_off(known(chart))
    assert all(place.text for place in chart.places.values())
    rules = Rulebooks().rules(chart.ruleset)
    again = imported(chart.ruleset, toml=as_toml(chart, rules)).chart
    own = {
        key: lane.model_copy(update={"route": rules.lanes.own(lane.route)})
        for key, lane in chart.lanes.items()
    }
    assert (again.name, again.places, again.lanes) == (chart.name, chart.places, own)


@pytest.mark.parametrize("key", STARTERS)
def test_each_key_of_a_starters_lanes_means_something_to_a_ruleset_that_it_serves(key):
    chart = starter(key)
    served = [STARTERS[each] for each in STARTERS if starter(each).name == chart.name]
    readers = [Rulebooks().rules(each).lanes for each in served]
    for lane in chart.lanes.values():
        assert {pair for each in readers for pair in each.own(lane.route).items()} == set(lane.route.items())
        assert all(lane.route.keys() >= set(each.required) for each in readers)


def test_koronus_is_one_chart_under_both_rulesets_with_days_on_the_books_scale():
    house, book = starter("koronus"), starter("koronus-core")
    assert (book.places, book.lanes) == (house.places, house.lanes)
    for lane in book.lanes.values():
        is_local = book.places[lane.start].region == book.places[lane.end].region
        assert 5 <= lane.route["base_days"] <= (12 if is_local else 20)


@pytest.mark.parametrize("goal", ["Burnscour", "Maleziel"])
def test_koronus_offers_a_real_choice_three_legs_from_port_wander(goal):
    chart, voyage = starter("koronus"), read_toml(EXAMPLES / "prepared.toml")
    ends = (places_of(chart)[name].id for name in ("Port Wander", goal))
    ways = find_ways(chart, Rulebooks().rules(chart.ruleset), voyage, *ends)
    assert {aim: len(way.legs) for way in ways for aim in way.best_for} == {
        "safest": 3,
        "fastest": 2,
        "fewest-legs": 2,
    }


def test_koronus_offers_a_choice_by_the_book_too():
    chart, voyage = starter("koronus-core"), read_toml(EXAMPLES / "rogue-trader-core.toml")
    ends = (places_of(chart)[name].id for name in ("Port Wander", "Burnscour"))
    ways = find_ways(chart, Rulebooks().rules(chart.ruleset), voyage, *ends)
    legs = {aim: len(way.legs) for way in ways for aim in way.best_for}
    assert (legs["safest"], legs["fewest-legs"]) == (3, 2)


def test_a_chart_for_another_ruleset_is_given_times():
    text = as_toml(starter("jericho"), Rulebooks().rules("black-crusade"))
    chart, read, _ = imported("star-wars-d6", toml=text)
    assert {tuple(route) for route in lanes_of(chart).values()} == {("base_hours",)}
    assert "The file is for black-crusade" in words(read)

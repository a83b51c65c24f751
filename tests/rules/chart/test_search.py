from itertools import combinations, pairwise, permutations, product
from math import prod
from random import Random

import pytest

from tests.charts import RULES, SHIPS, random_route, three_ways
from tests.rules.chart.sketch import BC, RT, SW, lane, ship, sketch, ways
from tests.rules.scripted import example
from tests.sky_barge import SkyBarge
from voidhelm_rules.chart.file import id_for
from voidhelm_rules.chart.search import MOST_STOPS, NoWay, find_ways, plans_of, uncharted
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput
from voidhelm_rules.form import Form

EVERY_AIM = ["safest", "fastest", "fewest-legs"]


def random_chart(rules, random):
    names = "ABCDEF"
    places = {
        name: {"region": random.choice(RT.lanes.regions()), "hidden": random.random() < 0.1} for name in names
    }
    pairs = random.choices(list(permutations(names, 2)), k=random.randint(5, 14))
    lanes = (
        lane(ends, random.random() < 0.3, random.random() < 0.1, **random_route(rules.ruleset.key, random))
        for ends in pairs
    )
    return sketch(rules, *lanes, **places | {"A": places["A"] | {"hidden": False}, "F": {}})


def every_path(chart, avoid):
    """Each as its legs: (lane, start, end)."""
    between = [key for key in "BCDE" if not chart.places[key].hidden and key not in avoid]

    def lanes(start, end):
        return [
            (each, chart.places[start], chart.places[end])
            for each in chart.lanes.values()
            if not each.hidden
            and (each.start, each.end) in [(start, end), *[(end, start)] * (not each.one_way)]
        ]

    for size in range(len(between) + 1):
        for middle in permutations(between, size):
            yield from product(*(lanes(*ends) for ends in pairwise(("A", *middle, "F"))))


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_search_agrees_with_trying_every_path(rules):
    random, given, lanes, searched = Random(1), ship(rules), rules.lanes, 0
    if rules is BC:
        given["ship"]["charts"] = [{"name": "Stolen", "quality": "best", "systems": ["A", "C", "D"]}]
    plan = rules.plan(given | {"route": example(SHIPS[rules.ruleset.key])["route"]})
    estimate = lanes.estimator(plan)

    def figures(path):
        legs = [estimate(lanes.for_ship(plan, lanes.leg(each.route, *ends))) for each, *ends in path]
        return prod(leg.chance for leg in legs), sum(leg.time for leg in legs), len(legs)

    for _ in range(60):
        chart, avoid = random_chart(rules, random), random.sample("BCDE", random.randint(0, 1))
        paths = list(every_path(chart, avoid))
        if not paths:
            with pytest.raises(NoWay):
                find_ways(chart, rules, given, "A", "F", avoid=avoid)
            continue
        every, best = list(map(figures, paths)), {}
        for way in find_ways(chart, rules, given, "A", "F", avoid=avoid):
            path = tuple(
                (chart.lanes[leg.lane], chart.places[leg.start], chart.places[leg.end]) for leg in way.legs
            )
            assert path in paths
            best |= dict.fromkeys(way.best_for, figures(path))
        fewest = min(legs for *_, legs in every)
        assert best["safest"][0] == pytest.approx(max(chance for chance, *_ in every))
        assert best["fastest"][1] == pytest.approx(min(time for _, time, _ in every))
        assert best["fewest-legs"][::2] == pytest.approx(
            max(each[::2] for each in every if each[2] == fewest)
        )
        searched += 1
    assert searched > 30


def test_a_middle_way_is_offered_and_the_hidden_short_cut_is_not():
    chart = three_ways()
    found = find_ways(chart, RT, example("prepared"), id_for("Tollgate"), id_for("Last Lantern"))
    assert [([chart.places[key].name for key in way.places[1:-1]], way.best_for) for way in found] == [
        (["Candlewick", "Saint's Rest"], ["safest", "fastest"]),
        ([], ["fewest-legs"]),
        (["The Shoals"], []),
    ]


def test_a_way_that_is_best_at_everything_stands_alone():
    assert ways(sketch(RT, *map(lane, combinations("ABC", 2))), RT, "AC") == {"AC": EVERY_AIM}


def test_a_ship_runs_in_only_at_its_stops_and_its_goal():
    chart = sketch(RT, *map(lane, pairwise("ABCDE")))
    (way,) = find_ways(chart, RT, ship(RT), "A", "C", stops=["A", "D", "D"])
    assert way.places == list("ABCDC")
    assert [plan.route.run_in for plan in plans_of(way, RT, ship(RT))] == [False, False, True, True]


def test_a_round_trip_needs_a_stop():
    assert ways(sketch(RT, lane("AB")), RT, "AA", stops=["B"]) == {"ABA": EVERY_AIM}


@pytest.mark.parametrize(
    ("ends", "wishes", "reason"),
    [
        ("AA", {}, "The ship is already at A."),
        ("AH", {}, "That place is not on the chart."),
        ("A?", {}, "That place is not on the chart."),
        ("AG", {}, "No known lane leads to or from G."),
        ("AE", {}, "No known lanes join A to E."),
        ("DA", {}, "The lanes between D and A cannot be sailed in that direction."),
        ("AC", {"avoid": ["B"]}, "Every known way from A to C passes a place that is to be avoided."),
        ("AC", {"avoid": ["B"], "stops": ["B"]}, "The ship cannot both call at B and avoid it."),
        ("AC", {"stops": ["B"] * (MOST_STOPS + 1)}, "A journey can have 20 stops at most."),
    ],
)
def test_with_no_way_the_reason_gives_nothing_hidden_away(ends, wishes, reason):
    plain = (lane("AB"), lane("BC"), lane("CD", one_way=True), lane("EF"))
    secret = (lane("AH"), lane("HE"), lane("HC"), lane("AG", hidden=True), lane("DA", hidden=True))
    for chart in (sketch(RT, *plain, G={}), sketch(RT, *plain, *secret, H={"hidden": True})):
        with pytest.raises(NoWay) as no_way:
            ways(chart, RT, ends, **wishes)
        assert no_way.value.text.en == reason


def test_a_ship_that_is_not_fit_to_sail_is_bad_input():
    with pytest.raises(BadInput, match="navigator"):
        ways(sketch(RT, lane("AB")), RT, "AB", ship(RT) | {"officers": []})


def test_the_ships_choices_carry_to_every_leg_and_its_other_keys_do_not():
    chart = sketch(SW, lane("AB", base_hours=4), lane("BC", base_hours=6))
    given = ship(SW) | {"route": {"hasty": True, "hours_saved": "2", "difficulty": 30, "base_hours": "?"}}
    for way in (*find_ways(chart, SW, given, "A", "C"), uncharted(chart, SW, "A", "C")):
        for plan in plans_of(way, SW, given):
            assert (plan.route.hasty, plan.route.hours_saved) == (True, 2)
            assert plan.route.difficulty != 30


def test_an_uncharted_jump_takes_its_time_from_the_known_lanes():
    chart = sketch(SW, lane("AB", base_hours=40), lane("BC", hidden=True, base_hours=1), D={})
    (leg,) = uncharted(chart, SW, "A", "D").legs
    assert (leg.lane, leg.route["base_hours"], leg.route["difficulty"]) == ("", 120, 18)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_ship_adrift_can_sail_back_on_a_chart_with_no_lanes(rules):
    (plan,) = plans_of(uncharted(sketch(rules, A={}), rules, "A", "A"), rules, ship(rules))
    assert plan.route.origin == "A"


@pytest.mark.parametrize(("drawn", "sailed"), list(permutations(RULES, 2)))
def test_another_rulesets_chart_can_be_sailed_and_drawn(drawn, sailed):
    chart, rules = sketch(RULES[drawn], lane("AB", **random_route(drawn, Random(2)))), RULES[sailed]
    (way,) = find_ways(chart, rules, ship(rules), "A", "B")
    assert plans_of(way, rules, ship(rules))[0].ruleset == sailed
    assert rules.lanes.look(chart.lanes[way.legs[0].lane].route, *chart.places.values()).text.en


def test_new_house_rules_are_not_searched_with_the_old_ones():
    chart = sketch(RT, lane("AB", charts="best"))
    ways(chart, RT, "AB")
    (way,) = find_ways(chart, Rules.of(RT.ruleset, {"charts": {"best": False}}), ship(RT), "A", "B")
    assert way.legs[0].route["charts"] == "common"


def test_a_plug_in_that_knows_nothing_of_charts_gets_one():
    rules = Rules.of(SkyBarge())
    given = {"ship": {"name": "Dandelion"}, "officers": [{"name": "Skipper", "role": "navigator"}]}
    chart = sketch(rules, lane("AC", legs=12), lane("AB", legs=2), lane("BC", legs="3"), lane("CD"))
    assert ways(chart, rules, "AC", given) == {"ABC": ["safest", "fastest"], "AC": ["fewest-legs"]}
    (way,) = find_ways(chart, rules, given, "C", "D")
    assert way.legs[0].route == {"legs": 6, "origin": "C", "destination": "D"}

    form = Form(rules.lanes.say, {"route": {"legs": 2}})
    form.section("route")
    rules.lanes.form(form)
    assert [(each.path, each.kind, each.value) for each in form.sections[0].fields] == [
        ("route.legs", "number", "2")
    ]
    assert rules.lanes.look({"legs": 2}, chart.places["A"], chart.places["B"]).text.en == "Legs: 2"

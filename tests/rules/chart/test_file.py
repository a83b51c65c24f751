import tomllib

import pytest
import tomli_w

from tests.charts import three_ways
from tests.rules.chart.sketch import BC, RT, SW, lane, sketch
from voidhelm_rules.chart.file import chart_file, id_for, known, read_chart
from voidhelm_rules.errors import BadInput
from voidhelm_rules.places import MOST_PLACES

PLACES = [{"name": "Saint’s Rest", "x": 0, "y": 0}, {"name": "Grace", "x": 1.5, "y": -2}]
ENDS = ("Saint’s Rest", "Grace")


def contents(chart):
    return chart.name, chart.places, chart.lanes


def test_a_chart_comes_back_whole_from_its_file():
    twins = sketch(
        RT, lane("AB"), lane("AB"), lane("BC"), A={"name": "Orn"}, B={"name": "Orn"}, C={"name": "A"}
    )
    for chart in (three_ways(), twins):
        assert contents(read_chart(tomllib.loads(tomli_w.dumps(chart_file(chart))), RT)) == contents(chart)


def test_a_file_as_people_type_it_reads_as_a_clean_one():
    typed = {
        "Ruleset": "Rogue Trader",
        "Places": [{"Name": " Saint’s Rest ", "X": "0", "Y": 0}, {"name": "Grace", "x": "1.5", "y": "−2"}],
        "LANES": {"From": "saints rest", "To": "GRACE", "One way": "yes", "Route": {"Charts": "Best"}},
    }
    clean = {"places": PLACES, "lanes": [lane(ENDS, one_way=True, charts="best")]}
    assert contents(read_chart(typed, RT)) == contents(read_chart(clean, RT))


@pytest.mark.parametrize(
    ("rules", "changes", "message"),
    [
        (
            RT,
            {"ruleset": "black-crusade"},
            "ruleset: is “black-crusade”, but the rules in use are rogue-trader",
        ),
        (RT, {"places": [{"name": "Rain", "x": 1}]}, "places.0.y: is missing (in “Rain”)"),
        (RT, {"places": [{"name": "Rain", "x": "nan", "y": 0}]}, "places.0.x: should be a number"),
        (RT, {"places": ["Rain"]}, "places.0: should be a table"),
        (RT, {"places": PLACES * 2}, "places.2.name: is given twice"),
        (RT, {"places": [{}] * (MOST_PLACES + 1)}, "places: has more than 10000 entries"),
        (RT, {"lanes": [lane(("Grace", "Saint Rest"))]}, "on the chart; did you mean “Saint’s Rest”?"),
        (RT, {"lanes": [lane(("Grace", "grace"))]}, "lanes.0.to: is the place that the lane starts from"),
        (
            RT,
            {"lanes": [lane(ENDS, chart="good")]},
            "lanes.0.route.chart: unknown key; did you mean “charts”?",
        ),
        (RT, {"lanes": [lane(ENDS, destination="Mars")]}, "route.destination: “Mars” is not a known region"),
        (RT, {"lanes": [lane(ENDS, distance="within", crossed=2)]}, "route.crossed: counts only when"),
        (BC, {"lanes": [lane(ENDS, charts="poor")]}, "lanes.0.route.charts: “poor” is not known"),
        (SW, {"lanes": [lane(ENDS, base_hours=0)]}, "at least 0.1, not 0 (in “Saint’s Rest” to “Grace”)"),
    ],
)
def test_bad_input_names_its_row_and_cause(rules, changes, message):
    with pytest.raises(BadInput) as bad:
        read_chart({"places": PLACES} | changes, rules)
    assert message in str(bad.value)


def test_the_crew_knows_no_hidden_place_nor_any_lane_to_one():
    chart = three_ways()
    crew = known(chart)
    assert chart.places.keys() - crew.places.keys() == {id_for("Smuggler's Door")}
    assert len(crew.lanes) == len(chart.lanes) - 2

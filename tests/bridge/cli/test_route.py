import json
from unittest.mock import patch

import pytest

from tests.bridge.terminal_user import EXAMPLES, voidhelm
from tests.charts import THREE_WAYS
from voidhelm_rules.lane_rules import Estimate
from voidhelm_rules.rogue_trader.estimates import Estimates

# From 200,000 journeys of a separate implementation: the share that arrives, steering checks and hull lost.
EXPECTED = {
    (): (0.605, 12.49, 7.89),
    ("Candlewick", "Saint's Rest"): (0.987, 5.58, 0.06),
    ("The Shoals",): (0.846, 7.98, 2.09),
}


def route(*options, file=EXAMPLES / "prepared.toml", chart=THREE_WAYS, to="last lantern", runs=300):
    return voidhelm(
        "route",
        file,
        "--chart",
        chart,
        "--from",
        "Tollgate",
        "--to",
        to,
        "--runs",
        runs,
        "--seed",
        1,
        *options,
    )


def routes(*options, **others):
    found = json.loads(route("--json", *options, **others).out)["routes"]
    return {tuple(each["places"][1:-1]): each for each in found}


def test_the_odds_are_those_of_a_separate_implementation():
    found = routes(runs=4000)
    assert [each["best_for"] for each in found.values()] == [["safest", "fastest"], ["fewest-legs"], []]
    for by, (arrives, checks, hull) in EXPECTED.items():
        assert found[by]["endings"]["arrived"] == pytest.approx(
            arrives, abs=2 * found[by]["margins"]["arrived"]
        )
        assert found[by]["mean"]["checks"] == pytest.approx(checks, rel=0.05)
        assert found[by]["mean"]["hull_lost"] == pytest.approx(hull, rel=0.08, abs=0.15)


def test_a_stop_is_run_in_to_and_an_avoided_place_is_kept_clear_of():
    by = ("Candlewick", "Saint's Rest")
    passing, stopping = routes()[by], routes("--stop", "saints rest")[by]
    assert stopping["mean"]["system_days"] == pytest.approx(2 * passing["mean"]["system_days"], rel=0.15)
    assert routes("--avoid", "Candlewick").keys() == {(), ("The Shoals",)}


def test_forecasts_overrule_an_estimate_that_is_clearly_wrong():
    with patch.object(Estimates, "of", lambda _, leg: Estimate(0.9, 1 if leg["charts"] == "best" else 99)):
        found = routes()
    assert [found[by]["best_for"] for by in list(EXPECTED)[:2]] == [["fewest-legs"], ["safest", "fastest"]]


def test_the_report_sets_the_ways_side_by_side_and_names_stay_text(tmp_path):
    chart = tmp_path / "chart.toml"
    chart.write_text(THREE_WAYS.read_text("utf-8").replace("Candlewick", "[red]Wick"), "utf-8")
    report = route(chart=chart).out
    for shown in (
        "1. Safest, fastest",
        "Tollgate → [red]Wick → Saint's Rest",
        "3. A middle way",
        "Way 3",
        "±",
    ):
        assert shown in report


@pytest.mark.parametrize(
    ("options", "others", "status", "message"),
    [
        ((), {"to": "Last Lantren"}, 2, "did you mean “Last Lantern”?"),
        ((), {"to": "Smuggler's Door"}, 2, "--to: “Smuggler's Door” is not a place on the chart"),
        ((), {"file": EXAMPLES / "star-wars.toml"}, 2, "three-ways.toml: ruleset: is “rogue-trader”"),
        ((), {"chart": "nowhere.toml"}, 2, "nowhere.toml: cannot be read"),
        (("--avoid", "Last Lantern"), {}, 1, "cannot both call at Last Lantern and avoid it"),
    ],
)
def test_what_cannot_be_searched_says_why(options, others, status, message):
    ran = route(*options, **others)
    assert (ran.status, ran.out) == (status, "")
    assert message in " ".join(ran.err.split())

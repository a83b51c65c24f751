import pytest

from tests.rules.black_crusade.ship import asked, public, said, targets
from tests.rules.rogue_trader_core.ship import stage
from voidhelm_rules.prompts import Answer

LOST = {"beacon": -4, "beacon_lost": True}


@pytest.mark.parametrize(
    ("dice", "days"), [([50, 1], 20), ([51, 1], 16), ([51, 2], 24), ([70, 2], 32), ([100, 1], 44)]
)
def test_the_estimate_is_the_base_or_out_by_a_fifth_and_another_for_each_degree(dice, days):
    run = stage("estimate", dice)
    assert said(run, "estimate.given") == [f"The Navigator reckons the passage at {days} days."]


def test_players_cannot_tell_a_fair_estimate_from_a_wrong_one():
    fair = stage("estimate", [1, 1, 50], route={"base_days": 24}, navigator={"fate": 3})
    wrong = stage("estimate", [55, 2, 50], {"fate_failure": "fate_reroll"}, navigator={"fate": 3})
    assert public(fair) == public(wrong)
    assert [prompt.gm for prompt in asked(wrong, "test.estimate")] == [True]


@pytest.mark.parametrize(("passage", "has_one"), [({}, False), ({"passage": "established"}, True)])
def test_an_estimate_needs_charts_or_a_known_route(passage, has_one):
    run = stage("estimate", [10, 1] * has_one, route={"charts": "none"} | passage)
    assert (bool(run.told("estimate.given")), run.beat) == (has_one, "astronomican")


@pytest.mark.parametrize(
    ("roll", "added"), [(5, 50), (45, 10), (46, 0), (55, 0), (64, 0), (65, -10), (84, -20), (85, -60)]
)
def test_each_degree_of_the_astronomican_is_ten_until_three_lose_it(roll, added):
    assert targets(stage("astronomican", [roll, 50])) == [55, 60 + added]


@pytest.mark.parametrize(
    ("ruling", "charting", "steering", "leaving"),
    [("all", 0, 10, -10), ("steering", 20, 10, -10), ("charting", -10, 30, -10)],
)
def test_where_a_lost_beacon_counts(ruling, charting, steering, leaving):
    rulings = {"lost_beacon": ruling}
    assert targets(stage("charting", [50, 50], state=LOST, rulings=rulings)) == [charting, steering]
    assert targets(stage("leaving", [50], state=LOST, rulings=rulings)) == [leaving]
    nearly = stage("leaving", [50], state=LOST | {"beacon": -3}, rulings=rulings)
    assert targets(nearly) == [-10 if ruling == "all" else 0]


def test_perception_can_chart_and_leave_and_owes_nothing_to_the_beacon():
    rulings = {"chart_test": "perception", "exit_test": "perception"}
    assert targets(stage("charting", [50], state=LOST, rulings=rulings)) == [45]
    assert targets(stage("leaving", [50], state=LOST, rulings=rulings)) == [15]


def test_players_see_the_same_whether_the_course_is_well_charted_or_not():
    # The encounter roll is 20 lower where the charting adds 20, so both come to the same row.
    good, poor = (stage("charting", dice) for dice in ([1, 5, 60], [100, 5, 80]))
    assert (good.state["charted"], poor.state["charted"]) == (True, False)
    assert public(good) == public(poor)


@pytest.mark.parametrize(
    ("route", "target"),
    [
        ({"charts": "best"}, 80),
        ({"charts": "Good"}, 80),
        ({}, 70),
        ({"charts": "poor"}, 40),
        ({"charts": "none"}, 40),
        ({"charts": "best", "passage": "Adverse"}, 20),
    ],
)
def test_the_passage_modifies_steering(route, target):
    assert targets(stage("steering", [50], route=route)) == [target]


def test_every_face_of_a_failed_steering_test_with_a_nine_is_off_course_and_only_the_gm_hears():
    runs = {roll: stage("steering", [roll], route={"charts": "poor"}) for roll in range(1, 101)}
    astray = [roll for roll, run in runs.items() if run.state["off_course"]]
    assert astray == [49, 59, 69, 79, 89, *range(90, 100)]
    assert [note.secret for note in runs[49].told("steering.off_course")] == [True]
    assert not [fact for fact in runs[49].save.status.facts if "40" in fact.value.en and not fact.secret]
    assert "40 days" not in str(public(runs[49])) and "20 days" not in str(public(runs[49]))


def test_fate_buys_a_degree_that_shortens_the_passage():
    run = stage("steering", [45], {"fate_pass": "fate_degree"}, navigator={"fate": 1})
    assert (run.state["duration"], run.tracks["fate@0"]) == (5, 0)


@pytest.mark.parametrize(
    ("answer", "rulings", "beat"),
    [("waive", {}, "leaving"), ("steer", {}, "steering"), ("waive", {"waiver": False}, "steering")],
)
def test_the_gm_may_waive_a_very_familiar_route(answer, rulings, beat):
    run = stage("steering", [], {"waiver": answer}, route={"passage": "familiar"}, rulings=rulings)
    assert (run.beat, run.state.get("duration", 0)) == (beat, 20 if beat == "leaving" else 0)
    assert [prompt.gm for prompt in asked(run, "waiver")] == [True] * (not rulings)


@pytest.mark.parametrize(
    ("rulings", "answer", "real"),
    [
        ({}, None, 120),
        ({}, 0, 0),
        ({}, 50_000, 50_000),
        ({"real_days_per_day": 3}, None, 30),
        ({"gm_varies_time": False}, 500, 120),
    ],
)
def test_real_time_is_twelve_to_one_unless_the_gm_varies_it(rulings, answer, real):
    answers = {"real_time": Answer(option="apply", number=answer)}
    run = stage("leaving", [30], answers, {"duration": 10}, rulings=rulings)
    assert (run.figures["ship_days"], run.figures["real_days"]) == (10, real)
    assert (run.save.ending, run.of_kind("ending")[0].seconds) == ("arrived", real * 86_400)


def test_a_passage_of_more_real_days_than_the_box_takes_keeps_them():
    assert stage("leaving", [30], state={"duration": 100_000}).figures["real_days"] == 1_200_000


def test_an_exit_off_target_costs_a_die_and_another_for_each_degree():
    run = stage(
        "leaving", [50, (5, 1), (5, 2), (5, 3)], state={"duration": 1}, rulings={"consequences": True}
    )
    assert (run.figures["off_target"], run.figures["real_days"]) == (1, 18)
    assert stage("leaving", [50], state={"duration": 1}).figures["real_days"] == 12


def test_the_gm_names_where_a_ship_off_course_comes_out():
    answers = {"off_course": Answer(option="name", text="Grace")}
    run = stage("leaving", [50], answers, {"duration": 1, "off_course": True}, rulings={"consequences": True})
    assert said(run, "leaving.elsewhere") == ["These are the wrong stars. The ship has come to Grace."]
    assert run.save.ending == "off-course"

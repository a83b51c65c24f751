import pytest

from tests.rules.rogue_trader.ship import (
    NAVIGATOR,
    OFFICERS,
    PILOT,
    asked,
    meet,
    offered,
    play,
    rolled,
    skilled,
    targets,
)
from voidhelm_rules.prompts import Answer

FATED = [NAVIGATOR | {"fate": 2}]


@pytest.mark.parametrize(
    ("skill", "roll", "passed", "degrees"),
    [
        (32, 42, True, 0),
        (32, 33, True, 0),
        (32, 32, True, 1),
        (32, 18, True, 2),
        (32, 43, False, 0),
        (32, 51, False, 0),
        (32, 52, False, 1),
        (32, 100, False, 5),
        (90, 100, True, 0),
    ],
)
def test_degrees_are_whole_tens_from_the_target(skill, roll, passed, degrees):
    run = play("steering_check", [(100, roll)], officers=[skilled(NAVIGATOR, navigation_warp=skill)])
    [check] = rolled(run, "steering")
    assert (check.target, check.passed, check.degrees) == (skill + 10, passed, degrees)


def test_01_can_fail():
    [check] = rolled(play("steering_check", [1], route={"charts": "none"}), "steering")
    assert (check.target, check.passed) == (0, False)


@pytest.mark.parametrize(
    ("beacon", "omens", "target"), [(50, 0, 110), (60, 0, 110), (90, 30, 110), (90, 50, 100), (-50, 40, -10)]
)
def test_the_sum_of_the_modifiers_is_capped(beacon, omens, target):
    run = play("steering_check", [50], state={"beacon": beacon, "omens": omens})
    assert targets(run, "steering") == [target]


@pytest.mark.parametrize(
    ("tracks", "target"),
    [
        ({}, 65),
        ({"crew": 50, "morale": 40, "hull": 1}, 65),
        ({"crew": 49}, 55),
        ({"morale": 39}, 55),
        ({"morale": 10}, 55),
        ({"morale": 9}, 45),
        ({"hull": 0}, 55),
        ({"crew": 1, "morale": 1, "hull": 0}, 25),
    ],
)
def test_a_battered_ship_handles_badly(tracks, target):
    run = play("storm_round", [1], {"crippled": "go_on"}, tracks=tracks, manoeuvrability=15)
    assert targets(run, "storm") == [target]


def test_manoeuvrability_is_one_of_the_capped_modifiers():
    assert targets(meet("breakers", [10, 1], manoeuvrability=45), "evading") == [110]


@pytest.mark.parametrize(("answers", "who", "target"), [({}, "Ace", 70), ({"who": "1"}, "Pilot", 50)])
def test_the_table_picks_who_takes_a_test(answers, who, target):
    run = play("storm_round", [1], answers, officers=[*OFFICERS, {"name": "Ace", "skills": {"pilot": 70}}])
    [helm] = rolled(run, "storm")
    assert (helm.who.en, helm.target) == (who, target)


@pytest.mark.parametrize(
    ("others", "who", "target"), [([], "The crew", 30), ([skilled(PILOT, pilot=20)], "Pilot", 20)]
)
def test_the_crew_takes_a_test_only_if_no_officer_has_the_skill(others, who, target):
    [helm] = rolled(play("storm_round", [1], officers=[NAVIGATOR, *others]), "storm")
    assert (helm.who.en, helm.target) == (who, target)


def test_a_navigator_who_lacks_a_skill_uses_the_rating_and_not_a_shipmate():
    officers = [skilled(NAVIGATOR, awareness=None), skilled(PILOT, awareness=80)]
    [lookout] = rolled(meet("breakers", [1], officers=officers), "lookout")
    assert (lookout.who.en, lookout.target) == ("Navigator", 30)


@pytest.mark.parametrize(
    ("answers", "dice", "result"),
    [
        ({"test.steering": "fate_bonus"}, [65], (70, True, 0)),
        ({"fate_pass": "fate_degree"}, [45], (60, True, 2)),
        ({"fate_failure": "fate_reroll"}, [90, 35], (60, True, 2)),
        ({"fate_failure": "fate_reroll"}, [65, 90], (60, False, 3)),
        ({"test.steering": "fate_bonus", "fate_failure": "fate_reroll"}, [90], (70, False, 2)),
    ],
    ids=["+10", "a degree", "a re-roll", "only one re-roll", "only one point"],
)
def test_a_fate_point(answers, dice, result):
    run = play("steering_check", dice, answers, officers=FATED)
    check = rolled(run, "steering")[-1]
    assert (check.target, check.passed, check.degrees) == result
    assert (run.tracks["fate@0"], run.next_die) == (1, 10)


@pytest.mark.parametrize(
    ("roll", "key", "use"), [(5, "fate_pass", "fate_degree"), (95, "fate_failure", "fate_reroll")]
)
def test_standing_orders_never_spend_fate(roll, key, use):
    run = play("steering_check", [roll], officers=FATED)
    assert offered(asked(run, "test.steering")[0]) == (["roll", "fate_bonus"], "roll")
    assert offered(asked(run, key)[0]) == (["keep", use], "keep")
    assert run.tracks["fate@0"] == 2


def test_an_officer_with_no_fate_is_offered_none():
    run = play("steering_check", [95])
    assert offered(run.prompts[0]) == (["roll"], "roll")
    assert not asked(run, "fate_failure")


def test_a_real_die_can_be_typed_in():
    run = play("steering_check", [], {"test.steering": Answer(option="roll", dice=[17])})
    assert rolled(run, "steering")[0].degrees == 4

import pytest

from tests.rules.rogue_trader.ship import (
    NAVIGATOR,
    OFFICERS,
    asked,
    levels,
    offered,
    play,
    rolled,
    said,
    skilled,
    targets,
)

MISSIONARY = {"name": "Missionary", "role": "missionary", "skills": {"common_lore_ecclesiarchy": 48}}
PRESS_ON = {"bad_omens": "press-on"}


@pytest.mark.parametrize(
    ("route", "dice", "needed"),
    [
        ({"distance": "within"}, [(5, 4)], 4),
        ({"distance": "adjacent"}, [(10, 9)], 9),
        ({"distance": "across", "crossed": 1}, [(10, 1)], 3),
        ({"distance": "across", "crossed": 3}, [(10, 1), (10, 5), (10, 10)], 22),
        ({"distance": "across", "crossed": 2, "destination": "Cauldron"}, [(10, 3), (10, 4)], 44),
        ({"distance": "across", "crossed": 2, "destination": "The Maw"}, [], 1),
    ],
)
def test_distance(route, dice, needed):
    run = play("distance", dice, route=route)
    assert (run.beat, run.state["needed"]) == ("auguries", needed)


@pytest.mark.parametrize(
    ("method", "rituals", "who", "target"),
    [
        ("psyniscience", False, "Navigator", 55),
        ("psyniscience", True, "Navigator", 65),
        ("ecclesiarchy", True, "Missionary", 48),
        ("deceive", True, "Captain", 50),
    ],
)
def test_each_way_to_read_the_auguries(method, rituals, who, target):
    orders = {"house_rituals": rituals}
    run = play("auguries", [1], {"augury": method}, officers=[*OFFICERS, MISSIONARY], orders=orders)
    [reading] = rolled(run, "auguries")
    assert (reading.who.en, reading.target) == (who, target)
    assert run.beat == ("auguries" if method == "deceive" else "astronomican")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, (["psyniscience", "deceive"], "psyniscience")),
        (
            {"officers": [NAVIGATOR, MISSIONARY]},
            (["psyniscience", "ecclesiarchy", "deceive"], "psyniscience"),
        ),
        ({"orders": {"augury": "deceive"}}, (["psyniscience", "deceive"], "deceive")),
    ],
)
def test_the_table_chooses_how_the_auguries_are_read(changes, expected):
    assert offered(asked(play("auguries", [], **changes), "augury")[0]) == expected


@pytest.mark.parametrize(
    ("lie", "doubt", "charm"),
    [
        pytest.param(50, 31, None, id="the liar alone passes"),
        pytest.param(75, 30, 40, id="the crew alone passes"),
        pytest.param(30, 11, None, id="the liar has more degrees"),
        pytest.param(35, 10, 60, id="the crew has more degrees"),
        pytest.param(45, 25, 60, id="equal degrees, and the crew rolls lower"),
        pytest.param(51, 100, 60, id="both fail"),
    ],
)
def test_deceive_at_50_is_opposed_by_the_crew_at_30(lie, doubt, charm):
    run = play("auguries", [lie, doubt, *([1] if charm else [])], {"augury": "deceive"})
    assert targets(run, "doubt") == [30]
    assert targets(run, "calming") == ([charm] if charm else [])
    assert run.beat == "astronomican"


@pytest.mark.parametrize(("lie", "portents"), [(44, "good"), (45, "bad"), (46, "bad")])
def test_equal_degrees_go_to_the_lower_roll_and_a_tie_to_the_crew(lie, portents):
    assert play("auguries", [lie, 45], {"augury": "deceive"}, crew_rating=50).told(f"auguries.{portents}")


@pytest.mark.parametrize(("reading", "charm"), [(56, 60), (65, 50), (100, 20)])
def test_charm_calms_the_crew_at_10_less_for_each_degree(reading, charm):
    run = play("auguries", [reading, charm])
    assert targets(run, "calming") == [charm]
    assert (run.beat, run.state["omens"], run.state["wait_days"]) == ("astronomican", 0, 0)


@pytest.mark.parametrize(("officers", "answers"), [([NAVIGATOR], {}), (OFFICERS, {"who": "1"})])
def test_the_rating_stands_for_an_unnamed_officer(officers, answers):
    [calming] = rolled(play("auguries", [56, 1], answers, officers=officers), "calming")
    assert (calming.who.en, calming.target) == ("An unnamed officer", 30)


def test_waiting_costs_only_days():
    run = play("auguries", [56, 95, (10, 7)], state={"wait_days": 2})
    assert offered(asked(run, "bad_omens")[0]) == (["wait", "press-on"], "wait")
    assert (run.beat, run.state["wait_days"], run.state["omens"]) == ("astronomican", 9, 0)
    assert levels(run) == (40, 100, 100)


@pytest.mark.parametrize(("charm", "cost"), [(61, 10), (70, 20), (100, 50)])
def test_pressing_on_costs_morale_and_hampers_every_test(charm, cost):
    run = play("auguries", [56, charm, 55 - cost, 1], orders=PRESS_ON)
    assert asked(run, "bad_omens")[0].standing == "press-on"
    assert (levels(run), run.state["wait_days"]) == ((40, 100, 100 - cost), 0)
    assert (targets(run, "astronomican"), targets(run, "steering")) == ([55 - cost], [60 - cost])


def test_pressing_on_can_break_the_crew():
    assert play("auguries", [56, 70], PRESS_ON, morale=20).save.ending == "lost"


@pytest.mark.parametrize(("roll", "steering"), [(5, 110), (45, 70), (46, 60), (64, 60), (65, 50), (100, 20)])
def test_each_degree_at_the_astronomican_is_10_to_steering(roll, steering):
    assert targets(play("astronomican", [roll, 1]), "steering") == [steering]


def unsteerable(dice, skill, answers=None, state=None):
    officers = [skilled(NAVIGATOR, navigation_warp=skill)]
    return play("astronomican", dice, answers, state, officers=officers, route={"charts": "poor"})


def test_a_target_of_1_can_be_steered():
    assert targets(unsteerable([100, 1], 51), "steering") == [1]


def test_an_unsteerable_ship_is_told_why_and_gives_up():
    run = unsteerable([100], 50)
    assert said(run, "astronomican.unsteerable") == [
        "The Navigator looks ahead and finds no path at all. "
        "The ship cannot be steered: the target would be 0 "
        "(skill 50; route, charts and components −10; the Astronomican −40; omens 0)."
    ]
    assert offered(asked(run, "unsteerable")[0]) == (["abandon", "start_over"], "abandon")
    assert (run.save.ending, run.figures["checks"], run.figures["real_days"]) == ("abandoned", 0, 0)


@pytest.mark.parametrize(("skill", "ending"), [(60, "abandoned"), (61, None)])
def test_omens_and_the_cap_count_towards_being_unsteerable(skill, ending):
    assert unsteerable([75], skill, state={"omens": 30}).save.ending == ending


def test_an_unsteerable_ship_may_start_over():
    run = unsteerable([100, (5, 2)], 50, {"unsteerable": "start_over"})
    assert (run.beat, run.state["needed"]) == ("auguries", 2)

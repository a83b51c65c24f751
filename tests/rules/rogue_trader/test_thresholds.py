"""The effects of low Crew and Morale, each just below its figure and at it."""

import pytest

from tests.rules.rogue_trader.ship import play, said, targets

ON = {"crew_effects": True, "critical_effects": True}
GUNS = [{"name": "Guns", "strength": 3, "damage": "1"}]
FIGHT = {"fight": {"hull": 50, "surprise": 0}}


@pytest.mark.parametrize(("morale", "penalty"), [(80, 0), (79, 5), (50, 5), (49, 15), (10, 15), (9, 30)])
def test_low_morale_hinders_command(morale, penalty):
    run = play("stern_chase", [50], {"chase": ["command"]}, morale=morale, rulings=ON)
    assert targets(run, "chase") == [52 - penalty]


@pytest.mark.parametrize(("morale", "penalty"), [(60, 0), (59, 5), (40, 5), (39, 10)])
def test_low_morale_hinders_the_guns(morale, penalty):
    run = play("broadside", [99], state=FIGHT, morale=morale, weapons=GUNS, rulings=ON)
    assert targets(run, "gunnery") == [45 - penalty]


@pytest.mark.parametrize(("crew", "penalty"), [(60, 0), (59, 5), (10, 5), (9, 20)])
def test_a_small_crew_hinders_repairs(crew, penalty):
    state = {"damaged": ["Thrusters"], "to_rig": ["Thrusters"]}
    assert targets(play("aftermath", [99], state=state, crew=crew, rulings=ON), "jury_rig") == [20 - penalty]


@pytest.mark.parametrize(("crew", "hull", "helm"), [(20, 47, 40), (19, 48, 30)])
def test_a_ship_with_crew_below_20_fights_as_if_crippled(crew, hull, helm):
    answers = {"fight": "break_away"}
    run = play("broadside", [1, 99, 99], answers, FIGHT, crew=crew, weapons=GUNS, rulings=ON)
    assert (run.state["fight"]["hull"], targets(run, "breaking_away")) == (hull, [helm])


@pytest.mark.parametrize(("crew", "die", "days"), [(80, [], 50), (79, [(5, 4)], 54)])
def test_a_ship_with_crew_below_80_is_slower(crew, die, days):
    run = play("leaving", [*die, 45, 30], state={"checks": 1, "real_days": 50}, crew=crew, rulings=ON)
    assert run.figures["real_days"] == days


@pytest.mark.parametrize(("morale", "crew", "dice", "left"), [(20, 90, [], 90), (19, 90, [3], 87)])
def test_crew_desert_in_port_when_morale_is_below_20(morale, crew, dice, left):
    run = play("leaving", [45, 30, *dice], morale=morale, crew=crew, rulings=ON)
    assert (run.save.ending, run.tracks["crew"]) == ("arrived", left)


def test_desertion_never_loses_a_ship_that_has_arrived():
    run = play("leaving", [1, 45, 30, 5], morale=5, crew=2, rulings=ON)
    assert (run.save.ending, run.tracks["crew"]) == ("arrived", 1)


def test_each_effect_is_told_once_as_it_comes_into_force():
    run = play("steering_check", [60, 1, 1], tracks={"crew": 55}, rulings=ON)
    assert [len(said(run, f"thresholds.crew.{figure}")) for figure in (80, 60, 50)] == [1, 1, 0]


def test_without_the_ruling_low_morale_leaves_command_alone():
    assert targets(play("stern_chase", [50], {"chase": ["command"]}, morale=9), "chase") == [52]

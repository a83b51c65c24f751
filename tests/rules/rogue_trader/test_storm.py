import pytest

from tests.rules.rogue_trader.ship import DAYS, asked, levels, meet, offered, play
from voidhelm_rules.table import VETO

RAGING = {"storm": True}
LEAVE = {"storm": "leave"}


@pytest.mark.parametrize(("lookout", "beat"), [(40, "distance"), (41, "storm_round")])
def test_only_a_storm_seen_coming_can_be_fled_before_its_first_round(lookout, beat):
    run = meet("storm", [lookout], LEAVE)
    assert (run.beat, run.state["storm"]) == (beat, beat == "storm_round")


def test_standing_orders_ride_it_out():
    run = meet("storm", [40, 50, (5, 2)])
    assert [offered(prompt) for prompt in asked(run, "storm")] == [(["ride", "leave"], "ride")] * 2
    assert (run.beat, levels(run)) == ("steering_check", (40, 100, 100))


@pytest.mark.parametrize(("mathhammer", "armour", "hull"), [(False, 15, 33), (True, 3, 33), (True, 0, 30)])
def test_damage_ignores_shields_and_has_no_criticals(mathhammer, armour, hull):
    changes = {"rulings": {"mathhammer": mathhammer}, "armour": armour, "void_shields": 2}
    run = play("storm_round", [51, (10, 10), (5, 2)], state=RAGING, **changes)
    assert (run.beat, run.tracks["hull"]) == ("steering_check", hull)


@pytest.mark.parametrize("die", range(1, 6))
def test_the_storm_ends_on_a_1(die):
    run = play("storm_round", [50, (5, die), 60, *DAYS], state=RAGING)
    assert run.beat == ("steering_check" if die == 1 else "storm_round")


def test_the_ship_may_leave_after_a_round():
    run = play("storm_round", [50, (5, 2)], LEAVE, RAGING)
    assert (run.beat, run.state["storm"]) == ("distance", False)


def test_a_second_storm_changes_nothing_but_the_figures():
    run = play("steering_check", [90, *DAYS], LEAVE, RAGING | {"met": {"storm": 1}})
    assert (run.beat, run.state["met"]) == ("storm_round", {"storm": 2})
    assert run.told("storm.already")


def test_a_ship_can_arrive_in_a_storm():
    run = play("storm_round", [50, 2, 60, *DAYS, 45, 1], state=RAGING | {"needed": 1})
    assert run.save.ending == "arrived"


@pytest.mark.parametrize(
    ("encounter", "dice"),
    [
        ("current", [1, 50]),
        ("breakers", [40, 50]),
        ("breakers", [40, 51, 1]),
        ("sickness", [1, 30]),
        ("horror", [40, 50]),
        ("incursion", [35]),
        ("ghosts", []),
    ],
)
def test_the_storm_goes_on_after_another_encounter(encounter, dice):
    house_rules = {"encounters": {"ghosts": {"low": 6, "high": 6, "name": "Ghosts"}}}
    assert meet(encounter, dice, state=RAGING, house_rules=house_rules).beat == "storm_round"


def test_the_storm_goes_on_after_a_veto():
    assert play("steering_check", [61, *DAYS], {"approval.current": VETO}, RAGING).beat == "storm_round"

"""A mutiny, from the captain's test to who holds the ship."""

import pytest

from tests.rules.rogue_trader.ship import (
    CAPTAIN,
    NAVIGATOR,
    asked,
    levels,
    play,
    rolled,
    said,
    skilled,
    targets,
)

ON = {"crew_effects": True}


def uprising(skill, dice, **changes):
    return play("mutiny_round", dice, {"mutiny": [skill]}, rulings=ON, **changes)


@pytest.mark.parametrize(("before", "after"), [(70, 69), (40, 39), (10, 9), (100, 5)])
def test_falling_below_a_figure_brings_one_test_whatever_the_cause(before, after):
    run = play("steering_check", [1], tracks={"morale": after}, morale=before, rulings=ON)
    assert (len(rolled(run, "keeping_order")), run.beat) == (1, "steering_check")
    assert said(run, "mutiny.averted")


@pytest.mark.parametrize(("before", "after"), [(100, 70), (69, 40), (5, 5)])
def test_no_test_is_due_until_a_figure_is_passed(before, after):
    run = play("steering_check", [], tracks={"morale": after}, morale=before, rulings=ON)
    assert [prompt.key for prompt in run.prompts] == ["test.steering"]


def test_the_captain_takes_it_though_another_commands_better():
    officers = [skilled(NAVIGATOR, command=90), CAPTAIN]
    run = play("steering_check", [100], tracks={"morale": 69}, officers=officers, rulings=ON)
    assert (targets(run, "keeping_order"), run.beat) == ([47], "mutiny_round")
    assert asked(run, "mutiny")[0].standing == "command"


def test_a_test_that_is_due_comes_before_the_ship_leaves_the_warp():
    run = play("leaving", [1], state={"successes": 20}, tracks={"morale": 69}, rulings=ON)
    assert (len(rolled(run, "keeping_order")), run.beat) == (1, "leaving")


@pytest.mark.parametrize(
    ("skill", "cost", "left"),
    [
        ("command", [(5, 2), (5, 3)], (98, 97)),
        ("charm", [(10, 7)], (100, 93)),
        ("intimidate", [(10, 7)], (99, 93)),
    ],
)
def test_each_way_of_ending_it_has_its_price(skill, cost, left):
    run = uprising(skill, [30, 31, *cost])
    assert (levels(run)[1:], run.beat) == (left, "steering_check")


@pytest.mark.parametrize(
    ("officer", "mob", "told"),
    [
        (40, 30, "ended.charm"),
        (60, 30, "goes_on"),
        (60, 20, "goes_on"),
        (61, 30, "goes_on"),
        (61, 50, "ended.charm"),
        (100, 31, "goes_on"),
        (80, 30, "goes_on"),
        (80, 20, "ship_taken"),
    ],
)
def test_who_wins_the_opposed_test(officer, mob, told):
    run = uprising("charm", [officer, mob, *[1] * told.startswith("ended")])
    assert said(run, f"mutiny.{told}")
    assert run.save.ending == ("lost" if told == "ship_taken" else None)


def test_the_price_of_one_mutiny_can_bring_the_test_for_another():
    run = uprising("charm", [1, 99, (10, 5), 1], morale=42)
    assert len(rolled(run, "keeping_order")) == 1


def test_the_gm_can_rule_it_settled():
    run = uprising("settled", [])
    assert (levels(run), run.beat) == ((40, 100, 100), "steering_check") and said(run, "mutiny.settled")

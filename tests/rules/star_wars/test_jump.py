from collections import Counter
from itertools import product

import icepool
import pytest

from tests.rules.scripted import RULESETS, plan_of
from tests.rules.star_wars.ship import MISS, PASS, asked, fly, said, targets, voyage
from voidhelm_rules.engine.game import Game
from voidhelm_rules.prompts import Controls, GmModifier
from voidhelm_rules.table import REROLL, VETO

HUGE = [6] * 15 + [5, 5, 5]
NO_JUMP = [2, 1, 1]
ROWS = {
    "cut_out_damaged": [2],
    "radiation": [3, 4],
    "cut_out": [5, 6],
    "off_course": [7, 8],
    "mynocks": [9],
    "close_call": [10],
    "collision": [11, 12],
}


@pytest.mark.parametrize(
    ("saved", "hours", "difficulty"), [(0, 32, 12), (-5, 37, 7), (10, 22, 22), (40, 1, 52)]
)
def test_hours_are_traded_for_difficulty(saved, hours, difficulty):
    run = fly(HUGE, route={"base_hours": 16, "difficulty": 12, "hours_saved": saved})
    assert (targets(run), run.figures) == ([difficulty], {"checks": 1, "hours": hours + 0.5})


@pytest.mark.parametrize(
    ("changes", "difficulty"),
    [
        ({}, 13),
        ({"rulings": {"difficulty": 15}}, 15),
        ({"rulings": {"difficulty": 15}, "route": {"difficulty": 6}}, 6),
        ({"ship": {"nav_computer": False}}, 43),
        ({"ship": {"nav_computer": False, "astromech": True}}, 13),
        ({"ship": {"damage": "light"}}, 18),
        ({"ship": {"damage": "heavy"}}, 23),
        ({"ship": {"damage": "severe"}}, 23),
        ({"tracks": {"damage": 1}}, 18),
        ({"route": {"hours_saved": -20}}, 1),
    ],
)
def test_each_term_of_the_difficulty(changes, difficulty):
    (card,) = fly(HUGE, **changes).of_kind("test")
    assert card.target == card.base.value + sum(term.value for term in card.modifiers) == difficulty


def test_haste_doubles_only_the_base_and_the_card_names_every_term():
    route, ship = (
        {"hasty": True, "obstacles": 4, "hours_saved": 2},
        {"nav_computer": False, "damage": "light"},
    )
    (card,) = fly(HUGE, route=route, ship=ship).of_kind("test")
    assert [(term.label.en, term.value) for term in (card.base, *card.modifiers)] == [
        ("Route difficulty", 13),
        ("doubled for haste", 13),
        ("lightly damaged", 5),
        ("no nav computer or astromech", 30),
        ("obstacles", 4),
        ("hours saved", 2),
    ]


def test_a_fractional_hyperdrive():
    run = fly(PASS, ship={"hyperdrive": 0.5}, route={"base_hours": 7})
    assert said(run, "duration.plain") == [
        "The route is 7 hours and the hyperdrive ×0.5: 3 hours and 30 minutes in hyperspace."
    ]


@pytest.mark.parametrize(
    ("route", "seconds"),
    [
        ({"hasty": True, "familiarity": "unknown"}, 5),
        ({"familiarity": "well-travelled"}, 60),
        ({}, 1800),
        ({"familiarity": "new"}, 10_800),
        ({"familiarity": "unknown"}, 86_400),
    ],
)
def test_calculating_takes_time(route, seconds):
    assert fly(HUGE, route=route).of_kind("ending")[0].seconds == 28 * 3600 + seconds


@pytest.mark.parametrize(("difficulty", "result"), [(12, "jump.arrived"), (21, None), (22, "jump.none")])
def test_a_miss_by_1_to_9_is_a_mishap_and_by_10_no_jump(difficulty, result):
    run = fly(MISS, route={"difficulty": difficulty})
    assert [key for key in ("jump.arrived", "jump.none") if run.told(key)] == [result] * bool(result)


def test_twenty_failures_to_jump_abandon_it_and_each_takes_its_time():
    run = fly(NO_JUMP * 20, route={"difficulty": 14})
    assert (run.save.ending, run.figures) == ("abandoned", {"checks": 20, "hours": 10})


def test_the_table_can_give_up_sooner_or_go_on_longer():
    assert fly(NO_JUMP, {"no_jump": "abandon"}, route={"hasty": True}).save.ending == "abandoned"
    run = fly([*NO_JUMP * 20, *HUGE], {"no_jump": "again"}, route={"hasty": True})
    assert (run.save.ending, set(targets(run))) == ("arrived", {26})


def test_a_mishap_breaks_a_run_of_failures():
    run = fly([*NO_JUMP * 19, *MISS, 2, 3, 1, 1, *NO_JUMP], route={"difficulty": 14})
    assert (run.save.ending, run.state["misses"]) == (None, 1)


def test_every_throw_of_2d_finds_its_mishap_at_the_exact_odds():
    met = Counter()
    for dice in product(range(1, 7), repeat=2):
        row = fly([*MISS, *dice]).state["coming"]
        assert sum(dice) in ROWS[row]
        met[row] += 1
    assert met == {row: sum(map((2 @ icepool.d6).quantity, results)) for row, results in ROWS.items()}


@pytest.mark.parametrize(
    ("verdict", "dice", "figures"),
    [
        (VETO, [], {"hours": 28.5}),
        (REROLL, [4, 5, 1], {"hours": 52.5, "mynocks": 1}),
        ("mynocks", [1], {"hours": 52.5, "mynocks": 1}),
    ],
)
def test_the_gm_can_veto_reroll_or_swap(verdict, dice, figures):
    run = fly([*MISS, 6, 6, *dice], {"approval.collision": verdict})
    assert (run.save.ending, run.figures) == ("arrived", {"checks": 1} | figures)
    assert [event.kind for event in asked(run, "approval.collision")[0].held] == ["roll"]


def test_an_uneventful_jump_needs_no_answer_and_the_gm_s_modifier_raises_the_difficulty():
    controls = Controls(modifiers=[GmModifier(label="ion storm", value=2)])
    plan = plan_of(voyage(pilot={"character_points": 3, "force_points": 1}))
    game = Game.board(RULESETS["star-wars-d6"], plan, "", controls, lambda *_: 5)
    game.proceed()
    assert (game.save.ending, game.save.prompts) == ("arrived", 0)
    assert [event.target for event in game.events if event.kind == "test"] == [15]


def test_the_arrival_names_the_place_and_gives_the_time_in_minutes():
    run = fly([5, 4, 4], route={"base_hours": 65.605, "destination": "Bespin"})
    assert said(run, "jump.arrived_at") == [
        "After 131 hours and 13 minutes in hyperspace, Bespin swings into view."
    ]

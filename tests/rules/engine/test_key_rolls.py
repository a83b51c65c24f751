import pytest

from tests.rules.engine.at_table import answer, of_kind, waiting
from tests.rules.scripted import example
from voidhelm_rules.errors import Refusal
from voidhelm_rules.prompts import Answer

LONG = {"needed": 30, "in_warp": True}
ROUND = (5, 50)
"""The two clocks' dice. The Navigator steers against 95."""


def ship(charts="good", **navigator):
    voyage = example("prepared")
    voyage["officers"][0] |= navigator
    voyage["route"]["charts"] = charts
    return voyage


def keyed(voyage, beat=None, state=None, dice=(), **controls):
    return waiting(voyage, beat, state, dice, pace="key_rolls", **controls)


def take_shortcut(game):
    game.answer(Answer(option=game.save.prompt.standing, shortcut=True), "Tester")


def asked(game):
    keys = []
    while game.save.prompt:
        keys.append(game.save.prompt.key)
        answer(game)
    return keys


@pytest.mark.parametrize(
    "name", ["prepared", "reckless", "maw", "black-crusade", "star-wars", "rogue-trader-core"]
)
@pytest.mark.parametrize("has_players", [True, False])
def test_every_voyage_stops_for_a_roll_that_players_may_make(name, has_players):
    voyage = example(name)
    voyage["officers"] = [officer | {"player": has_players} for officer in voyage["officers"]]
    game = keyed(voyage)
    while game.save.prompt.kind != "roll":
        answer(game)
    assert not game.save.prompt.gm


def test_a_failure_to_find_the_astronomican_is_offered_fate_even_to_a_player_who_asked_for_quiet():
    game = keyed(ship(fate=1), "astronomican", dice=[90, 5], sparing=[0])
    answer(game, "roll")
    assert game.save.prompt.key == "fate_failure"
    answer(game, "fate_reroll")
    assert [test.passed for test in of_kind(game, "test")][:2] == [False, True]


@pytest.mark.parametrize(("needed", "rolls"), [(6, ["test.steering"]), (7, [])])
def test_a_short_passages_first_steering_check_is_rolled_by_hand_and_the_rest_run_on(needed, rolls):
    game = keyed(ship(), "steering_check", {"needed": needed}, dice=[95, *ROUND] * needed)
    assert asked(game) == rolls
    assert game.events[-1].figures["checks"] == needed


@pytest.mark.parametrize(("crew", "is_asked"), [(100, False), (60, True)])
def test_a_sound_ship_sails_on_with_a_sickness_unasked(crew, is_asked):
    voyage = ship()
    voyage["ship"] |= {"crew": crew, "crew_max": 100}
    game = keyed(voyage, "encounter", LONG | {"coming": "sickness"}, dice=[1, 1] + [1, *ROUND] * 3)
    assert ("sickness" in asked(game)) == is_asked


def at_a_second_failure(roll, shortcut):
    """Both checks are against 25, and the first is a bare failure that the GM vetoes."""
    game = keyed(ship("none", fate=2), "steering_check", LONG, dice=[26, *ROUND, roll])
    game.answer(Answer(option="keep", shortcut=shortcut), "Tester")
    answer(game, "?veto")
    return game


def test_fate_is_offered_on_each_failed_check_until_the_player_says_not_to():
    assert at_a_second_failure(26, shortcut=False).save.prompt.key == "fate_failure"
    assert at_a_second_failure(26, shortcut=True).save.prompt.kind == "approval"


def test_it_matters_when_the_failure_is_dire():
    game = at_a_second_failure(99, shortcut=True)
    assert (game.save.prompt.key, game.save.prompt.shortcut) == ("fate_failure", None)


def test_choosing_a_pace_takes_the_shortcuts_back_but_a_player_cannot_take_back_the_gms():
    game = keyed(ship(), sparing=[0], waved_for_now=["storm"])
    game.set_pace("key_rolls", gm=False)
    assert (game.save.controls.sparing, game.save.controls.waved_for_now) == ([], ["storm"])
    game.set_pace("key_rolls")
    assert game.save.controls.waved_for_now == []


def test_the_gm_waves_through_the_rest_of_one_kind():
    current = (26, *ROUND, 1, 50)
    game = waiting(ship("none"), "steering_check", LONG, [*current, *current, 46], pace="decisions")
    take_shortcut(game)
    assert [chapter.key for chapter in of_kind(game, "chapter") if chapter.encounter] == ["current"] * 2
    assert game.save.prompt.key == "approval.breakers"


def test_a_shortcut_goes_only_with_the_standing_answer_of_a_prompt_that_has_one():
    game = keyed(ship("none", fate=1), "steering_check", {"needed": 2}, dice=[26])
    with pytest.raises(Refusal):
        take_shortcut(game)
    answer(game)
    with pytest.raises(Refusal):
        game.answer(Answer(option="fate_reroll", shortcut=True), "Tester")


def test_riding_out_a_storm_is_asked_once_and_again_when_the_ship_is_worse_off():
    calm_round = (1, 2, 1, *ROUND)  # The helm holds, the storm goes on, and the check passes.
    voyage = ship() | {"rulings": {"degrees_add_successes": False}}
    game = keyed(voyage, "storm_round", LONG | {"storm": True, "needed": 3}, calm_round * 3)
    assert asked(game) == ["test.storm", "storm", "test.steering"]

    game = keyed(voyage, "storm_round", LONG | {"storm": True, "needed": 3}, calm_round * 3)
    answer(game, "roll", "ride")
    game.adjust("hull", -12, game.say("cause.attached"))
    assert asked(game).count("storm") == 1

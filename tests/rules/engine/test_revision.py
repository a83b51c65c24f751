"""A change made while a prompt waits counts for that prompt."""

import pytest

from tests.rules.black_crusade import ship as raider
from tests.rules.engine.at_table import answer, boarded, of_kind, waiting
from tests.rules.rogue_trader.ship import NAVIGATOR, PILOT, skilled, voyage
from tests.rules.star_wars import ship as freighter
from voidhelm_rules.dice import D5
from voidhelm_rules.errors import Refusal
from voidhelm_rules.prompts import Answer, GmModifier
from voidhelm_rules.rogue_trader import RogueTrader
from voidhelm_rules.rogue_trader.skill_tests import SkillTest
from voidhelm_rules.table import Hand
from voidhelm_rules.text import Text

UNDER_WAY = {"needed": 9, "in_warp": True}
FATED = voyage([NAVIGATOR | {"fate": 2}, PILOT | {"fate": 2}])


@pytest.fixture(params=["reconsidered", "unannounced"])
def edit(request):
    def edit(game, **levels):
        game.follow_sheet(levels)
        if request.param == "reconsidered":
            game.reconsider()

    return edit


def targets(game):
    return [test.target for test in of_kind(game, "test")]


def modify(game, value, lasting=False):
    game.add_modifier(GmModifier(label="Luck", value=value, lasting=lasting))


def in_a_storm(dice, ship=FATED):
    return waiting(ship, "storm_round", UNDER_WAY | {"storm": True}, dice)


def test_damage_counts_for_the_jump_that_is_waiting(edit):
    game = waiting(freighter.voyage(), dice=[5, 6, 6, 3, 3])
    number = game.save.prompt.number
    edit(game, damage=2)
    assert game.save.prompt.number == number
    answer(game)
    assert (targets(game), game.save.prompt.kind) == ([23], "approval")


def test_hull_and_morale_count_for_the_pilot_test_that_is_waiting(edit):
    game = in_a_storm([1])
    edit(game, morale=30)
    edit(game, crew=40)
    answer(game)
    edit(game, morale=100)
    answer(game)
    assert targets(game) == [30]


def test_the_prompt_shows_the_new_target_after_a_loss_that_the_gm_adds():
    game = in_a_storm([])
    game.adjust("morale", -95, Text(en="Mutiny"))
    game.reconsider()
    assert game.save.prompt.detail.en.endswith("against 30")


def test_a_ship_crippled_at_a_prompt_is_asked_first_and_then_takes_the_penalty(edit):
    game = in_a_storm([1])
    edit(game, hull=0)
    if game.save.prompt.kind == "roll":
        answer(game)
    assert (game.save.prompt.key, targets(game)) == ("crippled", [])
    edit(game, morale=99)
    answer(game, "go_on", "roll", "keep")
    assert targets(game) == [40]


def test_a_hull_that_is_mended_withdraws_the_question(edit):
    game = in_a_storm([99, 10], voyage(hull=1, armour=0))
    answer(game)
    assert game.save.prompt.key == "crippled"
    edit(game, hull=1)
    if game.save.prompt.key == "crippled":
        answer(game, "stop")
    assert game.save.ending is None
    assert [change.track for change in of_kind(game, "change") if change.harm] == ["hull", "crew", "morale"]


@pytest.mark.parametrize(
    ("ship", "beat", "levels"),
    [
        (raider.voyage(), "leaving", {"crew": 0}),
        (voyage(), "leaving", {"morale": 0}),
        (freighter.voyage(), "astrogation", {"damage": 4}),
    ],
)
def test_a_ship_that_is_lost_at_a_prompt_goes_no_further(edit, ship, beat, levels):
    game = waiting(ship, beat)
    edit(game, **levels)
    if game.save.prompt:
        answer(game)
    assert (game.save.ending, targets(game)) == ("lost", [])


def test_an_ending_at_an_approval_keeps_the_held_roll_secret():
    game = waiting(voyage(), "steering_check", UNDER_WAY, [99], pace="orders")
    game.follow_sheet({"crew": 0})
    game.reconsider()
    assert (game.save.ending, [test.secret for test in of_kind(game, "test")]) == ("lost", [True])


def test_abandoning_is_not_overtaken_by_an_edit():
    game = in_a_storm([])
    game.follow_sheet({"crew": 0})
    game.act("abandon")
    assert (game.save.ending, of_kind(game, "note")) == ("abandoned", [])


def test_a_re_roll_counts_the_tracks_as_they_are_and_the_first_roll_stands(edit):
    game = in_a_storm([60, 45])
    answer(game)
    edit(game, morale=30)
    answer(game, "fate_reroll")
    answer(game)
    assert [(test.target, test.passed) for test in of_kind(game, "test")[:2]] == [(50, False), (40, False)]


@pytest.mark.parametrize("lasting", [False, True])
def test_a_modifier_added_at_the_fate_prompt_counts_for_the_re_roll(lasting):
    game = in_a_storm([60, 65, 2])
    modify(game, 5, lasting=True)
    answer(game)
    modify(game, 20, lasting)
    assert game.save.prompt.detail.en.endswith(
        "1d100 came to 60, against 55. Failed. The target is now 75. Fate left: 2."
    )
    answer(game, "fate_reroll", "ride", "roll")
    assert targets(game) == [55, 75, 85 if lasting else 65]


@pytest.mark.parametrize(("roll", "option"), [(60, "keep"), (10, "fate_degree")])
def test_a_modifier_waits_for_the_next_test_if_nothing_is_rolled_again(roll, option):
    game = in_a_storm([roll])
    answer(game)
    modify(game, 20)
    answer(game, option)
    assert (set(targets(game)), len(game.save.controls.modifiers)) == ({50}, 1)


def test_a_modifier_counts_for_a_character_point():
    game = waiting(freighter.voyage(pilot={"character_points": 1}), dice=[2, 2, 2, 2])
    answer(game)
    modify(game, -5)
    answer(game, "character_point")
    assert (targets(game), game.save.ending) == ([13, 8], "arrived")


def test_the_same_modifier_given_twice_counts_twice_for_a_ritual_re_roll():
    game = waiting(raider.voyage(), "leaving", {"rerolls": 1}, [99, 50])
    modify(game, 10)
    modify(game, 1, lasting=True)
    answer(game)
    assert game.save.prompt.detail.en == "1d100 came to 99, against 31."
    modify(game, 10)
    answer(game, "reroll", "roll")
    assert targets(game) == [31, 41]


def test_a_point_that_has_left_the_sheet_is_no_longer_offered():
    game = in_a_storm([60])
    answer(game)
    game.follow_sheet({"fate@1": 0})
    game.reconsider()
    assert [option.key for option in game.save.prompt.options] == ["keep"]
    with pytest.raises(Refusal):
        answer(game, "fate_reroll")


@pytest.mark.parametrize("early", [True, False])
def test_a_lasting_modifier_makes_a_course_steerable(early):
    ship = voyage([skilled(NAVIGATOR, navigation_warp=20, psyniscience=20)])
    game = waiting(ship, "astronomican", UNDER_WAY, [100 if early else 60])
    if not early:
        answer(game)
        assert game.save.prompt.key == "unsteerable"
    modify(game, 40, lasting=True)
    if early:
        answer(game)
    assert game.save.prompt.key == "test.steering"


def test_real_dice_may_show_00():
    game = in_a_storm([])
    game.answer(Answer(option="roll", dice=[0]), "GM")
    assert of_kind(game, "test")[0].total == 100


def test_a_choice_is_logged_with_its_question():
    game = waiting(voyage(), "charting")
    answer(game, "skip")
    assert of_kind(game, "choice")[0].text.en == "Try to chart the route? Tester answered “Not this time”."


class Homebrew(RogueTrader):
    """A plug-in's beat, which reads its tracks early and knows nothing of edits."""

    @staticmethod
    def gale(voyage, table):
        told, unseen = table.level("hull"), table.level("morale")
        table.tell("damage.critical_row", row=told)
        table.roll("storm", D5)
        table.test(SkillTest("storm", Hand("Pilot", "pilot", 0), (("hull", told), ("morale", unseen)), False))
        return "charting"

    beats = RogueTrader.beats | {"gale": gale}


def test_a_plug_in_has_its_readings_updated_unless_they_have_been_shown(edit):
    game = boarded(voyage(morale=10), "gale")
    game.ruleset = Homebrew()
    game.proceed()
    edit(game, hull=1, morale=15)
    answer(game)
    assert (targets(game), len(of_kind(game, "roll"))) == ([55], 1)


@pytest.mark.parametrize(("option", "state"), [("apply", 2), ("0", 1), ("2", 3)])
def test_a_loss_of_a_state_is_reviewed_by_the_states_names(option, state):
    game = waiting(freighter.voyage(), "mishap", {"coming": "collision"}, review_losses=True)
    answer(game)
    game.follow_sheet({"damage": 1})
    game.reconsider()
    prompt = game.save.prompt
    assert ("from “Lightly damaged” to" in prompt.text.en, prompt.number_entry) == (True, None)
    labels = {each.key: each.label.en for each in prompt.options}
    assert labels["0"] == "Lightly damaged"
    answer(game, option)
    assert game.save.tracks["damage"] == state

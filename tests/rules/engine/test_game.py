"""The live engine: paces, the GM's controls, and resuming."""

import pytest

from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.dice import D10, seeded_die
from voidhelm_rules.engine.game import ABANDON, Game
from voidhelm_rules.errors import Refusal
from voidhelm_rules.prompts import Answer, Controls, GmModifier
from voidhelm_rules.rogue_trader import RogueTrader
from voidhelm_rules.ruleset import MOST_BEATS
from voidhelm_rules.table import Question

SEED = "seed-257"


def sail(ruleset=RULESETS["rogue-trader"], fate=0, player=True, **controls):
    """On these dice, the first steering check is a 75 against 55, and the Breakers do 23 damage."""
    voyage = example("prepared")
    voyage["route"]["charts"] = "poor"
    voyage["officers"][0] |= {"fate": fate, "player": player}
    game = Game.board(ruleset, plan_of(voyage), SEED, Controls(**controls))
    game.proceed()
    return game


def go_to(game, key):
    """Follow standing orders up to the prompt `key`, or with None to the end. Returns those passed."""
    passed = []
    while game.save.prompt and game.save.prompt.key != key:
        passed.append(game.save.prompt.key)
        game.answer(Answer(option=game.save.prompt.standing), "Tester")
    return passed


def of_kind(game, kind):
    return [event for event in game.events if event.kind == kind]


def refused(action):
    with pytest.raises(Refusal) as raised:
        action()
    return raised.value.phrase.removeprefix("refusal.")


def test_each_pace_stops_for_less_and_all_play_the_same_voyage():
    games = {pace: sail(pace=pace, fate=1) for pace in ("rolls", "decisions", "orders")}
    stops = {pace: go_to(game, None) for pace, game in games.items()}
    assert stops["orders"] == ["approval.breakers"]
    assert stops["decisions"] == ["fate_failure", "approval.breakers", "fate_failure"]
    assert stops["rolls"][:4] == ["augury", "test.auguries", "fate_pass", "test.astronomican"]
    assert {game.save.tracks["hull"] for game in games.values()} == {30}


def test_a_quicker_pace_answers_the_waiting_prompt():
    game = sail(pace="rolls")
    game.set_pace("decisions")
    assert game.save.prompt.key == "approval.breakers"


def test_no_pace_gets_past_the_gm():
    game = sail()
    number = game.save.prompt.number
    game.set_pace("orders")
    assert (game.save.prompt.key, game.save.prompt.number) == ("approval.breakers", number)


def test_only_the_gms_own_choice_of_standing_orders_answers_the_gms_questions():
    def asked(gm):
        game = sail()
        game.set_pace("orders", gm)
        game.answer(Answer(option="incursion"), "GM")
        return go_to(game, None)

    assert "soul" in asked(gm=False)
    assert "soul" not in asked(gm=True)


def test_a_prompt_stays_open_when_someone_who_may_not_answer_it_changes_the_pace():
    game = sail(fate=1)
    game.set_pace("orders", gm=False, may_answer=False)
    game.add_modifier(GmModifier(label="Luck", value="−10"))
    assert (game.save.prompt.key, game.save.prompt.number) == ("fate_failure", 1)


def test_a_non_player_officers_fate_is_the_gms_to_spend():
    game = sail(pace="rolls", fate=1, player=False)
    go_to(game, "test.auguries")
    assert [option.gm_only for option in game.save.prompt.options] == [False, True]
    go_to(game, "fate_failure")
    assert game.save.prompt.gm


def test_an_encounter_that_is_waved_through_needs_no_approval():
    assert sail(waved_through=["breakers"]).save.ending == "arrived"


def test_the_check_behind_an_encounter_is_held_until_the_gm_rules():
    game = sail()
    assert [event.total for event in game.save.prompt.held if event.kind == "test"] == [75]
    assert 75 not in [test.total for test in of_kind(game, "test")]
    go_to(game, None)
    assert [test.total for test in of_kind(game, "test")].count(75) == 1


def test_whoever_presses_roll_sees_their_dice_at_once():
    game = sail(pace="rolls")
    go_to(game, "approval.breakers")
    assert of_kind(game, "test")[-1].total == 75
    assert not game.save.prompt.held


def test_a_modifier_is_named_on_the_next_test_only():
    game = sail(pace="rolls")
    go_to(game, "test.auguries")
    game.add_modifier(GmModifier(label="Relic", value=15))
    assert game.save.prompt.detail.en.endswith("against 75")
    go_to(game, "test.steering")
    auguries, astronomican = of_kind(game, "test")
    assert [(term.label.en, term.value) for term in auguries.modifiers] == [("Relic", 15)]
    assert (auguries.target, astronomican.target) == (75, 50)


def test_a_lasting_modifier_helps_the_ship_and_not_the_creature():
    game = sail(pace="rolls")
    go_to(game, "approval.breakers")
    game.add_modifier(GmModifier(label="Blessing", value=5, lasting=True))
    game.answer(Answer(option="horror"), "GM")
    go_to(game, "fight")
    blessed = {
        test.label.en: "Blessing" in [m.label.en for m in test.modifiers] for test in of_kind(game, "test")
    }
    assert (blessed["Keeping watch"], blessed["Attack"]) == (True, False)


def test_real_dice_are_an_override_and_use_up_none_of_the_seed():
    game = sail(pace="rolls")
    go_to(game, "test.auguries")
    draws = game.save.draws
    game.answer(Answer(option="roll", dice=[99]), "GM")
    (test,) = of_kind(game, "test")
    assert (test.total, test.dice[0].draw, game.save.draws) == (99, None, draws)
    assert of_kind(game, "override")[0].text.en == "The GM typed in real dice."


@pytest.mark.parametrize(
    ("answer", "gm", "why"),
    [
        (Answer(option="roll", dice=[101]), True, "no_such_face"),
        (Answer(option="roll", dice=[5, 5]), True, "too_many_dice"),
        (Answer(option="roll", dice=[1]), False, "gm_only"),
        (Answer(option="fate_bonus"), True, "no_such_option"),
    ],
)
def test_a_bad_answer_is_refused(answer, gm, why):
    game = sail(pace="rolls")
    go_to(game, "test.auguries")
    assert refused(lambda: game.answer(answer, "Someone", gm)) == why


def test_real_dice_for_a_pool_are_all_typed_with_the_wild_die_first():
    def jump(*dice):
        game = Game.board(
            RULESETS["star-wars-d6"], plan_of(example("star-wars")), SEED, Controls(pace="rolls")
        )
        game.proceed()
        game.answer(Answer(option="roll", dice=dice), "GM")
        return of_kind(game, "test")[0].total

    assert jump(6, 2, 3, 3, 3) == 19
    assert refused(lambda: jump(6, 3, 3, 3)) == "too_few_dice"


def test_a_point_that_has_left_the_sheet_cannot_be_spent():
    game = sail(fate=1)
    game.follow_sheet({"fate@0": 0})
    assert refused(lambda: game.answer(Answer(option="fate_reroll"), "Player")) == "no_such_option"


def test_the_gm_edits_a_loss_before_it_lands_and_what_follows_from_it_agrees():
    game = sail(review_losses=True)
    go_to(game, "loss")
    assert (game.save.prompt.number_entry.value, game.save.tracks["hull"]) == (5, 35)
    game.answer(Answer(option="apply", number=2), "GM")
    assert [game.save.tracks[track] for track in ("hull", "crew", "morale")] == [33, 98, 98]
    assert of_kind(game, "override")[0].text.en == "The GM changed a loss of Hull from 5 to 2."


def test_the_gm_ends_an_outbreak_in_the_middle_of_a_beat():
    game = sail(pace="rolls")
    go_to(game, "approval.breakers")
    game.answer(Answer(option="sickness"), "GM")
    go_to(game, "test.medicae")
    assert game.save.tracks["crew"] == 94
    game.act("insanity")
    assert game.save.tracks["crew"] == 98  # Those who went mad are back, and the two who died are not.
    assert not game.save.status.actions

    assert "test.insanity" not in go_to(game, None)
    assert not [note for note in of_kind(game, "note") if "starts again" in note.text.en]


def test_an_outbreak_ended_while_its_loss_is_being_edited_gives_the_sick_back():
    game = sail(review_losses=True)
    game.answer(Answer(option="sickness"), "GM")
    assert game.save.prompt.key == "loss"
    game.act("insanity")
    game.answer(Answer(option="apply"), "GM")
    fallen, *_ = of_kind(game, "change")
    assert (fallen.after < 98, fallen.undoable, game.save.tracks["crew"]) == (True, False, 98)


def test_abandoning_logs_the_held_dice_and_reveals_the_seed():
    game = sail()
    game.act(ABANDON)
    (ending,) = of_kind(game, "ending")
    assert (ending.ending, ending.seed, of_kind(game, "test")[-1].total) == ("abandoned", SEED, 75)
    assert of_kind(game, "test")[-1].secret
    assert refused(lambda: game.act(ABANDON)) == "voyage_over"


def test_a_track_emptied_by_hand_ends_the_voyage():
    game = sail()
    game.follow_sheet({"crew": 0})
    go_to(game, None)
    assert game.save.ending == "lost"


def release(*steps):
    """Rogue Trader with its first beat replaced, as two releases might have it."""

    def distance(voyage, table):
        for step in steps:
            step(table)
        return "charting"

    return type("Release", (RogueTrader,), {"beats": RogueTrader.beats | {"distance": distance}})()


def test_a_beat_that_a_later_release_changed_starts_again_and_repeats_no_loss():
    def strike(table):
        table.change("hull", -5, "storm")

    def ask(table):
        table.choose(Question("crippled", ("stop", "go_on")))

    old = sail(release(strike, ask))
    assert old.save.tracks["hull"] == 30
    new = Game(release(lambda table: table.roll("damage", D10), strike, strike, ask), old.plan, old.save)
    new.answer(Answer(option="stop"), "Player")

    assert "starts again" in of_kind(new, "note")[0].text.en
    assert of_kind(new, "roll")[0].total == seeded_die(SEED, 0, 10)
    assert [(change.before, change.after) for change in of_kind(new, "change")] == [(30, 25)]
    assert (new.save.prompt.key, new.save.prompt.number) == ("crippled", 2)


def test_a_voyage_that_would_never_end_is_abandoned():
    endless = type("Endless", (RogueTrader,), {"beats": {"distance": lambda voyage, table: "distance"}})()
    game = sail(endless)
    assert (game.save.ending, game.save.at.number) == ("abandoned", MOST_BEATS + 1)

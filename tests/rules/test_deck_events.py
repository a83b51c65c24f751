"""What a GM's event does, in each ruleset."""

import tomllib

import pytest

from tests.rules.black_crusade import ship as raider
from tests.rules.dealing import GHOST, TRIAL, deck, go_to, house, own_events
from tests.rules.rogue_trader import ship as trader
from tests.rules.scripted import Scripted
from tests.rules.star_wars import ship as freighter
from tests.sky_barge import SkyBarge
from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.prompts import Answer, Controls


def in_the_stars(event, dice, answers=None, chance=100, **changes):
    rules = house(deck("region", "the heathen stars", event, chance=chance))
    return trader.play("steering_check", dice, answers, house_rules=rules, **changes)


def test_an_event_has_its_words_picture_sound_and_losses_and_its_notes_are_secret():
    run = in_the_stars(GHOST, [])
    (chapter,) = (each for each in run.of_kind("chapter") if each.encounter)
    shown = (chapter.text.en, chapter.flavour.en, chapter.picture, chapter.sound)
    assert shown == ("Ghost Ship", "A hulk {drifts} by.", "hulk.webp", "bell.ogg")
    assert trader.levels(run) == (40, 100, 97)
    assert [event.secret for event in run.events if "captain lives" in event.model_dump_json()] == [True]


@pytest.mark.parametrize(
    ("dice", "words", "after"),
    [([42, (5, 4)], "They break.", (100, 94, 0)), ([43, (10, 7)], "They get aboard.", (93, 90, 2))],
)
def test_passing_and_failing_bring_their_own_and_an_officers_loss_is_the_testers(dice, words, after):
    run = in_the_stars(TRIAL, dice, tracks={"morale": 90})
    assert [test.target for test in run.of_kind("test")] == [42]
    assert trader.said(run, "line.words") == [words]
    assert (run.tracks["crew"], run.tracks["morale"], run.tracks["corruption@1"]) == after


def test_without_a_test_an_officers_loss_is_the_navigators_and_no_gain_passes_a_maximum():
    run = in_the_stars(
        {"text": "Hm.", "losses": {"wounds": 2}, "gains": {"hull": 9}}, [], tracks={"hull": 38}
    )
    assert (run.tracks["wounds@0"], run.tracks["hull"]) == (2, 40)


def test_an_event_can_lose_the_ship():
    assert in_the_stars({"text": "All die.", "losses": {"crew": 100}}, []).save.ending == "lost"


@pytest.mark.parametrize(("answer", "ending"), [("sail_on", None), ("end_here", "abandoned")])
def test_a_marked_event_holds_the_voyage(answer, ending):
    run = in_the_stars(GHOST | {"holds": True}, [], {"hold.event": answer})
    assert (len(trader.asked(run, "hold.event")), run.save.ending) == (1, ending)


@pytest.mark.parametrize(("roll", "played"), [(30, ["Ghost Ship"]), (31, [])])
def test_a_deck_has_its_chance_once_and_in_secret(roll, played):
    run = in_the_stars(GHOST, [(100, roll), 1, *trader.DAYS], chance=30)
    assert own_events(run.events) == played
    assert (run.of_kind("roll")[0].secret, run.state["checks"]) == (True, 1)


def test_a_vetoed_event_leaves_no_public_trace():
    run = in_the_stars(GHOST, [], {"approval.own_event": "?veto"})
    public = [
        [event for event in each.events if not event.secret]
        for each in (run, trader.play("steering_check", []))
    ]
    assert [event.text.key for event in public[0]] == [event.text.key for event in public[1]]


def test_a_rows_event_comes_on_top_of_the_rows_own_rules():
    rules = house(deck("row", "Breakers", GHOST, stock=False))
    run = trader.meet("breakers", [], house_rules=rules)
    assert run.of_kind("chapter")[-1].text.en == "Aetheric Breakers: Ghost Ship"
    assert (trader.levels(run), run.next_die) == ((40, 100, 97), 100)


def test_black_crusade_takes_the_test_as_its_own():
    rules = house(deck("place", "Q'Sal", TRIAL))
    run = raider.stage("leaving", [46, 7], house_rules=rules, route={"destination": "Q’Sal"})
    assert (raider.targets(run), raider.levels(run)) == ([45], (30, 93, 100))


@pytest.mark.parametrize(("difficulty", "target"), [({}, 13), ({"difficulty": 20}, 20)])
def test_star_wars_rolls_a_pool_and_damage_stops_at_its_last_state(difficulty, target):
    test = {"skill": "repair", "failed": {"losses": {"damage": 9}}} | difficulty
    rules = house(deck("lane", "Bespin to Hoth", {"name": "Minefield", "test": test}))
    voyage = freighter.voyage({"origin": "Hoth", "destination": "Bespin"})
    run = Scripted(voyage, freighter.MISS, beat="arrival", house_rules=rules)
    assert (freighter.targets(run), run.tracks["damage"], run.save.ending) == ([target], 4, "lost")


@pytest.mark.parametrize(("verdict", "lost"), [("passed", 0), ("failed", 1)])
def test_a_plug_in_plays_events_and_the_gm_says_how_a_test_went(verdict, lost):
    voyage = tomllib.loads(SkyBarge.starter_file)
    voyage["route"]["destination"] = "Cloudtop"
    event = {"name": "Rocs", "test": {"skill": "Knots", "failed": {"losses": {"sails": 1}}}}
    rules = Rules.of(SkyBarge(), house(deck("place", "Cloudtop", event)))
    game = Game.board(rules.ruleset, rules.plan(voyage), "1", Controls(), lambda *_: 6)
    game.proceed()
    assert "Knots" in go_to(game, "event_test").save.prompt.text.en
    game.answer(Answer(option=verdict), "GM")
    assert (game.save.ending, game.save.tracks["sails"]) == ("arrived", voyage["ship"]["sails"] - lost)

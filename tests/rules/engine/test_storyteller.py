"""Drawing tellings, the queue, and improvising."""

import pytest

from tests.rules.dealing import GHOST, TRIAL, deck, go_to, own_events, sail
from tests.rules.scripted import RULESETS
from voidhelm_rules.decks import Deck, DeckEvent
from voidhelm_rules.engine.audit import audit
from voidhelm_rules.engine.dealer import Dealer
from voidhelm_rules.engine.story import Story
from voidhelm_rules.prompts import Answer
from voidhelm_rules.table import REROLL, VETO

EXAMPLES = ("prepared", "black-crusade", "star-wars")
SAY = RULESETS["rogue-trader"].phrasebook


def at_an_approval(story=None, decks=()):
    return go_to(sail("reckless", decks, story, seed="5"), "approval")


def told(game):
    return [event.flavour.en for event in game.events if event.kind == "chapter" and event.encounter]


def test_no_line_comes_twice_until_its_deck_is_spent_nor_twice_running():
    dealer, size = Dealer(Story(), sail().save, SAY), len(SAY.tellings["breakers"])
    lines = [dealer.line("breakers").en for _ in range(size * 6)]
    assert all(len(set(lines[start : start + size])) == size for start in range(0, len(lines), size))
    assert all(len(set(lines[start : start + 2])) == 2 for start in range(len(lines) - 1))
    assert dealer.line("no such deck") is None


@pytest.mark.parametrize("name", EXAMPLES)
def test_what_a_world_has_heard_changes_the_words_and_never_the_dice(name):
    story = Story()
    first, second = (go_to(sail(name, story=story)).events[-1] for _ in range(2))
    assert (first.figures, first.draws) == (second.figures, second.draws)
    assert first.flavour != second.flavour


@pytest.mark.parametrize("verdict", [VETO, REROLL])
def test_a_telling_that_is_turned_down_is_not_spent(verdict):
    game = at_an_approval(story := Story())
    row = game.save.prompt.standing
    game.answer(Answer(option=verdict), "GM")
    assert row not in story.heard


@pytest.mark.parametrize("words", ["", "My <b>own</b> {words}."])
def test_only_the_telling_that_is_played_is_spent(words):
    game = at_an_approval(story := Story())
    prompt = game.save.prompt
    redrawn = prompt.tellings[2]
    game.answer(Answer(option=prompt.standing, telling=redrawn.key, text=words), "GM")
    assert (told(game)[0], story.heard[prompt.standing]) == (words or redrawn.text.en, [redrawn.key])
    last = at_an_approval(story).save.prompt.tellings[-1]
    assert (last.key, last.heard) == (redrawn.key, True)


def test_a_rows_deck_joins_the_stock_tellings_or_replaces_them():
    stock = at_an_approval().save.prompt
    for keeps, count in ((True, len(stock.tellings) + 1), (False, 1)):
        shown = at_an_approval(decks=[deck("row", stock.standing, GHOST, stock=keeps)]).save.prompt.tellings
        assert len(shown) == count
        assert [each.notes for each in shown if each.name] == ["Her captain lives."]


@pytest.mark.parametrize("name", EXAMPLES)
def test_queued_events_play_in_order_once_under_way_and_the_log_verifies(name):
    story = Story(queue=[DeckEvent(name="First", holds=True), DeckEvent(name="Second")])
    game = go_to(sail(name, story=story), "hold.event")
    assert (own_events(game.events), len(story.queue)) == (["First"], 1)
    assert [event for event in game.events if event.kind == "test"]
    assert (own_events(go_to(game).events), story.queue) == (["First", "Second"], [])
    assert audit(game.events, ruleset=game.ruleset).drawn == game.save.draws


def test_an_event_played_from_the_queue_is_spent_in_its_deck():
    both = Deck(**deck("region", "Anywhere", {"name": "A"}, {"name": "B"}))
    for queued, other in (both.events, both.events[::-1]):
        game = go_to(sail(story=Story([both], queue=[queued])))
        assert own_events(game.events) == [queued.name, other.name]


def test_a_deck_can_be_deleted_while_its_event_waits_for_a_roll():
    story = Story([Deck(**deck("region", "Anywhere", TRIAL))])
    game = go_to(sail(story=story, pace="rolls"), "test.event")
    story.decks = []
    assert own_events(go_to(game).events) == ["Boarders"]
    assert not [event for event in game.events if event.text.key.endswith("rules_changed")]


def test_a_deck_that_is_deleted_at_its_approval_plays_nothing():
    story = Story([Deck(**deck("region", "Anywhere", GHOST))])
    game = go_to(sail(story=story), "approval.own_event")
    story.decks = []
    assert (own_events(go_to(game).events), game.save.ending) == ([], "arrived")


@pytest.mark.parametrize("queued", [True, False])
def test_a_rewind_to_an_event_plays_it_again(queued):
    event = DeckEvent(**TRIAL)
    story = Story(queue=[event]) if queued else Story([Deck(**deck("region", "Anywhere", TRIAL))])
    game = go_to(sail(story=story))
    game.rewind(next(at for at, line in game.checkpoints if line.en == "Boarders"), "2")
    game.proceed()
    assert own_events(go_to(game).events) == ["Boarders", "Boarders"]


def test_a_rewind_to_an_encounter_keeps_the_words_that_the_gm_approved():
    game = at_an_approval()
    row = game.save.prompt.standing
    game.answer(Answer(option=row, text="Mine."), "GM")
    game.rewind(next(at for at, _ in game.checkpoints if at.beat == "encounter"), "2")
    game.proceed()
    assert told(game) == ["Mine.", "Mine."]


def test_an_approved_telling_that_a_release_has_dropped_gives_way_to_another():
    game = at_an_approval()
    game.answer(Answer(option=game.save.prompt.standing), "GM")
    step = next(at for at, _ in game.checkpoints if at.beat == "encounter")
    step.dealing.coming.key = "telling.breakers.gone"
    game.rewind(step, "2")
    game.proceed()
    assert len(set(told(game))) == 2


def test_an_improvised_event_plays_at_once_and_then_the_question_is_put_again():
    game = sail(pace="rolls")
    waiting = game.save.prompt.key
    game.improvise(DeckEvent(**TRIAL, holds=True))
    assert own_events(game.events) == ["Boarders"]
    go_to(game, "test.event").adjust("morale", -20, SAY("cause.attached"))
    go_to(game, "hold.event").answer(Answer(option="sail_on"), "GM")
    assert game.save.prompt.key == waiting
    game.improvise(DeckEvent(**GHOST))
    assert own_events(go_to(game).events) == ["Boarders", "Ghost Ship"]
    assert not [event for event in game.events if event.text.key.endswith("rules_changed")]
    assert audit(game.events, ruleset=game.ruleset).drawn == game.save.draws


def test_improvising_at_an_approval_waits_and_gives_no_held_roll_away():
    game = at_an_approval(story := Story())
    told_so_far = len(game.events)
    game.improvise(DeckEvent(**GHOST))
    assert (len(game.events), [event.name for event in story.queue]) == (told_so_far, ["Ghost Ship"])


def test_improvising_waits_for_a_thrown_test_to_be_settled():
    game = sail(story=(story := Story()), pace="rolls")
    game.adjust("fate@0", 1, SAY("cause.attached"))
    go_to(game, "fate_")
    game.improvise(DeckEvent(**TRIAL))
    assert (own_events(game.events), len(story.queue)) == ([], 1)

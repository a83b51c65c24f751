import pytest

from tests.rules.engine.at_table import answer, boarded, of_kind, waiting
from tests.rules.rogue_trader.ship import HEALER, NAVIGATOR, PILOT, skilled, voyage
from tests.rules.scripted import RULESETS, example
from voidhelm_rules.prompts import GmModifier
from voidhelm_rules.table import REROLL

ALONE = {"pace": "orders", "waved_through": list(RULESETS["rogue-trader"].tables["encounters"])}
GUNS = voyage(
    [NAVIGATOR, skilled(PILOT, ballistic_skill=200)],
    weapons=[{"name": "Popgun", "strength": 100, "damage": "100d2-999"}] * 10,
)
WARD = voyage(
    [NAVIGATOR, skilled(HEALER, medicae=20, intelligence=10)],
    rulings={"sickness_spreads_after_exit": False},
    crew=1000,
)


def slices(game):
    """How many events each call made."""
    sizes = []
    while game.paused:
        before = len(game.events)
        game.proceed()
        sizes.append(len(game.events) - before)
    return sizes


@pytest.mark.parametrize("name", ["reckless", "maw", "black-crusade", "star-wars", "rogue-trader-core"])
def test_a_voyage_in_slices_is_the_same_voyage(name):
    whole, sliced = waiting(example(name), **ALONE), boarded(example(name), most_events=1, **ALONE)
    assert len(slices(sliced)) > 1
    assert (sliced.events, sliced.save) == (whole.events, whole.save)


def test_a_long_convalescence_is_split_without_changing_its_dice(monkeypatch):
    start = (WARD, "convalescence", {"outbreaks": [{"malady": "illness", "afflicted": 300}]})
    sliced = boarded(*start, most_events=50, **ALONE)
    assert max(slices(sliced)) < 300
    monkeypatch.setattr("voidhelm_rules.engine.live_table.LONGEST_TAPE", 10**9)
    assert [event.text for event in sliced.events] == [
        event.text for event in waiting(*start, **ALONE).events
    ]


def test_a_broadside_of_many_dice_is_split_between_weapons():
    game = boarded(GUNS, "fight_round", {"fight": {"hull": 50, "surprise": 0}}, [100], 200, **ALONE)
    game.proceed()
    assert game.save.draws < 5000
    while game.save.at.beat == "broadside":
        game.proceed()
    assert sum(test.label.key.endswith("gunnery") for test in of_kind(game, "test")) >= 10


def test_endless_re_rolls_do_not_make_an_endless_tape(monkeypatch):
    monkeypatch.setattr("voidhelm_rules.engine.live_table.LONGEST_TAPE", 10)
    game = waiting(voyage(), "steering_check", {"needed": 9}, [99] * 30, pace="orders")
    answer(game, *[REROLL] * 20)
    assert len(game.save.tape) < 20


def test_the_gm_can_modify_rewind_and_abandon_between_slices():
    game = waiting(example("maw"), most_events=3, **ALONE)
    game.add_modifier(GmModifier(label="Luck", value=5))
    assert game.paused
    game.proceed()
    assert "Luck" in [term.label.en for test in of_kind(game, "test") for term in test.modifiers]
    game.rewind(game.checkpoints[0][0], "new")
    game.most_events = 0
    game.proceed(pause=True)
    slices(game)
    assert game.save.prompt.kind == "roll"
    game.set_pace("orders")
    game.act("abandon")
    assert game.save.ending == "abandoned"

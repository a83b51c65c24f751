import pytest

from tests.rules.engine.at_table import answer, boarded, of_kind, waiting
from tests.rules.scripted import example
from voidhelm_rules.engine.audit import audit


def holding(name, on=True):
    return example(name) | {"rulings": {"holds_for_scenes": on}}


SCENES = [
    ("prepared", "encounter", {"coming": "incursion"}, "incursion"),
    ("maw", "outcome", {"station": "The Temple"}, "station"),
    ("black-crusade", "encounter", {"coming": "calamity"}, "dire"),
    ("black-crusade", "encounter", {"coming": "disaster"}, "dire"),
    ("star-wars", "mishap", {"coming": "cut_out", "remaining": 14}, "hook"),
    ("star-wars", "mishap", {"coming": "off_course", "remaining": 14}, "hook"),
    ("star-wars", "mishap", {"coming": "cut_out_damaged", "remaining": 14}, "drive_down"),
]


@pytest.mark.parametrize(("name", "beat", "state", "scene"), SCENES)
def test_a_scene_holds_the_voyage_before_anything_that_follows_it(name, beat, state, scene):
    game = waiting(holding(name), beat, state, pace="orders", always_holds=True)
    prompt = game.save.prompt
    assert (prompt.key, prompt.gm, game.save.at.beat) == (f"hold.{scene}", True, beat)
    assert "{" not in prompt.detail.en
    assert len(of_kind(game, "chapter")) == 2
    told = len(game.events)
    answer(game, "sail_on")
    assert of_kind(game, "test")[-1] in game.events[told:]


@pytest.mark.parametrize(("name", "beat", "state", "scene"), SCENES)
def test_without_the_ruling_the_same_dice_run_on(name, beat, state, scene):
    game = waiting(holding(name, on=False), beat, state, pace="orders", always_holds=True)
    assert game.save.at.number > 1


def test_dropping_out_of_a_storm_holds_the_voyage():
    game = waiting(holding("prepared"), "encounter", {"coming": "storm"}, dice=[1], pace="decisions")
    answer(game, "leave")
    assert game.save.prompt.key == "hold.drop_out"


def test_a_hook_at_the_end_of_a_crawl_comes_before_the_ending():
    voyage = holding("star-wars")
    voyage["rulings"]["repair_attempts"], voyage["ship"]["backup_hyperdrive"] = 0, 12
    game = waiting(voyage, "repair", pace="orders", always_holds=True)
    assert game.save.prompt.key == "hold.hook"
    answer(game)
    assert game.save.ending == "diverted"


def test_the_gm_can_end_it_there():
    game = waiting(holding("prepared"), "encounter", {"coming": "incursion"})
    answer(game, "end_here")
    assert game.save.ending == "abandoned"
    assert of_kind(game, "override")[-1].text.en == "The GM ended the voyage here."
    assert audit(game.events).drawn == game.save.draws


def test_a_program_that_follows_standing_orders_is_never_held():
    game = boarded(holding("prepared"), "encounter", {"coming": "incursion"}, pace="orders")
    game.save.controls.waved_through = list(game.plan.tables.encounters)
    game.proceed()
    assert game.save.ending


def test_a_rewind_after_ending_it_there_holds_for_the_scene_again():
    game = waiting(holding("prepared"), "encounter", {"coming": "incursion"})
    (checkpoint, _), *_ = game.checkpoints
    answer(game, "end_here")
    game.rewind(checkpoint, "another seed")
    game.proceed(pause=True)
    assert (game.save.ending, game.save.prompt.key) == (None, "hold.incursion")

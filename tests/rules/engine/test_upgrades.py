"""Saved voyages outlive changes to their ruleset, and can always be abandoned."""

import json
from contextlib import suppress
from copy import deepcopy

import pytest

from tests.rules.engine.test_game import SEED, go_to, of_kind, refused, sail
from voidhelm_rules.engine import ABANDON, Game, Save, open_stored
from voidhelm_rules.engine.audit import audit
from voidhelm_rules.prompts import Answer
from voidhelm_rules.rogue_trader import RogueTrader
from voidhelm_rules.ruleset import Upgrade


def changed(**attributes):
    return type("Changed", (RogueTrader,), attributes)()


def stored(game):
    return game.plan.model_dump(mode="json"), json.loads(game.save.model_dump_json())


def reopened(ruleset, plan, save):
    save = Save.model_validate(save)
    return Game(ruleset, open_stored(ruleset, plan, save), save)


def broken(*_):
    raise ZeroDivisionError


def renamed(fields, old, new):
    return {new if key == old else key: value for key, value in fields.items()}


def third_version():
    """Version 1 had the beat `helm`, the ruling `maths` and the state `goal`. Version 2 called it `wheel`."""
    steps = {
        1: Upgrade(
            beats={"helm": "wheel"},
            plan=lambda plan: plan | {"rulings": renamed(plan["rulings"], "maths", "mathhammer")},
            state=lambda state: renamed(state, "goal", "needed") | {"wait_days": state["wait_days"] + 100},
        ),
        2: Upgrade(beats={"wheel": "steering_check"}),
    }
    return changed(version=3, upgrade=lambda self, version: steps[version])


def as_first_version(game):
    plan, save = stored(game)
    assert save["at"]["beat"] == "steering_check"
    plan["rulings"] = {"maths": True}
    save["at"] |= {"beat": "helm", "state": renamed(save["at"]["state"], "needed", "goal")}
    del save["ruleset_version"], save["at"]["ruleset_version"]
    return plan, save


def test_a_new_voyage_records_its_rulesets_version():
    game = sail(changed(version=4))
    assert (game.save.ruleset_version, game.save.at.ruleset_version) == (4, 4)
    assert {at.ruleset_version for at, _ in game.checkpoints} == {4}


def test_a_ruleset_that_already_used_version_for_its_release_still_plays():
    ruleset = changed(version="0.3")
    game = reopened(ruleset, *stored(sail(ruleset)))
    go_to(game, None)
    assert (game.save.ending, game.save.ruleset_version) == ("arrived", 1)


def test_an_old_save_goes_through_each_upgrade_once_however_often_it_is_opened():
    old = sail()
    plan, save = as_first_version(old)
    untouched = deepcopy(plan)
    first = reopened(third_version(), plan, save)
    game = reopened(third_version(), plan, stored(first)[1])

    assert (plan, game.plan.rulings.mathhammer) == (untouched, True)
    assert (game.save.at.beat, game.save.at.state["needed"]) == ("steering_check", old.save.status.needed)
    go_to(game, None)
    assert (game.save.ending, of_kind(game, "ending")[0].figures["wait_days"]) == ("arrived", 100)


def test_a_checkpoint_of_an_old_version_is_upgraded_for_a_rewind():
    plan, save = as_first_version(sail())
    game = reopened(third_version(), plan, save)
    go_to(game, None)
    game.rewind(Save.model_validate(save).at, "another seed")
    game.proceed(pause=True)
    assert (game.save.prompt.key, game.save.at.state["wait_days"]) == ("test.steering", 100)


def test_keys_that_the_ruleset_no_longer_has_are_dropped_and_new_tracks_begin():
    old = sail()
    plan, save = stored(old)
    plan["weather"] = {"fair": True}
    plan["rulings"] |= {"gone": True, "also_gone": 2}
    plan["officers"][0]["skills"]["juggling"] = 40
    plan["tables"]["encounters"]["storm"]["colour"] = "red"
    del save["tracks"]["morale"]
    game = reopened(RogueTrader(), plan, save)
    assert (stored(game)[0], game.save.tracks) == (stored(old)[0], old.save.tracks)


def test_a_plan_that_is_wrong_in_another_way_or_cannot_be_upgraded_is_a_value_error():
    plan, save = stored(sail())
    with pytest.raises(ValueError, match="could not upgrade"):
        reopened(changed(version=2, upgrade=broken), plan, save)
    plan["ship"] |= {"hull": "lots", "gone": 1}
    with pytest.raises(ValueError, match=r"ship\.hull"):
        reopened(RogueTrader(), plan, save)


def test_a_save_from_a_newer_version_is_refused():
    assert refused(lambda: reopened(RogueTrader(), *stored(sail(changed(version=2))))) == "newer_ruleset"
    plan, save = as_first_version(sail())
    played_on = stored(reopened(third_version(), plan, save))[1]
    assert refused(lambda: reopened(RogueTrader(), plan, played_on)) == "newer_ruleset"


def with_steering(beat):
    return changed(beats=RogueTrader.beats | {"steering_check": beat})


def catches_everything(voyage, table):
    with suppress(Exception):
        RogueTrader.beats["steering_check"](voyage, table)
    return "charting"


UNPLAYABLE = {
    "unknown beat": (RogueTrader(), {"beat": "gone"}),
    "invalid state": (RogueTrader(), {"state": {"needed": "many"}}),
    "failing upgrade": (changed(version=2, upgrade=lambda self, version: Upgrade(state=broken)), {}),
}
FAULTY = {
    "beat": (with_steering(broken), {}),
    "beat that catches": (with_steering(catches_everything), {}),
    "figures of the wrong type": (changed(figures=lambda *_: {"days": "many"}), {}),
    **{name: (changed(**{name: broken}), {}) for name in ("take_stock", "status", "figures", "seconds")},
}


def spoilt(ruleset, checkpoint):
    old = sail()
    plan, save = stored(old)
    save["at"] |= checkpoint
    return old, reopened(ruleset, plan, save)


@pytest.mark.parametrize("case", UNPLAYABLE)
def test_a_step_that_cannot_be_played_is_refused_as_an_answer_and_as_a_rewind(case):
    _, game = spoilt(*UNPLAYABLE[case])
    before = game.save.model_copy(deep=True)
    assert refused(lambda: game.answer(Answer(option="breakers"), "GM")) == "step_gone"
    assert refused(lambda: game.rewind(game.save.at, "another seed")) == "step_gone"
    assert (game.save, game.events) == (before, [])


def test_the_gm_can_rewind_out_of_a_step_that_is_gone():
    old, game = spoilt(*UNPLAYABLE["unknown beat"])
    game.rewind(old.checkpoints[0][0], "another seed")
    game.proceed()
    go_to(game, None)
    assert game.save.ending == "arrived"


@pytest.mark.parametrize("case", UNPLAYABLE | FAULTY)
def test_the_gm_can_always_abandon_and_the_dice_still_check_out(case):
    old, game = spoilt(*(UNPLAYABLE | FAULTY)[case])
    save = game.save
    game.act(ABANDON)

    (ending,) = of_kind(game, "ending")
    assert (save.ending, save.prompt, ending.seed) == ("abandoned", None, SEED)
    assert (len(of_kind(game, "override")), save.tracks) == (1, old.save.tracks)
    assert [test.secret for test in of_kind(game, "test")] == [True]
    assert audit(old.events + game.events).drawn == save.draws
    assert Save.model_validate_json(save.model_dump_json()) == save


def test_abandoning_keeps_the_figures_that_the_ruleset_can_still_give():
    _, game = spoilt(*FAULTY["status"])
    game.act(ABANDON)
    assert of_kind(game, "ending")[0].figures["hull_lost"] == 0
    assert "figures may be missing" in of_kind(game, "note")[-1].text.en

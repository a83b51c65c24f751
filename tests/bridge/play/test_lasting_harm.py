"""Damaged parts, Insanity and Infamy, from the table to the sheets and on to the next voyage."""

from itertools import count

import pytest

from tests.bridge.play.test_reversal import rewind_to
from tests.bridge.tabs import GM, NAVIGATOR, ROUTE, Foundry, Server, lr_actors
from voidhelm_rules.dice import seeded_die

BY_HAND = ROUTE | {"pace": "rolls"}


def seed_with(dice):
    """The first seed whose dice, by their place, are each `(faces, value)`."""
    seeds = (f"seed-{n}" for n in count())
    return next(s for s in seeds if all(seeded_die(s, at, faces) == n for at, (faces, n) in dice.items()))


def until(gm, key, **typed):
    """Play up to a prompt. The GM types each test's die, so only the plain rolls use the seed."""
    while gm.prompt["key"] != key:
        die = typed.get(gm.prompt["key"].removeprefix("test."), 50)
        assert not gm.answer(**{"dice": [die]} if gm.prompt["kind"] == "roll" else {})["refusal"]


def meet(gm, encounter):
    until(gm, "test.steering")
    gm.answer(dice=[100])
    gm.answer(encounter)


@pytest.fixture
def struck(tmp_path):
    """Breakers have damaged the thrusters, and the rig has failed."""
    server = Server(tmp_path / "data", seed_with({3: (10, 10), 4: (5, 4), 5: (10, 1)}))
    with server.store:
        gm = server.paired_tab()
        gm.form("settings", {"rulings.critical_effects": True})
        gm.depart(BY_HAND, GM)
        meet(gm, "breakers")
        until(gm, "test.steering", evading=100, jury_rig=100)
        yield gm


def helm_target(gm):
    meet(gm, "breakers")
    until(gm, "test.evading")
    gm.answer(dice=[1])
    return gm.foundry.lines("test")[-1]["event"]["target"]


def test_a_damaged_part_is_missed_on_the_next_voyage_until_it_is_repaired(struck):
    assert helm_target(struck) == 50
    for edits, target in (({}, 50), ({"ship.damaged.0": ""}, 70)):
        struck.order("act", action="abandon")
        struck.depart(BY_HAND | edits, GM)
        assert helm_target(struck) == target


def test_undoing_its_mark_puts_it_back_to_work(struck, checked):
    struck.order("undo", line=struck.foundry.lines("kept")[0]["number"])
    assert helm_target(struck) == 70
    struck.finish()
    checked(struck)


def test_a_rewind_takes_the_damage_back(struck, checked):
    assert not rewind_to(struck, "Aetheric Breakers")["refusal"]
    until(struck, "test.steering", evading=1)
    assert (struck.foundry.tracks(), helm_target(struck)) == ((35, 100, 100), 70)
    struck.finish()
    checked(struck)


def test_a_failed_trial_writes_insanity_to_the_sheet(tmp_path):
    actors = lr_actors()
    actors[NAVIGATOR]["source"]["insanity"] = {"value": 7}
    server = Server(tmp_path / "data", seed_with({3: (100, 60), 4: (5, 4)}))
    with server.store:
        gm = server.paired_tab(Foundry(actors=actors))
        gm.form("settings", {"rulings.soul_trials": True})
        gm.depart(BY_HAND, GM)
        meet(gm, "incursion")
        until(gm, "test.trial.endurance")
        gm.answer(dice=[100])
        assert gm.foundry.value("insanity.value", NAVIGATOR) == 11


def test_infamy_points_and_a_patron_are_kept_from_one_voyage_to_the_next(server):
    gm = server.paired_tab()
    gm.form("settings", {"ruleset": "black-crusade"})
    gm.form("settings", {"rulings.infamy": True})
    route = {"route.base_days": "5", "pace": "rolls"}
    gm.depart(route | {"officers.0.infamy_points": "3", "officers.0.patron": "nurgle"}, GM)
    until(gm, "test.estimate")
    gm.answer("infamy_bonus")
    gm.order("act", action="abandon")
    gm.depart(route, GM)
    navigator = server.stored(gm.voyage).plan.officers[0]
    assert (navigator.infamy_points, navigator.patron) == (2, "nurgle")


def test_a_daemonship_that_the_gm_picks_from_the_deck_follows_the_ship_out(tmp_path, checked):
    server = Server(tmp_path / "data", seed_with({1: (100, 1)}))
    with server.store:
        gm = server.paired_tab()
        gm.form("settings", {"ruleset": "black-crusade"})
        gm.form("settings", {"rulings.consequences": True})
        gm.depart({"route.base_days": "1", "pace": "rolls"}, GM)
        until(gm, "approval.calamity", estimate=1, steering=1)
        gm.answer(telling="event.calamity.daemonship")
        until(gm, "pursuit", leaving=1)
        gm.answer("raked", number=6)
        assert gm.foundry.tracks()[0] == 29
        checked(gm)

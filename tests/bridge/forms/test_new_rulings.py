import json

import pytest

from tests.bridge.tabs import PLAYER, ROUTE, Foundry, Server, refusal
from voidhelm_bridge.state.world import Settings
from voidhelm_bridge.store.world_migration import mark_the_older_worlds


def sails_with(server, gm):
    """The pace of a voyage that starts now, and whether each new ruling is on."""
    gm.depart(ROUTE)
    voyage = server.stored(gm.voyage)
    on = {getattr(voyage.plan.rulings, key) == new for key, new in voyage.ruleset.new_rulings.items()}
    return voyage.save.controls.pace, on


def is_offered(gm):
    return next(frame for frame in gm.frames if frame["type"] == "standing")["offers_rulings"]


@pytest.fixture
def upgraded(server):
    """The GM of a world that was paired, and never had its rules saved, before the migration."""
    server.paired_tab(Foundry(new=True)).leave()
    with server.store.transaction():
        mark_the_older_worlds(server.store.connection)
    return server.paired_tab(Foundry(new=True))


def test_a_new_world_has_key_rolls_and_the_new_rulings_even_once_its_rules_are_saved(server):
    gm = server.paired_tab(Foundry(new=True))
    gm.form("settings", {"show_odds": False})
    assert not is_offered(gm)
    assert sails_with(server, gm) == ("key_rolls", {True})


def test_a_new_world_can_switch_one_off(server):
    gm = server.paired_tab(Foundry(new=True))
    gm.form("settings", {"rulings.holds_for_scenes": False})
    gm.depart()
    assert not server.stored(gm.voyage).plan.rulings.holds_for_scenes


def test_house_rules_that_switch_one_off_hold_in_a_new_world(tmp_path):
    (file := tmp_path / "house.toml").write_text('ruleset = "rogue-trader"\nrulings.holds_for_scenes = false')
    server = Server(tmp_path / "data", house_rules=[file])
    with server.store:
        gm = server.paired_tab(Foundry(new=True))
        gm.depart()
        assert not server.stored(gm.voyage).plan.rulings.holds_for_scenes


def test_an_older_world_is_offered_them_once_and_plays_as_before_if_the_window_is_closed(server, upgraded):
    assert is_offered(upgraded)
    upgraded.form("new_rulings", submit=False)
    upgraded.leave()
    gm = server.paired_tab(upgraded.foundry)
    assert not is_offered(gm)
    assert sails_with(server, gm) == ("decisions", {False})


def test_its_gm_can_take_them_all(server, upgraded):
    assert refusal(upgraded.form("new_rulings", sender=PLAYER)) == "gm_only"
    upgraded.form("new_rulings")
    assert sails_with(server, upgraded) == ("key_rolls", {True})


def test_or_only_some(server, upgraded):
    upgraded.form("new_rulings", {"key_rolls": False, "take.holds_for_scenes": False})
    assert sails_with(server, upgraded)[0] == "decisions"
    assert not server.stored(upgraded.voyage).plan.rulings.holds_for_scenes


def test_the_migration_keeps_what_an_older_world_had_chosen(server):
    stored = {"pace": "rolls", "rulings": {"rogue-trader": {"mathhammer": True}}}
    with server.store.transaction():
        sql = server.store.connection
        sql.execute("INSERT INTO documents VALUES ('old', 'settings', '', ?)", [json.dumps(stored)])
        mark_the_older_worlds(sql)
    assert Settings.of(server.store.documents("old")) == Settings(**stored, to_be_offered=True)

"""Track keys, whose spelling is stored and published."""

import pytest

from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.save import Save
from voidhelm_rules.prompts import Controls
from voidhelm_rules.table import is_ship_track, officer_track
from voidhelm_rules.text import Text
from voidhelm_rules.tracks import TrackKey


@pytest.mark.parametrize(
    ("key", "spelt", "seat", "ships_own"),
    [
        (TrackKey.of("hull"), "hull", None, True),
        (TrackKey.of("hull").maximum, "hull_max", None, False),
        (officer_track("wounds", 0), "wounds@0", 0, False),
        (officer_track("wounds", 12).maximum, "wounds@12_max", 12, False),
    ],
)
def test_a_key_says_whose_track_it_is(key, spelt, seat, ships_own):
    assert (key, key.seat, is_ship_track(spelt)) == (spelt, seat, ships_own)


def test_saves_and_events_hold_typed_keys_that_are_stored_as_plain_strings():
    game = Game.board(RULESETS["rogue-trader"], plan_of(example("prepared")), "seed", Controls())
    change = game.adjust("wounds@0", 2, Text(en="A fall"))
    assert (change.track.name, change.track.seat) == ("wounds", 0)

    stored = game.save.model_dump_json()
    assert '"wounds@0":2' in stored
    assert {type(key) for key in Save.model_validate_json(stored).tracks} == {TrackKey}

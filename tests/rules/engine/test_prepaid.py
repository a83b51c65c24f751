"""After a restored backup, the sheets hold losses that the voyage has yet to play."""

import pytest

from tests.rules.engine.at_table import answer, of_kind, waiting
from tests.rules.rogue_trader.ship import voyage

AFTER_THE_HIT = {"hull": 27, "crew": 92, "morale": 92}
HIT = [99, 99, 6]


def restored(levels):
    ship = voyage(hull=35, armour=12, rulings={"mathhammer": False})
    game = waiting(ship, "encounter", {"coming": "breakers", "needed": 9}, HIT * 2)
    game.follow_sheet(levels, prepaid=True)
    return game


def hit(game):
    answer(game, "roll", "roll")
    return {track: game.save.tracks[track] for track in AFTER_THE_HIT}


def let_off(game):
    return [note for note in of_kind(game, "note") if note.text.key == "common.line.prepaid"]


def test_a_hit_that_is_on_the_sheet_already_is_not_taken_again():
    game = restored(AFTER_THE_HIT)
    assert hit(game) == AFTER_THE_HIT
    assert len(let_off(game)) == 3
    assert "8 of this was already on the sheet" in let_off(game)[0].text.en


def test_the_rules_see_the_whole_loss():
    assert hit(restored({"hull": 30})) == AFTER_THE_HIT


def test_putting_the_sheet_back_uses_the_credit_up():
    game = restored(AFTER_THE_HIT)
    game.follow_sheet({"hull": 35, "crew": 100, "morale": 100})
    assert (hit(game), let_off(game)) == (AFTER_THE_HIT, [])


@pytest.mark.parametrize("slip", [2, 35])
def test_a_slip_that_is_corrected_leaves_the_credit_alone(slip):
    game = restored(AFTER_THE_HIT)
    game.follow_sheet({"hull": slip})
    game.follow_sheet({"hull": 27})
    assert hit(game) == AFTER_THE_HIT


def test_a_rewind_gives_the_credit_back():
    game = restored(AFTER_THE_HIT)
    hit(game)
    game.rewind(game.checkpoints[0][0], "new")
    game.proceed()
    assert hit(game) == AFTER_THE_HIT

import pytest

from tests.rules.star_wars.ship import fly, meet


@pytest.mark.parametrize(
    ("before", "after_light", "after_heavy"),
    [("none", 1, 2), ("light", 1, 2), ("heavy", 3, 3), ("severe", 3, 3)],
)
def test_damage_stacks_and_never_improves(before, after_light, after_heavy):
    runs = (meet(mishap, [1], ship={"damage": before}) for mishap in ("close_call", "collision"))
    assert [run.tracks["damage"] for run in runs] == [after_light, after_heavy]


def test_the_card_names_the_levels():
    (change,) = meet("close_call", [1]).of_kind("change")
    assert (change.text.en, change.harm) == ("Damage Undamaged → Lightly damaged: a close call", True)


def test_a_ship_destroyed_on_its_sheet_is_lost():
    assert fly([], tracks={"damage": 4}).save.ending == "lost"

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voidhelm_rules.dice import MOST_DICE, MOST_FACES, Dice, seal, seeded_die

quick = settings(max_examples=300, derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("1d10+2", Dice(1, 10, 2)),
        (" 1D10 + 2 ", Dice(1, 10, 2)),
        ("1d10" + " " * 80 + "+2", Dice(1, 10, 2)),
        ("2\u00a0d\u00a06 − 1", Dice(2, 6, -1)),
        ("2d6–1", Dice(2, 6, -1)),
        ("D5", Dice(1, 5)),
        ("100d1000", Dice(100, 1000)),
        (7, Dice(0, 1, 7)),
    ],
)
def test_dice_are_read_as_people_write_them(typed, dice):
    assert Dice.parse(typed) == dice


@pytest.mark.parametrize(
    "typed",
    [
        *("", "d", "1d", "+", "1d10+", "1d10 2", "1 0d10", "1d10+2+3", "1d10+1d5", "1d10*2", "1.5d6", "-1d6"),
        *("0d6", "1d0", "101d6", "1d1001", "999999999d999999999", "٣d٦", True, None, 2.5, [1]),
        pytest.param("1d10" + " " * 80 + "and more", id="a long tail"),
        pytest.param("9" * 200_000 + "d6", id="a long number"),
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError, match=r"is not dice|should have 1 to 100 dice"):
        Dice.parse(typed)


@quick
@given(st.text("0123456789dD+-− .\n", max_size=10) | st.text(max_size=10))
def test_whatever_is_accepted_is_within_the_limits_and_has_lost_no_number(typed):
    try:
        dice = Dice.parse(typed)
    except ValueError:
        return
    assert dice.count <= MOST_DICE and 1 <= dice.faces <= MOST_FACES
    assert set(map(int, re.findall(r"\d+", typed))) <= {dice.count, dice.faces, abs(dice.bonus)}


@quick
@given(st.builds(Dice, st.integers(1, MOST_DICE), st.integers(1, MOST_FACES), st.integers(-9999, 9999)))
def test_dice_are_read_back_as_they_are_written(dice):
    assert Dice.parse(str(dice)) == dice


def test_a_seed_gives_the_same_seal_and_dice_in_every_release():
    assert seal("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert [seeded_die("abc", draw, 100) for draw in range(4)] == [93, 57, 2, 52]

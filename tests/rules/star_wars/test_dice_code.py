import pytest

from voidhelm_rules.star_wars.dice_code import DiceCode


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("4D+2", "4D+2"),
        (" 4d + 2 ", "4D+2"),
        ("4d6+1", "4D+1"),
        ("1 D", "1D"),
        ("3D+4", "4D+1"),
        ("30D", "30D"),
    ],
)
def test_codes_are_read_loosely_and_three_pips_make_a_die(typed, code):
    assert str(DiceCode.parse(typed)) == code


@pytest.mark.parametrize(
    "typed", ["", "D", 4, "4D+", "4D-1", "4d10", "0D+2", "31D", "30D+3", "9" * 99 + "D", True]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError, match=r"not a die code|1 to 30 dice"):
        DiceCode.parse(typed)

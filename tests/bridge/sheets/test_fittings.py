import pytest

from voidhelm_bridge.sheets import fittings


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("1D10 + 2", "1d10+2"),
        ("d10+4 (Lance)", "1d10+4"),
        ("[[1d10+2+1]]", "1d10+3"),
        ("Dmg 2d10−1*", "2d10-1"),
        (4, "4"),
        *((nothing, None) for nothing in ("", "—", "Special", "by warhead", None, 0, "0d10")),
    ],
)
def test_damage_is_found_in_what_people_type(typed, dice):
    assert fittings.damage(typed) == dice


def test_a_weapon_with_no_strength_hits_once_and_one_with_no_damage_is_named():
    rows = [
        fittings.ListedWeapon(" Dorsal  Gunz ", "1d5", "1d10+4"),
        fittings.ListedWeapon("Torpedo Tubes", 6, ""),
    ]
    assert fittings.weapons(rows, []) == (
        [{"name": "Dorsal Gunz", "strength": 1, "damage": "1d10+4"}],
        ["Torpedo Tubes"],
    )

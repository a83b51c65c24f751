import pytest

from voidhelm_rules.voidship.dates import ImperialDate


@pytest.mark.parametrize(
    ("start", "days", "date"),
    [
        ("000.816.M41", 100, "273.816.M41"),
        ("000.816.M41", 400, "095.817.M41"),
        ("000.816.M41", 365, "999.816.M41"),
        ("000.816.M41", 1461, "000.820.M41"),
        ("000.816.M41", -1, "997.815.M41"),
        ("3.999.999.M41", 1, "3.001.000.M41"),
        ("999.000.M41", 1, "001.001.M42"),
    ],
)
def test_days_pass(start, days, date):
    assert str(ImperialDate.read(start).after(days)) == date


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("816.M41", "000.816.M41"),
        (" 816 m41 ", "000.816.M41"),
        ("273816.M41", "273.816.M41"),
        ("3273816.M41", "3.273.816.M41"),
        ("0 273 816.M41.", "0.273.816.M41"),
        ("014.M3", "000.014.M3"),
    ],
)
def test_a_date_is_read_as_people_type_it(typed, date):
    assert str(ImperialDate.read(typed)) == date


@pytest.mark.parametrize("typed", ["", "816", "40816", "3.816.M41", "816.M0", "33.273.816.M41", "soon"])
def test_anything_else_is_no_date(typed):
    assert ImperialDate.read(typed) is None


def test_only_a_date_with_a_check_digit_takes_another():
    assert str(ImperialDate.read("0.000.816.M41").after(0, check=9)) == "9.000.816.M41"
    assert str(ImperialDate.read("000.816.M41").after(0, check=9)) == "000.816.M41"

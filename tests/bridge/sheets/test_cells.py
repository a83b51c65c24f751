import pytest
from hypothesis import given
from hypothesis import strategies as st

from voidhelm_bridge.sheets.cells import Count, Ladder, Wounds, whole


def wounds(counts_up, **more):
    return Wounds(**{"path": "now", "most": "max", "critical": "critical", "counts_up": counts_up} | more)


@pytest.mark.parametrize(
    ("stored", "number"),
    [(" 35 ", 35), ("+5", 5), ("−3", -3), ("90%", 90), (7.9, 7), ("", None), ("nan", None), (True, None)],
)
def test_numbers_are_read_as_people_type_them(stored, number):
    assert whole(stored) == number


@pytest.mark.parametrize(
    ("stored", "amount", "written"), [(35, -8, 27), ("35", -8, "27"), (-4, 5, 5), (38, 9, 40)]
)
def test_a_count_stays_between_0_and_its_maximum_and_keeps_its_type(stored, amount, written):
    hull = Count(path="now", most=Count(path="max"))
    assert hull.move({"now": stored, "max": 40}, amount) == {"now": written}


def test_a_loss_leaves_a_negative_track_alone():
    assert Count(path="now").move({"now": -4}, -8) == {}


@given(st.booleans(), st.integers(1, 30), st.integers(0, 30), st.integers(1, 60))
def test_damage_and_its_undoing_leave_the_sheet_as_it_was(counts_up, most, taken, amount):
    taken, cell = min(taken, most), wounds(counts_up)
    sheet = {"now": taken if counts_up else most - taken, "max": most, "critical": 0}
    hurt = sheet | cell.move(sheet, amount)
    assert cell.level(hurt) == taken + amount
    assert hurt["critical"] == max(0, taken + amount - most)
    assert hurt | cell.move(hurt, -amount) == sheet


@pytest.mark.parametrize(
    ("cell", "sheet", "written"),
    [
        (wounds(False), {"now": None, "max": 12}, {"now": 9}),
        (wounds(False, bonus=12), {"now": 12, "max": 0}, {"now": 9}),
        (wounds(False, critical=None), {"now": 1, "max": 12}, {"now": 0}),
        (wounds(True), {"now": 0, "max": 0}, {"now": 3}),
        (wounds(True), {"now": -2, "max": 12}, {"now": 3}),
    ],
)
def test_wounds_on_a_sheet_that_is_half_filled_in(cell, sheet, written):
    assert cell.move(sheet, 3) == written


def test_a_ladder_reads_synonyms_and_writes_its_own_words():
    ladder = Ladder(path="state", words=["FINE", "BENT", "BROKEN"], synonyms={"": 0, "OLD.BENT": 1})
    assert [ladder.level({"state": word}) for word in (None, "old.bent ", "melted")] == [0, 1, None]
    assert ladder.move({"state": "OLD.BENT"}, 5) == {"state": "BROKEN"}


@pytest.mark.parametrize(
    ("stored", "most", "amount", "written"),
    [(None, 35, -4, {"now": 4}), (33, 35, -4, {"now": 35}), (2, 35, 9, {"now": 0}), (0, 0, 1, {})],
)
def test_a_counter_of_losses_stays_between_0_and_its_maximum(stored, most, amount, written):
    hull = Count(path="now", most=Count(path="max"), inverted=True)
    assert hull.move({"now": stored, "max": most}, amount) == written

"""The Astropath fixes the date."""

import pytest

from tests.rules.rogue_trader.ship import MAW, NAVIGATOR, play, rolled, said, targets

ASTROPATH = {"name": "Blind Iri", "role": "astropath", "skills": {"willpower": 50, "trade_astrographer": 60}}
ABOARD = {"officers": [NAVIGATOR, ASTROPATH], "rulings": {"astropath": True}}
ADRIFT = {"adrift_in_time": True, "checks": 1, "real_days": 70}


@pytest.mark.parametrize(
    ("roll", "date_class", "charting"), [(50, 2, 70), (51, 5, 50), (79, 5, 50), (80, 7, 30)]
)
def test_the_date_that_is_fixed_on_arrival_sets_the_charting_test(roll, date_class, charting):
    orders = {"chart_route": True, "date_class": 9}
    run = play("leaving", [roll, 100], state=ADRIFT, route={"run_in": False}, orders=orders, **ABOARD)
    assert f"class {date_class}" in said(run, f"astropath.class_{date_class}")[0]
    assert said(run, "astropath.elapsed") == ["The time passed outside comes to 70 days."]
    assert targets(run, "charting") == [charting]


def test_a_dim_astronomican_makes_it_harder():
    assert targets(play("leaving", [1], route={"destination": "Cauldron"}, **ABOARD), "date") == [30]


@pytest.mark.parametrize(("roll", "is_lost"), [(79, False), (80, True)])
def test_short_of_the_destination_silence_leaves_the_date_lost(roll, is_lost):
    run = play("outcome", [roll], state=ADRIFT | {"station": "The Temple"}, route=MAW, **ABOARD)
    assert (run.state["adrift_in_time"], bool(said(run, "astropath.elapsed"))) == (is_lost, not is_lost)


def test_nobody_tests_at_a_station_while_the_date_is_known():
    assert play("outcome", [], state={"station": "The Temple"}, route=MAW, **ABOARD).beat == "astronomican"


@pytest.mark.parametrize("lacking", [{"officers": [NAVIGATOR]}, {"rulings": {}}])
def test_without_the_officer_or_the_ruling_the_date_comes_with_no_test(lacking):
    run = play("leaving", [], state=ADRIFT, route={"run_in": False}, **ABOARD | lacking)
    assert (rolled(run, "date"), len(run.told("current.contact"))) == ([], 1)

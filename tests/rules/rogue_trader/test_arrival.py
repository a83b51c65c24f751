import pytest

from tests.rules.rogue_trader.ship import DAYS, NAVIGATOR, asked, offered, play, targets, voyage
from tests.rules.scripted import Scripted, plan_of

SAILED = {"checks": 2, "ship_days": 8, "real_days": 100}
EXIT = [45, (100, 10)]
ASTROGRAPHER = {"name": "Astrographer", "role": "astrographer", "skills": {"trade_astrographer": 70}}


@pytest.mark.parametrize(
    ("dice", "days"),
    [
        ([45, (100, 40)], 60),
        ([54, (100, 40)], 60),
        ([25, (100, 40), (10, 3), (10, 9)], 48),
        ([75, (100, 40), (10, 3), (10, 9), (10, 1)], 73),
        ([5, (100, 1), *[(10, 10)] * 4], 1),
    ],
)
def test_the_trip_in_system_with_the_omens_over(dice, days):
    run = play("leaving", dice, state=SAILED | {"omens": 30})
    assert targets(run, "leaving") == [45]
    assert (run.save.ending, run.figures["system_days"], run.figures["real_days"]) == ("arrived", days, 100)


@pytest.mark.parametrize(
    ("components", "charts", "dice", "saved"),
    [
        (["Markov 1"], "common", [(5, 3)], 21),
        (["Markov 2"], "best", [(10, 8)], 8),
        (["Markov 2"], "none", [(10, 8)], 8),
        (["Starchart Collection"], "none", [], 0),
        (["Starchart Collection"], "poor", [(5, 3)], 3),
        (["Starchart Collection"], "common", [(5, 3)], 3),
        (["Starchart Collection"], "good", [(5, 3)], 8),
        (["Starchart Collection"], "Best", [(5, 3)], 8),
        (["Markov 1", "Starchart Collection"], "good", [(5, 2), (5, 1)], 20),
    ],
)
def test_components_save_real_days(components, charts, dice, saved):
    run = play("leaving", [*dice, *EXIT], state=SAILED, components=components, route={"charts": charts})
    assert (run.figures["real_days"], run.figures["ship_days"]) == (100 - saved, 8)


def test_real_days_total_at_least_1():
    run = play("leaving", [5, *EXIT], state=SAILED | {"real_days": 21}, components=["Markov 1"])
    assert run.figures["real_days"] == 1


def test_real_days_are_floored_only_at_the_end():
    dice = [61, *DAYS, (2, 1), 90, 60, *DAYS, *EXIT]
    assert play("steering_check", dice, state={"needed": 1}).figures["real_days"] == 50 - 90 + 50


def test_the_floor_holds_whatever_the_ending():
    run = play("storm_round", [100, 10], state=SAILED | {"real_days": -40}, hull=1)
    assert (run.save.ending, run.figures["real_days"]) == ("crippled", 1)


def test_this_step_stands_when_sickness_then_loses_the_ship():
    state = SAILED | {"outbreaks": [{"malady": "illness", "afflicted": 5}]}
    run = play("leaving", [(10, 8), *EXIT, 31, 5], state=state, tracks={"crew": 3}, components=["Markov 2"])
    assert (run.save.ending, run.figures["real_days"], run.figures["system_days"]) == ("lost", 92, 30)


def test_a_whole_voyage_and_its_figures():
    departure = [(5, 2), 60, 70, (10, 6), 55]
    passage = [70, *DAYS, 40, 51, (10, 4), 50, *DAYS]
    run = Scripted(voyage(), [*departure, *passage, *EXIT])
    assert {name: figure for name, figure in run.figures.items() if figure} == {
        "checks": 2,
        "ship_days": 8,
        "real_days": 100,
        "wait_days": 6,
        "system_days": 30,
        "hull_lost": 3,
        "crew_lost": 3,
        "morale_lost": 3,
        "breakers": 1,
    }
    assert run.of_kind("ending")[0].seconds == (6 + 100 + 30) * 24 * 60 * 60


def chart(dice, region="Heathen Stars", date_class=0, **route):
    orders = {"chart_route": True, "date_class": date_class}
    route |= {"destination": region}
    return play("charting", dice, officers=[NAVIGATOR, ASTROGRAPHER], orders=orders, route=route)


def test_standing_orders_do_not_chart():
    run = play("charting", [])
    assert (offered(asked(run, "charting")[0]), run.save.ending) == ((["skip", "chart"], "skip"), "arrived")


def test_the_table_may_chart_with_no_astrographer():
    assert targets(play("charting", [1], {"charting": "chart"}), "charting") == [40]


@pytest.mark.parametrize(
    ("region", "modifier"),
    [
        ("The Maw", 10),
        ("Heathen Stars", 10),
        ("Ragged Worlds", -20),
        ("Foundling Worlds", -20),
        ("Cauldron", -50),
        ("Unbeholden Reaches", -50),
    ],
)
def test_charting_each_kind_of_region(region, modifier):
    assert targets(chart([1], region), "charting") == [70 + modifier]


def test_a_lightless_route_cannot_be_charted():
    run = chart([], "Rifts of Hecaton")
    assert (run.save.ending, run.prompts, len(run.told("charting.impossible"))) == ("arrived", [], 1)


@pytest.mark.parametrize(("date_class", "modifier"), list(enumerate([0] * 3 + [-20] * 3 + [-40] * 4)))
def test_charting_by_date_class(date_class, modifier):
    assert targets(chart([1], date_class=date_class), "charting") == [80 + modifier]


def test_charting_modifiers_are_capped():
    assert targets(chart([1], "Cauldron", 6), "charting") == [10]


@pytest.mark.parametrize(
    ("roll", "charts"),
    [(81, []), (80, ["common"]), (61, ["common"]), (60, ["good"]), (41, ["good"]), (40, ["best"])],
)
def test_degrees_set_the_quality_of_the_charts(roll, charts):
    run = chart([roll], charts="none")
    assert [kept.values["charts"] for kept in run.of_kind("kept")] == charts
    assert run.save.ending == "arrived"


def test_a_charted_route_can_be_sailed_again():
    [kept] = chart([60], origin="Footfall", system="Vaporius", distance="across", crossed=2).of_kind("kept")
    again = plan_of(voyage() | {"route": kept.values})
    assert (kept.book, kept.name) == ("routes", "Footfall → Vaporius")
    assert (again.region, again.charts, again.route.crossed) == ("heathen_stars", "good", 2)


def test_charting_is_not_offered_when_no_roll_could_pass():
    run = play(
        "charting", [], route={"destination": "accursed_demesne"}, orders={"date_class": 9}, crew_rating=20
    )
    assert (run.save.ending, run.prompts) == ("arrived", [])

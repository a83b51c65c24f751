"""Outbreaks, taints and supplies, from one voyage or leg to the next."""

from random import Random

import pytest

from tests.rules.black_crusade import ship as heretics
from tests.rules.rogue_trader.ship import play, voyage
from tests.rules.scripted import RULESETS, Scripted, example, plan_of
from tests.rules.star_wars import ship as smugglers
from voidhelm_rules.forecast.sampling import sample
from voidhelm_rules.forecast.standing_orders import StandingOrders

LASTING, SUPPLIES = {"lasting_conditions": True}, {"supplies": True}
TRADER = RULESETS["rogue-trader"]


def left(run):
    return {kept.name: kept.values["now"] for kept in run.of_kind("kept") if kept.book == "conditions"}


def losses(run):
    return [(change.track, change.before - change.after) for change in run.of_kind("change")]


def arrive(days, dice, mishap="scurvy", since=0, **ship):
    """The last beat of a voyage that has taken this many days aboard."""
    ship = {"rulings": SUPPLIES, "conditions": {"days_since_supplies": since}} | ship
    return play("charting", dice, {"shortage": mishap}, {"ship_days": days}, **ship)


def test_supplies_last_to_their_last_day():
    run = arrive(80, [], since=100)
    assert (losses(run), left(run)) == ([], {"days_since_supplies": 180})


@pytest.mark.parametrize(
    ("mishap", "dice", "lost"),
    [
        ("scurvy", [(5, 3)], [("crew", 3)]),
        ("sickness", [(100, 65)], []),
        ("sickness", [(100, 66), (5, 4), (5, 1)], [("crew", 4), ("morale", 1)]),
        ("wear", [(100, 30)], []),
        ("wear", [(100, 31)], []),
    ],
)
def test_each_month_beyond_costs_morale_and_brings_a_mishap(mishap, dice, lost):
    assert losses(arrive(181, dice, mishap)) == [("morale", 2), *lost]


def test_wear_is_harder_each_month_and_damages_a_component():
    run = arrive(211, [30, 21, (2, 2)], "wear", components=["Geller Field", "Warp Sextant"])
    assert [test.target for test in run.of_kind("test")] == [30, 20]
    assert [kept.name for kept in run.of_kind("kept") if kept.book == "damaged"] == ["Warp Sextant"]


def test_a_month_that_an_earlier_voyage_paid_for_is_not_paid_again():
    assert losses(arrive(20, [], since=190)) == []


def test_past_a_year_the_crew_starves():
    assert losses(arrive(9, [], since=361)) == [("crew", 5), ("morale", 10)]
    assert arrive(50, [], since=400).save.ending == "lost"


def test_a_working_larder_doubles_the_limit():
    vaults = ["Extended Supply Vaults"]
    assert losses(arrive(360, [], components=vaults)) == []
    assert losses(arrive(181, [1], components=vaults, damaged=vaults)) == [("morale", 2), ("crew", 1)]


def test_without_the_rulings_nothing_is_counted_or_suffered():
    conditions = {"days_since_supplies": 400, "haunted": True, "illness": 5}
    run = arrive(50, [], rulings={}, conditions=conditions)
    assert (losses(run), left(run)) == ([], {})
    assert not losses(Scripted(voyage(conditions=conditions), [3]))


def test_taints_take_their_toll_and_an_outbreak_sails_with_the_ship():
    conditions = {"haunted": True, "death_cult": True, "illness": 6}
    run = Scripted(voyage(rulings=LASTING, conditions=conditions), [(5, 2), (5, 4), 3])
    assert losses(run) == [("morale", 2), ("crew", 4)]
    assert [(each["malady"], each["afflicted"]) for each in run.state["outbreaks"]] == [("illness", 6)]


def test_a_bad_ending_leaves_its_outbreak_and_taint_aboard():
    state = {"embarked": True, "outbreaks": [{"malady": "insanity", "afflicted": 7}], "taints": ["haunted"]}
    run = play(
        "steering_check", [], state=state, tracks={"hull": 0}, rulings=LASTING, conditions={"illness": 3}
    )
    assert (run.save.ending, left(run)) == ("crippled", {"illness": 0, "insanity": 7, "haunted": 1})


def test_a_ship_that_sets_out_crippled_is_not_stopped_for_it():
    limping = voyage(rulings=LASTING, hull=0, hull_max=40)
    assert Scripted(limping, [3]).beat == "auguries"
    assert sample(TRADER, plan_of(limping), 50, "seed").endings["arrived"]


def test_black_crusade_counts_its_days_and_pays_for_a_cult():
    ship = {"conditions": {"death_cult": True, "days_since_supplies": 178}}
    assert losses(heretics.stage("estimate", [(5, 3)], ship=ship, rulings=LASTING)) == [("crew", 3)]
    state, answers = {"duration": 4}, {"shortage": "scurvy"}
    run = heretics.stage("leaving", [1, (5, 1)], answers, state, ship=ship, rulings=SUPPLIES)
    assert (losses(run), left(run)) == ([("morale", 2), ("crew", 1)], {"days_since_supplies": 182})


@pytest.mark.parametrize(("ship", "counted"), [({"consumables": 60}, {"days_since_supplies": 2}), ({}, {})])
def test_star_wars_counts_each_day_begun_if_it_knows_the_consumables(ship, counted):
    file = smugglers.voyage(ship=ship, rulings=SUPPLIES)
    assert left(Scripted(file, [], beat="arrival", state={"hours": 25})) == counted


def test_a_journeys_odds_count_the_days_of_earlier_legs():
    fed, hungry = (
        sample(
            TRADER,
            [plan_of(voyage(route={"destination": "The Maw", "distance": None}, rulings=rulings))] * 6,
            100,
            "seed",
        )
        for rulings in ({}, SUPPLIES)
    )
    assert hungry.endings["lost"] > fed.endings["lost"] + 30


@pytest.mark.parametrize("name", ["prepared", "rogue-trader-core"])
def test_a_forecast_takes_a_taint_from_one_leg_to_the_next(name):
    file = example(name) | {"rulings": LASTING}
    leg, ruleset = plan_of(file), RULESETS[file["ruleset"]]
    later = ruleset.next_leg(ruleset.voyage_type(leg, taints=("haunted",)), leg, [])
    table = StandingOrders(Random(1).random)
    table.tracks = leg.tracks()
    ruleset.beats[ruleset.first_beat](later, table)
    assert 1 <= leg.ship.morale - table.level("morale") <= 5


def test_a_later_leg_sails_without_the_parts_that_an_earlier_one_lost():
    leg = plan_of(voyage(rulings={"critical_effects": True}))
    assert TRADER.next_leg(TRADER.voyage_type(leg), leg, ["Thrusters"]).damaged == ["Thrusters"]
    jump, ruleset = plan_of(smugglers.voyage(rulings={"damaged_systems": True})), RULESETS["star-wars-d6"]
    assert jump.course and jump.has_computer
    later = ruleset.next_leg(ruleset.voyage_type(jump), jump, ["Nav computer"]).plan
    assert not later.has_computer and later.course is not jump.course


@pytest.mark.parametrize(
    "file",
    [
        lambda ship: voyage(route={"destination": "The Maw", "distance": None}, rulings=SUPPLIES, **ship),
        lambda ship: heretics.voyage(ship=ship, rulings=SUPPLIES),
        lambda ship: smugglers.voyage(ship=ship | {"consumables": 180}, rulings=SUPPLIES),
    ],
)
def test_a_route_that_may_outlast_the_supplies_is_warned_of(file):
    def warnings(since, legs):
        plan = plan_of(file({"conditions": {"days_since_supplies": since}}))
        ruleset = RULESETS[plan.ruleset]
        return [each.key for each in ruleset.route_warnings([plan] * legs, ruleset.speaking(plan.tables))]

    assert warnings(0, 1) == []
    assert warnings(179, 2) == ["common.condition.may_run_out"]
    assert warnings(180, 1) == ["common.condition.run_out"]

import pytest

from tests.rules.rogue_trader.ship import CAPTAIN, NAVIGATOR, skilled, voyage
from tests.rules.scripted import RULESETS, plan_of
from voidhelm_rules.errors import BadInput
from voidhelm_rules.rogue_trader import RogueTrader

SAY = RULESETS["rogue-trader"].phrasebook


def test_the_default_rulings_and_orders():
    plan = plan_of(voyage())
    assert plan.rulings.model_dump() == dict.fromkeys(RogueTrader.new_rulings, False) | {
        "mathhammer": False,
        "supply_days": 180,
        "hull_loss_costs_crew": True,
        "degrees_add_successes": True,
        "miloslav_doubles": True,
        "current_fury": "same-direction",
        "sickness_spreads_after_exit": True,
        "adrift_degrees": 3,
        "chase_degrees": 5,
        "soul_test": "willpower",
    }
    assert (plan.orders.house_rituals, plan.orders.bad_omens, plan.charts) == (False, "wait", "common")


@pytest.mark.parametrize(
    ("changes", "key", "cause"),
    [
        ({"route": {"destination": "Heathen"}}, "route.destination", "did you mean “Heathen Stars”"),
        ({"route": {"destination": "Zzyzx"}}, "route.destination", "The Maw"),
        ({"route": {"distance": None}}, "route.distance", "is missing"),
        ({"route": {"distance": "far"}}, "route.distance", "within, adjacent, across"),
        ({"route": {"distance": "across"}}, "route.crossed", "is missing"),
        ({"route": {"distance": "across", "crossed": 0}}, "route.crossed", "at least 1"),
        ({"route": {"crossed": 2}}, "route.crossed", "only when the distance is “across”"),
        ({"route": {"charts": "god"}}, "route.charts", "did you mean “good”"),
        ({"orders": {"augury": "ecclesiarchy"}}, "orders.augury", "missionary"),
        ({"orders": {"bad_omens": "pray"}}, "orders.bad_omens", "wait, press-on"),
        ({"orders": {"date_class": 10}}, "orders.date_class", "at most 9"),
        ({"rulings": {"mathammer": True}}, "rulings.mathammer", "did you mean “mathhammer”"),
        ({"rulings": {"current_fury": "up"}}, "rulings.current_fury", "same-direction, signed"),
        ({"rulings": {"chase_degrees": 0}}, "rulings.chase_degrees", "at least 1"),
        ({"rulings": {"soul_test": "will"}}, "rulings.soul_test", "did you mean “willpower”"),
        ({"officers": [CAPTAIN]}, "officers", "none has"),
        ({"officers": [NAVIGATOR, NAVIGATOR]}, "officers", "2 have"),
        ({"officers": [skilled(NAVIGATOR, pilott=40)]}, "officers.0.skills.pilott", "did you mean “pilot”"),
        ({"armour": "thick"}, "ship.armour", "whole number"),
        ({"hull": 0}, "ship.hull", "0 out of 0"),
        ({"morale": 0}, "ship.morale", "is 0"),
        (
            {"weapons": [{"name": "Gun", "strength": 3, "damage": "lots"}]},
            "ship.weapons.0.damage",
            "not dice",
        ),
    ],
)
def test_a_bad_plan_names_the_key_and_the_cause(changes, key, cause):
    with pytest.raises(BadInput) as refusal:
        plan_of(voyage(**changes))
    [problem] = refusal.value.problems
    assert problem.key == key
    assert cause in problem.cause


@pytest.mark.parametrize("key", ["armour", "manoeuvrability", "crew_rating"])
def test_a_figure_that_the_rules_need_has_no_default(key):
    incomplete = voyage()
    del incomplete["ship"][key]
    with pytest.raises(BadInput, match=f"ship.{key}: is missing"):
        plan_of(incomplete)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"components": ["Warpsbane Hull", "Markov 1 Warp Engine"]}, []),
        ({"components": ["Warpsbane Hull", "Gellar Field"]}, ["more than one Geller field"]),
        ({"components": ["Strelov 1", "Miloslav G-616.b"]}, ["more than one warp engine"]),
        ({"components": ["Markov drive"]}, ["neither a Markov 1 nor a Markov 2"]),
        ({"rulings": {"mathhammer": True}, "armour": 11}, []),
        ({"rulings": {"mathhammer": True}, "armour": 12}, ["already reduced"]),
        (
            {"officers": [skilled(NAVIGATOR, psyniscience=None)]},
            ["no Psyniscience, so the crew’s rating of 30"],
        ),
        ({"officers": [skilled(NAVIGATOR, willpower=None)]}, ["no Willpower"]),
        ({"rulings": {"soul_test": "perception"}}, ["no Perception"]),
        (
            {"rulings": {"soul_test": "awareness"}, "officers": [skilled(NAVIGATOR, willpower=None)]},
            [],
        ),
        (
            {"rulings": {"soul_test": "awareness"}, "officers": [skilled(NAVIGATOR, awareness=None)]},
            ["no Awareness"],
        ),
    ],
)
def test_warnings(changes, expected):
    warnings = plan_of(voyage(**changes)).warnings(SAY)
    for warning, words in zip(warnings, expected, strict=True):
        assert words in warning.en

"""Each row of the critical table, fires, and what a ship does without a part."""

import pytest

from tests.rules.engine.at_table import answer, waiting
from tests.rules.rogue_trader.ship import DAYS, asked, fact, levels, meet, play, rolled, said, targets, voyage
from tests.rules.scripted import RULESETS, plan_of
from voidhelm_rules.prompts import Answer

ON = {"critical_effects": True, "hull_loss_costs_crew": False}
GUNS = [{"name": "Guns", "strength": 3, "damage": "1"}]
FAIL, PASS = (100, 100), (100, 1)


def breakers(row, dice, answers=None, **changes):
    """A natural 10 from the breakers, which takes 9 hull."""
    return meet("breakers", [(100, 40), FAIL, (10, 10), (5, row), *dice], answers, rulings=ON, **changes)


def crippled(row, dice, answers=None, components=("Warp Sextant",), **changes):
    """A storm's blow that gets `row` damage past Armour, with no hull left."""
    return play(
        "storm_round",
        [FAIL, (10, 1), *dice],
        answers,
        {"storm": True, "sailing_crippled": True},
        {"hull": 0},
        rulings=ON,
        armour=13 - row,
        components=list(components),
        **changes,
    )


def marks(run):
    return [kept.name for kept in run.of_kind("kept")]


def test_a_hole_costs_crew_and_morale_and_the_component_still_works():
    run = breakers(1, [(10, 7), (5, 3)])
    assert (levels(run), marks(run)) == ((31, 93, 97), [])


@pytest.mark.parametrize(("rig", "target"), [(FAIL, 55), (PASS, 75)])
def test_a_damaged_component_gives_no_bonus_unless_it_is_rigged(rig, target):
    run = breakers(2, [(2, 1), rig], components=["Warp Antenna"])
    assert (marks(run), targets(run, "jury_rig")) == (["Warp Antenna"], [20])
    later = play("astronomican", [PASS], state=run.state, rulings=ON, components=["Warp Antenna"])
    assert targets(later, "astronomican") == [target]


def test_a_part_that_no_voyage_would_miss_is_marked_and_not_rigged():
    run = breakers(2, [(2, 1)], components=["Solar sails"])
    assert (marks(run), run.beat) == (["Solar sails"], "steering_check")


def test_the_bridge_and_the_drives_are_spared():
    parts = ["Combat Bridge", "Jovian Drive", "Markov 1 Warp Engine", "Temple"]
    assert marks(crippled(2, [(2, 1)], components=parts)) == ["Temple"]


def test_damaged_sensors_spoil_the_guns_and_the_chase():
    run = breakers(3, [FAIL])
    assert (marks(run), fact(run, "Out of action").value.en) == (["Augur Array"], "Augur Array")
    fight = run.state | {"fight": {"hull": 50, "surprise": 0}}
    assert targets(play("broadside", [FAIL], state=fight, rulings=ON, weapons=GUNS), "gunnery") == [15]
    chase = play("stern_chase", [], state=run.state, rulings=ON)
    assert [option.key for option in asked(chase, "chase")[0].options] == ["tech_use", "pilot", "command"]


@pytest.mark.parametrize(("severity", "target"), [(7, 30), (8, -10)])
def test_damaged_thrusters_hinder_the_pilot(severity, target):
    run = breakers(4, [(10, severity), FAIL])
    assert targets(play("storm_round", [FAIL], state=run.state, rulings=ON), "storm") == [target]


def test_a_fire_that_is_put_out_spares_the_component():
    run = breakers(5, [(5, 2), (10, 6), (100, 42)])
    assert (levels(run), targets(run, "firefighting"), marks(run)) == ((31, 98, 94), [42], [])


def test_a_fire_can_be_vented():
    run = breakers(5, [(5, 2), (10, 6), (5, 1), (10, 4), (10, 5)], {"fire": "vent"})
    assert (levels(run), marks(run), rolled(run, "firefighting")) == ((31, 97, 85), [], [])


def test_a_fire_guts_and_spreads_until_standing_orders_vent_the_third():
    toll = [(5, 1), (10, 1)]
    dice = [(3, 1), *toll, FAIL, (2, 1), *toll, FAIL, *toll, (5, 1), (10, 1), (10, 1)]
    run = crippled(5, dice, components=["Temple", "Barracks"])
    assert (marks(run), levels(run)) == (["Temple", "Barracks"], (0, 96, 95))
    assert [prompt.standing for prompt in asked(run, "fire")] == ["fight", "fight", "vent"]


def test_a_fire_with_nothing_left_to_burn_goes_out():
    assert said(breakers(5, [(5, 1), (10, 1), FAIL]), "fire.burns_out")


def test_a_fire_that_takes_the_last_of_the_crew_ends_the_voyage():
    assert breakers(5, [(5, 5), (10, 1)], crew=5).save.ending == "lost"


@pytest.mark.parametrize(("severity", "days"), [(7, 100), (8, 200)])
def test_crippled_engines_slow_the_run_in(severity, days):
    state = crippled(6, [(10, severity), (5, 1), FAIL]).state
    assert play("leaving", [(100, 45), (100, 30)], state=state, rulings=ON).figures["system_days"] == days


def test_techsprites_cut_the_power_on_4_or_more():
    dice = [(10, 4), (10, 3), (5, 2), (5, 1), FAIL, (100, 50), *DAYS]
    run = crippled(7, dice, components=["Warp Sextant", "Warpsbane Hull", "Temple"])
    assert (targets(run, "steering"), levels(run), marks(run)) == ([70], (0, 100, 98), [])


@pytest.mark.parametrize(
    ("die", "hole", "crew", "marked"),
    [(5, [], 100, []), (6, [(10, 4), (5, 1)], 96, []), (10, [(10, 4), (5, 1)], 96, ["Combat Bridge"])],
)
def test_decapitation_wounds_the_bridge_crew_and_may_wreck_the_bridge(die, hole, crew, marked):
    dodged = {"shrapnel": [Answer(option="apply", number=0)]}
    run = crippled(8, [(10, 6), (10, die), *hole], dodged, components=["Combat Bridge"])
    assert (run.tracks["wounds@0"], run.tracks["wounds@1"]) == (0, 6 + die)
    assert (run.tracks["crew"], marks(run)) == (crew, marked)


@pytest.mark.parametrize("row", [9, 10])
def test_a_breach_halves_crew_and_morale_and_what_it_destroys_cannot_be_rigged(row):
    run = crippled(row, [(5, 5), (2, 1), (10, 8), (10, 7), (5, 1)], crew=75)
    assert (levels(run), marks(run)) == ((0, 38, 50), ["Warp Sextant", "Augur Array"])
    assert run.state["to_rig"] == ["Augur Array"]


@pytest.mark.parametrize("row", [11, 13])
def test_a_catastrophe_may_leave_a_hulk(row):
    run = crippled(row, [(10, 7), (10, 4)])
    assert (run.save.ending, run.tracks["crew"]) == ("crippled", 4)


@pytest.mark.parametrize(("die", "drive"), [(8, "plasma"), (9, "plasma"), (10, "warp")])
def test_a_catastrophe_may_blow_up_a_drive(die, drive):
    run = crippled(11, [(10, die)])
    assert run.save.ending == "lost" and said(run, f"criticals.{drive}_drive")


def test_the_swarm_strikes_a_crippled_ship_by_the_table():
    state = {"sailing_crippled": True}
    run = play("test_of_the_soul", [FAIL, (5, 3), (5, 1), (5, 1)], None, state, {"hull": 0}, rulings=ON)
    assert marks(run) == ["Augur Array"]


def test_a_crippled_ship_fires_at_half_strength():
    state = {"fight": {"hull": 50, "surprise": 0}, "sailing_crippled": True}
    run = play("broadside", [PASS], None, state, {"hull": 0}, rulings=ON, weapons=GUNS)
    assert run.state["fight"]["hull"] == 48


def test_damaged_shields_and_guns_are_no_use_in_a_fight():
    ship = {"components": ["Single Void Shield Array"], "void_shields": 1, "weapons": GUNS}
    state = {"fight": {"hull": 50, "surprise": 0}, "damaged": ["Single Void Shield Array", "Guns"]}
    run = play("fight_round", [(100, 50), (10, 5)], state=state, rulings=ON, **ship)
    assert (run.tracks["hull"], asked(run, "fight")[0].standing) == (36, "break_away")


@pytest.mark.parametrize("typed", ["Warp Sextant", "warp  sextant", "sextant"])
@pytest.mark.parametrize(("rulings", "target"), [(ON, 60), ({}, 80)])
def test_a_part_that_sails_damaged_gives_no_bonus(typed, rulings, target):
    run = play("steering_check", [PASS], rulings=rulings, components=["Warp Sextant"], damaged=[typed])
    assert targets(run, "steering") == [target]


def test_a_damaged_part_keeps_its_drawback_and_the_odds_offer_its_repair():
    parts = ["Miloslav Warp Engine"]
    plan, ruleset = plan_of(voyage(rulings=ON, components=parts, damaged=parts)), RULESETS["rogue-trader"]
    assert (plan.course.success_factor, plan.course.failure) == (1, 1)
    assert {"ship.damaged": []} in [each.changes for each in ruleset.precautions(plan, ruleset.phrasebook)]


def test_undoing_a_mark_gives_the_bonus_back_to_the_roll_that_is_waiting():
    state = {"needed": 20, "damaged": ["Warp Sextant"]}
    game = waiting(voyage(rulings=ON, components=["Warp Sextant"]), "steering_check", state)
    assert "60" in game.save.prompt.detail.en
    game.undo_mark("Warp Sextant")
    game.reconsider()
    answer(game)
    assert next(event.target for event in game.events if event.kind == "test") == 80

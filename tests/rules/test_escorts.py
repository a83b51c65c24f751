import pytest

from tests.rules.black_crusade import ship as raider
from tests.rules.rogue_trader import ship as trader
from tests.rules.scripted import RULESETS, Scripted, plan_of
from tests.rules.star_wars import ship as freighter
from voidhelm_rules.engine.audit import Marks, audit
from voidhelm_rules.engine.game import Game
from voidhelm_rules.errors import BadInput
from voidhelm_rules.escorts import fates
from voidhelm_rules.forecast.odds import report
from voidhelm_rules.forecast.sampling import sample
from voidhelm_rules.prompts import Answer, Controls
from voidhelm_rules.tracks import TrackKey

SWORD = {"name": "Sword", "hull": 30, "crew": 90, "morale": 80, "crew_rating": 40, "armour": 16}
TUG = {"name": "Tug", "hyperdrive": 1, "pilot": "3D"}
CLEARS_THE_BREAKERS = [40, 1]


def company(beat, dice, escorts=(SWORD,), state=None, tracks=None, **rulings):
    voyage = trader.voyage(rulings=rulings) | {"escorts": list(escorts)}
    state = {"needed": 20, "in_warp": True} | (state or {})
    return Scripted(voyage, dice, None, beat, state, tracks)


def meet(encounter, dice, **changes):
    return company("encounter", dice, state={"coming": encounter}, **changes)


def levels(run, place=0):
    return tuple(run.tracks[f"{track}#{place}"] for track in ("hull", "crew", "morale"))


def targets(run):
    return [test.target for test in run.of_kind("test") if test.who.en.startswith(("Sword", "Tug"))]


def test_an_escorts_key_says_whose_it_is():
    key, most = TrackKey.of_escort("hull", 11), TrackKey.of_escort("hull_max", 11)
    assert (key.name, key.escort, key.seat, key.is_ships_own, key.maximum) == ("hull", 11, None, False, most)
    assert (most.name, most.escort, most.is_maximum) == ("hull_max", 11, True)


def test_each_escort_takes_its_own_test_and_damage_with_the_navigators_warning():
    nimble = SWORD | {"pilot": 55, "manoeuvrability": 15, "crew": 49}
    run = meet("breakers", [20, 1, 61, (10, 9), 80], escorts=[SWORD, nimble])
    assert targets(run) == [60, 80]
    assert (trader.levels(run), levels(run), levels(run, 1)) == ((40, 100, 100), (23, 83, 73), (30, 49, 80))
    assert run.of_kind("change")[0].label.en == "Sword (1)’s Hull"


def test_an_escorts_armour_can_hold_and_its_crew_can_be_spared():
    held = meet("breakers", [*CLEARS_THE_BREAKERS, 99, (10, 2)])
    assert (levels(held), len(held.told("escort.armour_holds"))) == ((30, 90, 80), 1)
    assert levels(meet("breakers", [*CLEARS_THE_BREAKERS, 99, 9], hull_loss_costs_crew=False)) == (23, 90, 80)


def test_a_storm_tests_an_escort_each_round():
    run = company("storm_round", [1, 99, (10, 10), (5, 1)], state={"storm": True})
    assert (levels(run), run.beat) == ((24, 84, 74), "steering_check")


@pytest.mark.parametrize(("track", "fate"), [("hull", "crippled"), ("crew", "lost"), ("morale", "lost")])
def test_a_ruined_escort_drops_out_and_the_voyage_goes_on(track, fate):
    run = meet("breakers", [*CLEARS_THE_BREAKERS, 99, 9], escorts=[SWORD | {track: 3}])
    assert (fates(run.plan, run.tracks), len(run.told(f"escort.{fate}"))) == ([fate], 1)
    assert (run.save.ending, run.beat) == (None, "steering_check")
    assert targets(meet("breakers", CLEARS_THE_BREAKERS, tracks={f"{track}#0": 0})) == []


def test_evading_a_horror_scatters_the_formation_which_then_meets_nothing_more():
    run = meet("horror", [40, 1])
    assert fates(run.plan, run.tracks) == ["scattered"]
    assert (len(run.told("escort.scattered")), run.told("horror.fleet")) == (1, [])
    assert targets(meet("breakers", CLEARS_THE_BREAKERS, tracks={"formation#0": 1})) == []


@pytest.mark.parametrize(
    ("dice", "rulings", "fate", "late"),
    [
        ([40, (10, 6)], {}, "in_formation", 6),
        ([41, 6, 7], {}, "in_formation", 13),
        ([69, 1, 2, 3, 4], {}, "in_formation", 10),
        ([70], {}, "adrift", 0),
        ([41], {"adrift_degrees": 0}, "adrift", 0),
    ],
)
def test_a_scattered_escort_is_late_or_adrift(dice, rulings, fate, late):
    state = {"checks": 1, "real_days": 50}
    run = company("leaving", [45, 10, *dice], state=state, tracks={"formation#0": 1}, **rulings)
    assert (run.save.ending, fates(run.plan, run.tracks)) == ("arrived", [fate])
    assert run.figures["real_days"] == 50 + late


def test_the_company_waits_only_for_its_slowest():
    tracks, state = {"formation#0": 1, "formation#1": 1}, {"checks": 1, "real_days": 50}
    run = company("leaving", [45, 10, 1, 9, 1, 4], [SWORD, SWORD], state, tracks)
    assert run.figures["real_days"] == 59


@pytest.mark.parametrize(("dice", "left"), [([40], (30, 90, 80)), ([41, (5, 4), (5, 2)], (26, 90, 78))])
def test_a_dire_encounter_tests_a_raiders_escort(dice, left):
    voyage = raider.voyage(escorts=[SWORD])
    dire = plan_of(voyage).course.dire[0]
    run = Scripted(voyage, [1, *dice], None, "encounter", {"coming": dire, "duration": 5, "day": 5})
    assert (levels(run), raider.levels(run), run.beat) == (left, (30, 100, 100), "leaving")


@pytest.mark.parametrize(
    ("before", "dice", "after", "fate"),
    [
        ("none", freighter.PASS, 0, "in_formation"),
        ("none", freighter.MISS, 1, "in_formation"),
        ("heavy", freighter.MISS, 3, "crippled"),
    ],
)
def test_a_close_call_tests_a_freighters_escort(before, dice, after, fate):
    run = freighter.meet("close_call", [1, *dice], escorts=[TUG | {"damage": before}])
    assert (run.tracks["damage#0"], fates(run.plan, run.tracks), run.save.ending) == (
        after,
        [fate],
        "arrived",
    )


def test_a_formation_jumps_on_its_slowest_drive():
    assert plan_of(freighter.voyage(escorts=[TUG])).multiplier == 2
    assert plan_of(freighter.voyage(escorts=[TUG | {"hyperdrive": 3}])).multiplier == 3


@pytest.mark.parametrize(
    ("voyage", "key"),
    [
        (trader.voyage() | {"escorts": [SWORD | {"hull": 0, "hull_max": 30}]}, "escorts.0.hull"),
        (trader.voyage() | {"escorts": [SWORD] * 13}, "escorts"),
        (freighter.voyage(escorts=[TUG | {"damage": "severe"}]), "escorts.0.damage"),
    ],
)
def test_an_unfit_company_is_refused(voyage, key):
    with pytest.raises(BadInput) as bad:
        plan_of(voyage)
    assert [problem.key for problem in bad.value.problems] == [key]


def test_the_odds_give_each_escort_its_chance_and_a_longer_journey_a_worse_one():
    frail, stout = SWORD | {"hull": 3, "armour": 10}, SWORD | {"armour": 40, "pilot": 100}
    plan = plan_of(trader.voyage() | {"escorts": [frail, stout]})
    ruleset = RULESETS[plan.ruleset]
    one, three = (report(ruleset, legs, sample(ruleset, legs, 400, "odds")) for legs in (plan, [plan] * 3))
    assert three.escorts[0].share < one.escorts[0].share < one.escorts[1].share == one.endings[0].share
    assert one.escorts[0].label.en == "Sword (1) arrives too"


@pytest.mark.parametrize(
    "voyage",
    [
        trader.voyage(route={"charts": "none"}) | {"escorts": [SWORD, SWORD | {"hull": 4}]},
        raider.voyage(escorts=[SWORD]),
        freighter.voyage(route={"difficulty": 15}, escorts=[TUG]),
    ],
    ids=lambda voyage: voyage["ruleset"],
)
def test_the_log_of_a_company_verifies(voyage):
    plan, moved = plan_of(voyage), False
    for seed in range(25):
        game = Game.board(RULESETS[plan.ruleset], plan, str(seed), Controls(pace="orders"))
        game.proceed()
        while prompt := game.save.prompt:
            game.answer(Answer(option=prompt.standing), "Tester")
        audit(game.events, [Marks() for _ in game.events], game.ruleset)
        moved |= any(event.kind == "change" and event.track.escort == 0 for event in game.events)
    assert moved

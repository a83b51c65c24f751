from tests.rules.rogue_trader.ship import MAW, levels, meet, targets

LEAVE = {"storm": "leave"}


def test_starting_over_keeps_clocks_damage_and_sickness_and_nothing_else():
    outbreak = {"malady": "insanity", "afflicted": 3, "banked": 1, "crew_tests": 2, "taint_offered": False}
    kept = {"checks": 3, "ship_days": 12, "real_days": 200, "wait_days": 4, "outbreaks": [outbreak]}
    state = kept | {"successes": 9, "omens": 20, "beacon": 30}
    run = meet("storm", [1, (5, 4), 55, 65, 1], LEAVE, state, tracks={"hull": 31, "crew": 90})
    assert {key: run.state[key] for key in kept} == kept
    assert (run.state["needed"], run.state["successes"], levels(run)) == (4, 0, (31, 90, 100))
    assert [targets(run, label) for label in ("auguries", "astronomican", "steering")] == [[55], [55], [50]]


def test_starting_over_in_the_maw_does_not_reopen_a_station():
    run = meet("storm", [1], LEAVE, {"visited": ["The Temple"]}, route=MAW)
    assert (run.beat, run.state["needed"], run.state["visited"]) == ("auguries", 1, ["The Temple"])

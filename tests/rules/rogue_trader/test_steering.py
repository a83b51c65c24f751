import pytest

from tests.rules.rogue_trader.ship import DAYS, MAW, asked, levels, meet, offered, play, said, targets
from voidhelm_rules.table import REROLL, VETO

STATIONS = ["The Temple", "The Witch-Cursed World", "The Battleground", "The Hermitage"]


@pytest.mark.parametrize(
    ("components", "rulings", "earned"),
    [
        ([], {}, 3),
        ([], {"degrees_add_successes": False}, 1),
        (["Runecaster"], {}, 6),
        (["Runecaster"], {"degrees_add_successes": False}, 2),
        (["Miloslav"], {}, 6),
        (["Miloslav"], {"miloslav_doubles": False}, 3),
        (["Runecaster", "Miloslav"], {}, 12),
        (["Runecaster", "Miloslav"], {"miloslav_doubles": False}, 6),
    ],
)
def test_what_a_pass_by_two_degrees_earns(components, rulings, earned):
    roll = 60 if "Runecaster" in components else 40
    run = play("steering_check", [roll, *DAYS], components=components, rulings=rulings)
    assert run.state["successes"] == earned


@pytest.mark.parametrize("roll", [60, 61])
def test_every_check_takes_its_days(roll):
    state = play("steering_check", [roll, *DAYS], state={"checks": 1, "ship_days": 3, "real_days": 40}).state
    assert (state["checks"], state["ship_days"], state["real_days"]) == (2, 7, 90)


@pytest.mark.parametrize(("successes", "beat"), [(18, "steering_check"), (19, "leaving")])
def test_the_ship_leaves_the_warp_with_enough_successes(successes, beat):
    assert play("steering_check", [60, *DAYS], state={"successes": successes}).beat == beat


@pytest.mark.parametrize(
    ("degrees", "components", "encounter"),
    [
        (0, [], "current"),
        (1, [], "breakers"),
        (2, [], "sickness"),
        (3, [], "storm"),
        (4, [], "horror"),
        (5, [], "incursion"),
        (7, [], "incursion"),
        (0, ["Warpsbane Hull"], "current"),
        (1, ["Warpsbane Hull"], "current"),
        (5, ["Warpsbane Hull"], "horror"),
        (6, ["Warpsbane Hull"], "incursion"),
        (0, ["Belecane"], "sickness"),
        (4, ["Belecane"], "incursion"),
        (0, ["Belecane", "Warp Antenna", "Miloslav"], "horror"),
    ],
)
def test_degrees_of_failure_pick_the_encounter(degrees, components, encounter):
    target = 20 if components else 10
    run = play(
        "steering_check", [target + 10 * degrees + 1, *DAYS], state={"beacon": -50}, components=components
    )
    assert [event.key for event in run.of_kind("chapter") if event.encounter] == [encounter]


def test_a_miloslav_that_does_not_double_still_worsens_failures():
    run = play("steering_check", [61], components=["Miloslav"], rulings={"miloslav_doubles": False})
    assert run.prompts[-1].key == "approval.breakers"


@pytest.mark.parametrize(
    ("verdict", "dice", "met", "successes"),
    [
        (VETO, [95, *DAYS], {}, 0),
        (REROLL, [95, 60, *DAYS], {}, 1),
        ("breakers", [95, *DAYS, 40, 1], {"breakers": 1}, 0),
    ],
)
def test_the_gm_may_overrule_an_encounter(verdict, dice, met, successes):
    state = play("steering_check", dice, {"approval.storm": verdict}).state
    assert (state["checks"], state["met"], state["successes"]) == (1, met, successes)


def test_a_round_is_storm_then_steering_then_sickness_then_the_encounter():
    state = {"storm": True, "outbreaks": [{"malady": "illness"}, {"malady": "insanity"}]}
    run = play("storm_round", [50, (5, 2), 70, *DAYS, 30, 30, 40, 50], state=state)
    order = [event.label.key.rpartition(".")[2] for event in run.of_kind("test")]
    assert order == ["storm", "steering", "illness", "insanity", "lookout", "evading"]
    assert run.beat == "storm_round"


def test_a_house_rule_s_losses_cross_thresholds_like_any_other():
    row = {"low": 6, "high": 6, "name": "Ghosts", "losses": {"morale": "1d10+30"}}
    run = meet("ghosts", [(10, 1)], house_rules={"encounters": {"ghosts": row}})
    assert (levels(run), run.beat) == ((40, 100, 69), "steering_check")
    assert said(run, "damage.threshold") == ["Morale has fallen below 80."]
    assert len(run.told("damage.mutiny")) == 1


def test_a_station_avoids_the_encounter_and_ends_the_omens():
    state = {"needed": 1, "omens": 20, "storm": True, "beacon": 10}
    run = play("steering_check", [99, *DAYS, 35, 1], state=state, route=MAW)
    assert (targets(run, "astronomican"), targets(run, "steering")) == ([55], [50, 80])
    assert (run.state["met"], run.state["storm"], run.state["ship_days"]) == ({}, False, 4)


def test_each_station_is_visited_once():
    run = play("steering_check", [*[61, *DAYS, 55] * 4, 61], route=MAW)
    prompts = asked(run, "station")
    assert [offered(prompt) for prompt in prompts] == [
        ([*STATIONS[n:], "stay"], STATIONS[n]) for n in range(4)
    ]
    assert {prompt.seat for prompt in prompts} == {0}
    assert run.prompts[-1].key == "approval.current"


@pytest.mark.parametrize(
    ("choice", "beat", "visited"),
    [("The Hermitage", "astronomican", ["The Hermitage"]), ("stay", "encounter", [])],
)
def test_the_navigator_chooses_a_station_or_none(choice, beat, visited):
    run = play("steering_check", [61, *DAYS], {"station": choice}, route=MAW)
    assert (run.beat, run.state["visited"]) == (beat, visited)

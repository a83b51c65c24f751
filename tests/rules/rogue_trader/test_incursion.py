import pytest

from tests.rules.rogue_trader.ship import CAPTAIN, NAVIGATOR, PILOT, asked, levels, meet, offered, targets
from voidhelm_rules.prompts import Answer

SWARM = [(5, 2), (5, 3), (5, 4)]


@pytest.mark.parametrize(("rulings", "target"), [({}, 35), ({"soul_test": "psyniscience"}, 55)])
def test_a_pass_banishes_the_swarm(rulings, target):
    run = meet("incursion", [target], rulings=rulings)
    [prompt] = asked(run, "soul")
    assert (offered(prompt), prompt.gm) == ((["roll", "pass", "fail"], "roll"), True)
    assert (targets(run, "soul"), run.beat, levels(run)) == ([target], "steering_check", (40, 100, 100))


def test_each_failure_is_three_dice_and_a_wound_to_each_player_character():
    officers = [NAVIGATOR, CAPTAIN | {"wounds": 3}, PILOT | {"player": False}]
    run = meet("incursion", [36, *SWARM, 100, *SWARM, 35], officers=officers)
    assert (run.beat, levels(run)) == ("steering_check", (36, 94, 92))
    assert [run.tracks[f"wounds@{seat}"] for seat in range(3)] == [2, 5, 0]


def test_the_gm_can_modify_the_test():
    assert targets(meet("incursion", [1], {"soul": Answer(option="roll", number=-20)}), "soul") == [15]


def test_the_gm_can_decide_it():
    run = meet("incursion", SWARM, {"soul": ["fail", "pass"]})
    assert (run.beat, levels(run), len(run.of_kind("override"))) == ("steering_check", (38, 97, 96), 2)


@pytest.mark.parametrize(
    ("ship", "ending"), [({"hull": 2}, "crippled"), ({"hull": 2, "crew": 3}, "lost"), ({"morale": 4}, "lost")]
)
def test_the_swarm_can_end_the_voyage(ship, ending):
    assert meet("incursion", [36, *SWARM], **ship).save.ending == ending


def test_at_hull_0_the_gm_is_told_the_row_of_the_critical_table():
    run = meet("incursion", [36, *SWARM], {"crippled": "go_on"}, tracks={"hull": 0})
    assert [note.text.values["row"] for note in run.told("damage.critical_row")] == ["2"]
    assert levels(run) == (0, 97, 96)

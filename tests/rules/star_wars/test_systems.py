"""What a damaged system costs, on this trip and the next."""

import pytest

from tests.rules.scripted import plan_of
from tests.rules.star_wars.ship import PASS, fly, marked, meet, said, targets, voyage
from voidhelm_rules.errors import BadInput
from voidhelm_rules.prompts import Answer

ON = {"damaged_systems": True}


@pytest.mark.parametrize(
    ("die", "key", "delay"),
    [
        (1, "sublight_drives", [2, 3, 4]),
        (2, "nav_computer", [5]),
        (3, "escape_pods", [5]),
        (4, "weapons", [5]),
    ],
)
def test_each_system_has_its_consequence(die, key, delay):
    run = meet("close_call", [(4, die), *delay], rulings=ON)
    assert said(run, f"systems.{key}") and len(marked(run)) == 1
    assert run.figures["hours"] == 28 + sum(delay)


def test_the_gm_can_name_another_system_and_change_the_hours():
    answers = {
        "system": Answer(option="?random", text="Galley"),
        "consequence": Answer(option="apply", number=0),
    }
    run = meet("close_call", [5], answers, rulings=ON)
    assert (marked(run), run.figures["hours"]) == (["Galley"], 28) and said(run, "systems.changed")


def test_a_scratch_costs_nothing_but_the_light_damage():
    run = meet("close_call", [2, 5], {"consequence": "scratched"}, rulings=ON)
    assert (marked(run), run.figures["hours"], run.tracks["damage"]) == ([], 28, 1)


@pytest.mark.parametrize(
    ("astromech", "rulings", "target"), [(False, ON, 43), (True, ON, 13), (False, {}, 13)]
)
def test_an_unrepaired_nav_computer_is_no_help(astromech, rulings, target):
    run = fly(PASS, ship={"damaged": ["nav computer"], "astromech": astromech}, rulings=rulings)
    assert targets(run) == [target]


def test_an_unrepaired_hyperdrive_leaves_only_the_backup():
    ship = {"damaged": ["Hyperdrive"]}
    assert fly(PASS, ship=ship, rulings=ON).figures["hours"] == 14 * 12 + 0.5
    assert (
        meet("cut_out_damaged", [1], {"repair": "give_up"}, ship=ship, rulings=ON).save.ending == "stranded"
    )
    with pytest.raises(BadInput, match="needs repair and there is no backup"):
        plan_of(voyage(ship=ship | {"backup_hyperdrive": 0}, rulings=ON))

"""Each row of Contempt of the Warp, at both of its ends."""

import pytest

from tests.rules.black_crusade.ship import asked, said, stage
from voidhelm_rules.prompts import Answer


def failed_ritual(dice, answers=None, roll=51):
    rulings, orders = {"contempt_of_the_warp": True}, {"ritual": "psyniscience"}
    return stage("ritual", [roll, *dice], answers, rulings=rulings, orders=orders)


@pytest.mark.parametrize(
    ("totals", "row", "dice", "corruption", "wounds"),
    [
        ((1, 50), "ignored", [], 0, 0),
        ((51, 80), "mocked", [(5, 4)], 4, 0),
        ((81, 90), "struck_down", [(10, 3), (10, 9), (10, 7)], 7, 12),
        ((91, 100), "assailed", [], 0, 0),
    ],
)
def test_each_row(totals, row, dice, corruption, wounds):
    for total in totals:
        run = failed_ritual([(100, total), *dice])
        assert said(run, f"contempt.{row}") and run.beat == "estimate"
        assert (run.tracks["corruption@0"], run.tracks["wounds@0"]) == (corruption, wounds)


@pytest.mark.parametrize(
    ("roll", "die", "row"), [(60, 90, "assailed"), (60, 91, "possessed"), (100, 100, "possessed")]
)
def test_further_degrees_add_10_and_a_daemon_holds_the_voyage(roll, die, row):
    run = failed_ritual([die], roll=roll)
    assert said(run, f"contempt.{row}") and asked(run, f"hold.{row}")


def test_the_gm_says_how_much_of_the_blast_gets_through():
    run = failed_ritual([81, 3, 9, 1], {"struck_down": Answer(option="apply", number=8)})
    assert run.tracks["wounds@0"] == 8

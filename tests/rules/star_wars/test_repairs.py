import pytest

from tests.rules.star_wars.ship import MISS, PASS, asked, marked, meet, said, targets
from voidhelm_rules.prompts import Answer


@pytest.mark.parametrize(("failures", "hours"), [(0, 0.25), (1, 1.25), (2, 25.25), (3, 73.25)])
def test_each_attempt_takes_longer_and_a_repair_brings_a_new_route(failures, hours):
    run = meet("cut_out_damaged", [2, *MISS * failures, *PASS, *PASS])
    assert (run.save.ending, run.figures["hours"], marked(run)) == ("arrived", 28 + hours + 0.5, [])


@pytest.mark.parametrize(
    ("backup", "hook", "ending"), [(12, [1], "diverted"), (None, [], "stranded"), (0, [], "stranded")]
)
@pytest.mark.parametrize(("attempts", "hours"), [(0, 0), (4, 73.25), (5, 121.25)])
def test_a_ship_that_cannot_be_mended_limps_or_is_stranded(attempts, hours, backup, hook, ending):
    changes = {"ship": {"backup_hyperdrive": backup}, "rulings": {"repair_attempts": attempts}}
    run = meet("cut_out_damaged", [2, *MISS * attempts, *hook], **changes)
    assert (run.save.ending, run.figures["hours"], marked(run)) == (ending, 8 + hours, ["Hyperdrive"])


def test_the_table_can_limp_away_at_once_to_where_the_gm_says():
    answers = {"repair": "backup", "nearby": Answer(option="limp", number=3, text="Ord")}
    run = meet("cut_out_damaged", [2, 1], answers)
    assert (run.figures["hours"], said(run, "realspace.named")) == (8 + 36, ["The system is Ord."])


def test_a_second_breakdown_starts_its_attempts_afresh():
    run = meet("cut_out_damaged", [2, *PASS], state={"repairs_tried": 4})
    assert (run.beat, run.state["hours"]) == ("astrogation", 8.25)


def test_the_best_mechanic_is_offered_first_at_the_ruled_difficulty():
    others = [{"name": "Passenger"}, {"name": "Droid", "skills": {"repair": "4D+1"}}]
    run = meet("cut_out_damaged", [2, 4, 4, 4, 2], others=others, rulings={"moderate": 15})
    assert [option.label.en for option in asked(run, "who")[0].options] == [
        "Droid: Repair 4D+1",
        "Pilot: Repair 3D",
    ]
    assert (targets(run), run.beat) == ([15], "astrogation")

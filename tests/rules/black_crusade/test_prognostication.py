import pytest

from tests.rules.black_crusade.ship import said, stage, targets


@pytest.mark.parametrize("clan", [False, True])
@pytest.mark.parametrize(
    ("skill", "target"),
    [
        ("willpower", 25),
        ("forbidden_lore_daemonology", 35),
        ("scholastic_lore_occult", 42),
        ("psyniscience", 50),
    ],
)
def test_each_ritual_has_its_difficulty(skill, target, clan):
    run = stage("ritual", [99], orders={"ritual": skill, "clan_ritual": clan})
    assert targets(run) == [target + 10 * clan]


@pytest.mark.parametrize(
    ("roll", "die", "rerolls", "corruption"), [(50, 5, 1, 4), (30, 4, 3, 1), (30, 3, 3, 0), (5, 1, 5, 0)]
)
def test_a_pass_earns_rerolls_and_corrupts(roll, die, rerolls, corruption):
    run = stage("ritual", [roll, (5, die)], {"ritual": "psyniscience"}, tracks={"corruption@0": 7})
    assert (run.state["rerolls"], run.tracks["corruption@0"]) == (rerolls, 7 + corruption)


def test_a_failure_risks_contempt_and_is_not_tried_again():
    run = stage("ritual", [51], {"ritual": "psyniscience"})
    assert "table 6-6" in said(run, "ritual.contempt")[0]
    assert (run.beat, run.state["rerolls"], run.tracks["corruption@0"]) == ("estimate", 0, 0)


def test_there_is_no_ritual_unless_one_is_named():
    run = stage("ritual", [])
    assert (run.beat, targets(run)) == ("estimate", [])

import pytest

from tests.rules.star_wars.ship import MISS, PASS, meet, said, targets

STAYS_AWAKE = [6] * 10 + [5, 5]
PASSENGER = [{"name": "Passenger"}]


def rolls(run):
    return [(test.who.en, test.skill.en, test.formula) for test in run.of_kind("test")]


def test_the_ship_is_lost_even_when_everyone_suits_up():
    run = meet("collision", [3, *PASS])
    assert (run.save.ending, run.tracks["damage"], targets(run)) == ("lost", 2, [13])
    assert run.of_kind("ending")[0].seconds == 12 * 3600 + 5


@pytest.mark.parametrize(
    ("rulings", "ladder"),
    [
        ({}, [8, 13, 18, 25, 31, 41, 51]),
        (
            {
                "easy": 10,
                "moderate": 15,
                "difficult": 20,
                "very_difficult": 30,
                "heroic": 35,
                "heroic_step": 5,
            },
            [10, 15, 20, 30, 35, 40, 45],
        ),
    ],
)
def test_each_round_is_a_harder_stamina_check_and_then_the_suit_again(rulings, ladder):
    run = meet("collision", [3, *MISS, *[*STAYS_AWAKE, *MISS] * 6, 2, 2], rulings=rulings)
    assert (targets(run)[1::2], set(targets(run)[::2])) == (ladder, {ladder[1]})
    assert (run.save.ending, said(run, "collision.passed_out")) == ("lost", ["Pilot passes out."])


def test_each_officer_rolls_until_suited_or_unconscious():
    run = meet("collision", [3, *MISS, 2, 2, 4, 4, *PASS, 4, 3], others=PASSENGER)
    assert rolls(run) == [
        ("Pilot", "Survival", "3D"),
        ("Passenger", "Survival", "2D"),
        ("Pilot", "Stamina", "2D"),
        ("Pilot", "Survival", "3D"),
        ("Passenger", "Stamina", "2D"),
    ]
    assert [fact.value.en for fact in run.save.status.facts if fact.alarming] == ["Passenger"]


@pytest.mark.parametrize(
    ("answers", "dice", "caught"),
    [
        ({"ruptured": "nobody"}, [], []),
        ({"ruptured": "some", "exposed": ["clear", "inside"]}, [6, 5, 5], ["Passenger"]),
    ],
)
def test_the_gm_says_who_is_in_the_ruptured_area(answers, dice, caught):
    run = meet("collision", [3, *dice], answers, others=PASSENGER)
    assert (run.save.ending, [who for who, *_ in rolls(run)]) == ("lost", caught)

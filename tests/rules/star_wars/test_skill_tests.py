from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from tests.rules.star_wars.ship import MISS, PASS, asked, fly, totals
from voidhelm_rules.star_wars.dice_code import DiceCode
from voidhelm_rules.star_wars.skill_tests import SkillRoll
from voidhelm_rules.table import Hand

RICH = {"character_points": 5, "force_points": 1}


def exact_odds_of(option):
    """Every way that 3D+1 can fall with at most two sixes on the Wild Die."""
    odds = Counter()
    for sixes, last, *others in product(range(3), range(1, 6), range(1, 7), range(1, 7)):
        dice = [*[6] * sixes, last, *others]
        chance = Fraction(1, 6 ** len(dice))
        roll = SkillRoll("repair", Hand("Pilot", "repair", DiceCode.parse("3D+1")), ("moderate", 1))
        roll.throw(lambda faces, dice=dice: dice.pop(0))
        if option and any(option in offer.options for offer in roll.offers()):
            roll.take(option, None)
        odds[roll.total] += chance
    return odds


@pytest.mark.parametrize("option", [None, "drop"])
def test_the_wild_die_has_its_exact_odds(option):
    def total(wild):
        return icepool.d6.lowest(2) + 1 if option and wild == 1 else 2 @ icepool.d6 + wild + 1

    exact, ours = icepool.d6.explode(depth=4).map(total), exact_odds_of(option)
    # A third six brings a total of at least 22.
    assert [ours[total] for total in range(22)] == [exact.probability(total) for total in range(22)]


def test_only_the_wild_die_explodes_and_a_1_after_a_6_is_just_a_1():
    run = fly([6, 6, 1, 6, 6])
    assert (totals(run), asked(run, "wild_die"), run.save.ending) == ([25], [], "arrived")


@pytest.mark.parametrize(("option", "results"), [([], [12]), ("complication", [12, 12]), ("drop", [12, 5])])
def test_the_gm_rules_on_a_wild_1(option, results):
    run = fly([1, 5, 6], {"wild_die": option})
    assert (totals(run), asked(run, "wild_die")[0].gm) == (results, True)


def test_dropping_the_only_die_leaves_the_pips():
    assert totals(fly([1], {"wild_die": "drop"}, pilot={"skills": {"astrogation": "1D+2"}})) == [3, 2]


def test_two_character_points_at_most_and_each_explodes():
    run = fly([2, 1, 1, 1, 6, 1], {"character_point": "character_point"}, pilot=RICH)
    assert (totals(run), run.tracks["character_points@0"]) == ([4, 5, 12], 3)


@pytest.mark.parametrize(
    ("dice", "answer", "points", "offers", "left"),
    [
        (PASS, "character_point", 5, 0, 5),
        (MISS, "character_point", 0, 0, 0),
        (MISS, [], 5, 1, 5),
        ([*MISS, 1], "character_point", 5, 1, 4),
        ([2, 2, 2, 1], "character_point", 1, 1, 0),
    ],
)
def test_character_points_are_offered_while_they_could_help(dice, answer, points, offers, left):
    run = fly(dice, {"character_point": answer}, pilot={"character_points": points})
    assert (len(asked(run, "character_point")), run.tracks["character_points@0"]) == (offers, left)


def test_a_force_point_doubles_the_code_and_rules_out_character_points():
    pilot = RICH | {"skills": {"astrogation": "2D+2"}}
    run = fly([2] * 5, {"test.astrogation": ["force_point"]}, pilot=pilot)
    assert (run.of_kind("test")[0].formula, totals(run)) == ("5D+1", [11])
    assert (run.tracks["force_points@0"], asked(run, "character_point")) == (0, [])

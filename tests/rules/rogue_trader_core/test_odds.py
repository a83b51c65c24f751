"""Durations and encounters against exact odds, worked out afresh from the rulebook's figures."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import ceil, sqrt

import icepool
import pytest

from tests.rules.dealing import GHOST, deck, house
from tests.rules.rogue_trader_core.ship import NO_EVENTS, RULESET, only, voyage
from tests.rules.scripted import plan_of
from voidhelm_rules.forecast import sample
from voidhelm_rules.forecast.standing_orders import StandingOrders

RUNS = 4000
ROWS = {
    "reality_erosion": 3,
    "plague_of_madness": 9,
    "incursion": 18,
    "lost_time": 26,
    "ghost_ships": 33,
    "shoals": 39,
    "visitations": 48,
    "geller_field": 53,
    "warp_storm": 67,
    "whispers": 75,
    "alls_well": 100,
}
"""Each with its highest total."""


def row_at(total):
    return next(row for row, highest in ROWS.items() if min(total, 100) <= highest)


def target(skill, modifiers):
    return skill + max(-60, min(60, modifiers))


def multiplier(margin):
    degrees = abs(margin) // 10
    return Fraction(4 - min(degrees, 3), 4) if margin >= 0 else 2 + min(degrees, 2)


def beacon(awareness):
    def modifier(margin):
        return -60 if margin <= -30 else 10 * int(margin / 10)

    return (awareness + 10 - icepool.d100).map(modifier)


@cache
def days(base, steering):
    return (steering - icepool.d100).map(lambda margin: ceil(base * multiplier(margin)))


class Loaded(StandingOrders):
    def __init__(self, plan, *faces):
        faces = iter(faces)
        super().__init__(lambda: (next(faces) - 0.5) / 100)
        self.tracks = plan.tracks()


def after(beat, plan, *faces, **state):
    sailing = RULESET.voyage_type(plan, **state)
    RULESET.beats[beat](sailing, Loaded(plan, *faces))
    return sailing


@pytest.mark.parametrize("base", [1, 7, 30, 101])
@pytest.mark.parametrize(("passage", "bonus"), [("established", 30), ("open", 20), ("unknown", -10)])
def test_every_pair_of_faces_gives_the_books_durations(base, passage, bonus):
    plan, ours = plan_of(voyage({"base_days": base, "passage": passage})), Counter()
    sightings = (after("astronomican", plan, face) for face in range(1, 101))
    for (degrees, lost), count in Counter((each.beacon, each.beacon_lost) for each in sightings).items():
        for face in range(1, 101):
            ours[after("steering", plan, face, beacon=degrees, beacon_lost=lost).duration] += count
    exact = beacon(45).map(lambda light: days(base, target(50, bonus + light)))
    assert icepool.Die(ours).simplify().equals(exact.simplify())


@pytest.mark.parametrize(
    ("component", "added"),
    [("Geller Field", 0), ("Belecane", -20), ("Warp Antenna", -10), ("Albanov 1", 20)],
)
@pytest.mark.parametrize("charted", [False, True])
def test_every_face_of_the_encounter_die_gives_the_books_row(component, added, charted):
    plan = plan_of(voyage(ship={"components": [component]}))
    ours = [after("encounter_roll", plan, face, charted=charted).coming for face in range(1, 101)]
    assert ours == [row_at(face + added + 20 * charted) for face in range(1, 101)]


def exact_counts(base, nav_bonus=0, rolls=1, every=5):
    """The mean days, and the mean count of each row. Stages III and IV depend on the same beacon."""
    mean_days, counts = 0, Counter()
    for light, weight in beacon(45).items():
        share, taken = Fraction(weight, 100), days(base, target(50, 20 + light + nav_bonus))
        mean_days += share * taken.mean()
        mean_rolls = taken.map(lambda n: max(1, n // every)).mean()
        charted = (icepool.d100 <= target(50, 10 + light + nav_bonus)).map(lambda passed: 20 * passed)
        rows = (icepool.d100.highest(rolls) + charted).map(row_at)
        for row in ROWS:
            counts[row] += share * mean_rolls * rows.probability(row)
    return mean_days, counts


def agrees(tally, figure, exact):
    mean, margin = tally.mean(figure)
    return abs(mean - exact) <= 2 * margin


@pytest.mark.parametrize(
    ("base", "components", "book"),
    [
        (3, [], {"base": 3}),
        (30, [], {"base": 30}),
        (30, ["Warpsbane Hull"], {"base": 30, "nav_bonus": 10, "rolls": 2}),
        (30, ["Miloslav"], {"base": 15, "every": 3}),
    ],
)
def test_a_forecast_meets_the_exact_days_and_encounters(base, components, book):
    plan = plan_of(voyage({"base_days": base}, {"components": components}), NO_EVENTS)
    tally, (mean_days, counts) = sample(RULESET, plan, RUNS, "1"), exact_counts(**book)
    assert agrees(tally, "ship_days", mean_days) and agrees(tally, "real_days", 12 * mean_days)
    # A row that is rare enough may never come up.
    assert [row for row in ROWS if counts[row] > 0.005 and not agrees(tally, row, counts[row])] == []


def test_a_forecast_goes_off_course_as_often_as_a_failure_shows_a_nine():
    def strays(light, roll):
        return roll > target(50, 20 + light) and "9" in str(roll)

    exact = float(icepool.map(strays, beacon(45), icepool.d100).probability(True))
    share, _ = sample(RULESET, plan_of(voyage({"base_days": 1}), NO_EVENTS), RUNS, "1").share("off-course")
    assert share == pytest.approx(exact, abs=4 * sqrt(exact * (1 - exact) / RUNS))


def test_the_odds_count_what_events_cost():
    event = {"losses": {"morale": "1d5"}, "test": {"skill": "command", "failed": {"losses": {"crew": 2}}}}
    tally = sample(RULESET, plan_of(voyage(), only(event, "warp_storm")), RUNS, "1")
    storms = exact_counts(20)[1]["warp_storm"]
    assert agrees(tally, "morale_lost", 3 * storms) and agrees(tally, "crew_lost", 0.45 * 2 * storms)


@pytest.mark.parametrize(
    "route",
    [
        {"base_days": 7, "charts": "best"},
        {"base_days": 40, "charts": "none"},
        {"base_days": 120, "charts": "common"},
        {"base_days": 10, "passage": "familiar"},
    ],
)
@pytest.mark.parametrize("components", [[], ["Runecaster", "Markov 2"], ["Warpsbane Hull"]])
def test_a_lanes_estimate_keeps_near_the_forecast(route, components):
    plan = plan_of(voyage(route, {"components": components}))
    tally = sample(RULESET, plan, 500, "1")
    estimate = RULESET.lane_rules(type(plan), plan.tables, plan.rulings, None).estimator(plan)(route)
    assert estimate.chance == pytest.approx(tally.share("arrived")[0], abs=0.08)
    assert estimate.time == pytest.approx(tally.mean("ship_days")[0], rel=0.25)


def test_the_odds_shuffle_the_gms_own_events_in_with_ours():
    rules = only({"losses": {"crew": 1}}, "warp_storm") | house(deck("row", "warp_storm", GHOST))
    tally, storms = sample(RULESET, plan_of(voyage(), rules), RUNS, "1"), exact_counts(20)[1]["warp_storm"]
    assert agrees(tally, "crew_lost", storms / 2) and agrees(tally, "morale_lost", 3 * storms / 2)

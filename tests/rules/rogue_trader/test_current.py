import pytest

from tests.rules.rogue_trader.ship import DAYS, MAW, fact, meet, play, said

SHORTER, LONGER = (2, 1), (2, 2)


@pytest.mark.parametrize(
    ("direction", "rolls", "same_direction", "signed"),
    [
        (LONGER, [37], 37, 37),
        (SHORTER, [37], -37, -37),
        (LONGER, [2], 2, 2),
        (LONGER, [99], 99, 99),
        (LONGER, [100, 30], 130, 130),
        (SHORTER, [100, 30], -130, -130),
        (LONGER, [1, 30], 31, -29),
        (SHORTER, [1, 30], -31, 29),
        (LONGER, [100, 1, 100, 5], 206, 6),
    ],
)
def test_a_current_moves_only_the_real_days(direction, rolls, same_direction, signed):
    dice = [direction, *((100, roll) for roll in rolls)]
    for fury, shift in (("same-direction", same_direction), ("signed", signed)):
        run = meet("current", dice, state={"real_days": 50, "ship_days": 4}, rulings={"current_fury": fury})
        assert (run.beat, run.state["real_days"], run.state["ship_days"]) == ("steering_check", 50 + shift, 4)


def test_real_days_are_secret_from_the_current_on():
    run = play("steering_check", [61, *DAYS, LONGER, 37, 60, *DAYS])
    assert [(roll.label.en, roll.secret) for roll in run.of_kind("roll")] == [
        ("Days aboard", False),
        ("Real days", False),
        ("Shorter (1) or longer (2)", True),
        ("Days adrift", True),
        ("Days aboard", False),
        ("Real days", True),
    ]
    assert [event.secret for event in run.told("current.longer")] == [True]
    assert (fact(run, "Real days").secret, fact(run, "Days aboard").secret) == (True, False)
    assert not [
        event for event in run.events if not event.secret and "37" in event.text.en and event.kind != "seal"
    ]


@pytest.mark.parametrize(
    ("beat", "dice", "changes", "days"),
    [
        ("leaving", [], {}, 87),
        ("leaving", [(10, 7)], {"components": ["Markov 2"]}, 80),
        ("steering_check", [61, *DAYS], {"route": MAW}, 137),
        ("storm_round", [1, 2, 3], {"answers": {"storm": "leave"}}, 87),
    ],
    ids=["on arrival", "after the engine's saving", "at a Station", "in deep space"],
)
def test_the_astropath_gives_the_date_once_the_ship_is_out(beat, dice, changes, days):
    run = play(beat, dice, state={"adrift_in_time": True, "checks": 1, "real_days": 87}, **changes)
    [contact] = said(run, "current.contact")
    assert contact.endswith(f" {days} days.")
    assert not fact(run, "Real days").secret

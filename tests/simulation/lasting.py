"""Where the oracle expects a ship's conditions to stand."""

from tests.bridge.tabs import SHIP


def check(world, legs):
    """The record has what the ship set out with, moved by each line that stands. Returns their number."""
    lines = (line for leg in legs for line in leg.log() if not (line.struck or line.undone))
    kept = [line.event for line in lines if line.event.kind == "kept" and line.event.book == "conditions"]
    expected = legs[0].plan.ship.conditions.levels()
    for each in kept:
        expected[each.name] += each.values["now"] - each.values["was"]
    found = world.ships[SHIP].conditions.levels()
    assert found == expected, f"The ship's record has {found}, and its logs make {expected}."
    return len(kept)

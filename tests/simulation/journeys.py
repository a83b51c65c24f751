"""The chart that half of the simulated ships cross, and where the oracle expects to find them."""

from tests.bridge.sailing import LANES, PLACES
from tests.bridge.tabs import SHIP
from voidhelm_rules.places import Position

START = "toll"
GOALS = ("lantern", "lantern", "lantern", "rest", "rest", "isle")
AIMS = ("safest", "safest", "safest", "fewest-legs")


def lay_chart(world):
    world.chart.change([*PLACES, *LANES])
    world.chart.ships.move({SHIP: Position(place=START)})


def on_the_chart(ship, chance):
    """The same ship, with a course in place of its route."""
    edits = {path: value for path, value in ship.edits.items() if not path.startswith("route.")}
    return ship._replace(edits=edits | {"chart.to": chance.pick(GOALS), "chart.way": chance.pick(AIMS)})


def check_position(world, legs):
    """The legs follow one another, and the ship is where their logs leave it."""
    ship, sailed, here = world.ships[SHIP], [], START
    for number, voyage in enumerate(legs):
        assert len(sailed) == number == voyage.setup.journey.leg, "A leg was skipped, repeated or cut short."
        leg = voyage.setup.journey.here
        assert leg.start == here, f"Leg {number} set out from {leg.start}, and the ship was at {here}."
        if voyage.save.ending == "arrived":
            sailed.append((here, here := leg.end))
    assert ship.sailed == sailed, f"The chart shows {ship.sailed} as sailed, and the logs {sailed}."
    assert not ship.ahead, "The journey is over, and the chart still shows a way ahead."

    told = [line.event.text for line in legs[-1].log() if not line.struck]
    if landfalls := [text for text in told if text.key.endswith("landfall.at")]:
        assert world.chart.place(ship.position.place).name == landfalls[-1].values["place"]
    elif legs[-1].save.ending == "arrived":
        assert ship.position == Position(place=here), f"It arrived at {here}, and lies at {ship.position}."
    else:
        ends = {ship.position.place, ship.position.towards} - {""}
        assert ends <= {leg.start, leg.end}, f"It left its lane, for {ship.position}."

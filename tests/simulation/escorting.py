"""A second ship that sails as an escort, with a sheet of her own for the faults to strike."""

from copy import deepcopy

from tests.bridge.tabs import SHIP
from voidhelm_rules.escorts import in_company

ESCORT = "Actor.escort"


def is_due(seed):
    """A quarter of seeds, in runs of six, which cover each ruleset with and without a chart."""
    return seed // 6 % 4 == 0


def with_escort(ship):
    """She is the lead's sister, with nobody aboard and a poor pilot, so that she is often damaged."""
    if not ship.boxes:
        return ship
    sister = deepcopy(ship.actors["ship"]) | {"name": "Sword"}
    if is_freighter := "crewmembers" in sister["system"]:
        sister["system"]["crewmembers"] = []
    else:
        sister["system"]["crew"]["namedCrew"] = {}
    return ship._replace(
        actors=ship.actors | {"escort": sister},
        boxes={("escort", track): box for (who, track), box in ship.boxes.items() if who == "ship"}
        | ship.boxes,
        edits=ship.edits | {"escorts.0.ship": ESCORT, "escorts.0.pilot": "1D" if is_freighter else "5"},
    )


def check(world, legs):
    """She lies with the lead ship for as long as she keeps its company. Returns her sheet's changes."""
    if not legs[0].setup.escorts:
        return 0
    escort, last = world.ships[ESCORT], legs[-1]
    if escort.follows:
        assert escort.position == world.ships[SHIP].position, f"The escort strayed to {escort.position}."
    elif last.setup.escorts and last.log()[-1].event.kind == "ending":
        assert in_company(last.plan, last.save.tracks) == [False], "A sound escort was left behind."
    assert not world.voyages.escorted_by(escort), "The voyage is over, and the escort is not free."
    events = (line.event for voyage in legs for line in voyage.log())
    return sum(each.kind == "change" and each.track.escort == 0 and not each.by_hand for each in events)

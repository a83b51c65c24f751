"""Where a ship lies as it makes port, and what the sender may say that place is."""

from typing import NamedTuple

from voidhelm_rules.chart.ways import Leg
from voidhelm_rules.inputs import Raw
from voidhelm_rules.places import Chart, Place
from voidhelm_rules.ports.plan import KINDS
from voidhelm_rules.voidship.port.plan import MOST_LANES

from ..play.journeys import has_arrived
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from .choices import arrived_at
from .ships.ship_draft import ShipDraft

PORT, SETTLED, EMPTY, VOID = KINDS


class Berth(NamedTuple):
    """The first of the `kinds` is the likeliest. `place` is an id, and `lanes` are those out of it, by id."""

    name: str
    kinds: tuple[str, ...]
    place: str = ""
    lanes: dict[str, Leg] = {}


def berth_of(world: WorldTransaction, ship: ShipDraft, sailed: StoredVoyage | None) -> Berth:
    """The chart is the judge for a player. The GM may say otherwise, and so may anyone with no chart."""
    if not (position := ship.record.position):
        return _off_the_chart(sailed)
    place = world.chart.place(position.place)
    if not place or position.towards or position.adrift or (place.hidden and not ship.in_secret):
        berth = Berth("", (VOID,))
    else:
        kinds = (PORT,) if place.port else (SETTLED, EMPTY, VOID)
        # The chart's lanes are the crew's, so a rival's purchase must not improve them.
        lanes = {} if ship.in_secret else _lanes_from(world.chart.current, place)
        berth = Berth(place.name, kinds, place.id, lanes)
    if ship.request.sender.gm:
        return berth._replace(kinds=tuple(dict.fromkeys((*berth.kinds, *KINDS))))
    return berth


def _off_the_chart(sailed: StoredVoyage | None) -> Berth:
    if not sailed:
        return Berth("", KINDS)
    if not has_arrived(sailed):
        return Berth("", (VOID, PORT, SETTLED, EMPTY))
    return Berth(arrived_at(sailed), KINDS)


def _lanes_from(chart: Chart, place: Place) -> dict[str, Leg]:
    """Nobody sells charts of what the crew has yet to find."""
    lanes: dict[str, Leg] = {}
    for lane in chart.lanes.values():
        if place.id in (lane.start, lane.end) and not lane.hidden and len(lanes) < MOST_LANES:
            far = lane.end if lane.start == place.id else lane.start
            if not chart.places[far].hidden:
                lanes[lane.id] = Leg(start=place.id, end=far, lane=lane.id, route=lane.route)
    return lanes


def lanes_on_sale(world: WorldTransaction, berth: Berth) -> list[Raw]:
    """As `[port]` lists them. Each is named for the place that it leads to."""
    rules, places = world.rules.in_force().lanes, world.chart.current.places if berth.lanes else {}
    return [
        {"id": key, "name": places[leg.end].name, "charts": rules.own(leg.route).get("charts")}
        for key, leg in berth.lanes.items()
    ]

"""What the table does when a journey halts: sail the next leg, or stop there."""

from voidhelm_rules.chart.file import known
from voidhelm_rules.chart.lengths import route_of
from voidhelm_rules.chart.search import plans_of
from voidhelm_rules.chart.ways import Way
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput, Refusal
from voidhelm_rules.places import Chart, Position

from ..play.attachments import require_sheets
from ..play.journeys import Journeys
from ..play.rights import require_owner
from ..play.views import commanders
from ..protocol.inbound import FillForm, Request, SteerJourney
from ..state.journeys import Journey
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.world import Settings
from .choices import redraft, still_chosen
from .course import chart_of
from .departure import Departure, controls_for, depart
from .escorts import Company
from .ships.ship_draft import ShipDraft


def steer(world: WorldTransaction, request: Request, order: SteerJourney) -> str:
    """Returns the id of the voyage that the ship is then on, or has stopped after."""
    last = world.voyages[order.voyage]
    sailed = world.voyages.sailed_before(last)
    if not (last.is_halted and sailed and (journey := last.part_of)):
        raise Refusal("journey_decided")
    if order.action == "stop":
        require_sheets(last, request)
        require_owner(request.sender, commanders(last), "not_your_ship")
        Journeys.of(world).stop(last)
        return last.id

    company = Company(world, request, FillForm(do="form", form="voyage", subject=last.setup.subject))
    with company.reading():
        ship = _read_afresh(world, request, last)
    if ship.record.position != (here := Position(place=journey.here.end)):
        raise Refusal("moved_since", place=journey.places[journey.leg + 1].name)
    draft = redraft(ship, sailed)
    given, aboard, _ = draft.tidied()
    journey = journey.model_copy(update={"leg": journey.leg + 1, "moored": here}, deep=True)
    _follow_chart(journey, chart := chart_of(world, ship), ship.rules)
    try:
        given |= company.entries(ship)
        (plan,) = plans_of(Way(legs=[journey.here], best_for=[]), ship.rules, given, chart)
    except BadInput as bad:
        raise Refusal(
            "cannot_sail_on",
            cause=bad.problems[0].cause if bad.problems[0].key.endswith(".ship") else str(bad.problems[0]),
        ) from None
    before = sailed.save.controls
    controls = controls_for(Settings.of(world.documents), plan, before.pace, before.paced_by_gm)
    controls.modifiers = [each for each in before.modifiers if each.lasting]
    controls.waved_for_now = list(before.waved_for_now)
    sparing = {sailed.setup.officers.get(seat) for seat in before.sparing}
    controls.sparing = [seat for seat, officer in enumerate(aboard) if officer.id in sparing]
    escorts = list(company.sailing.values())
    departure = Departure(plan, aboard, controls, still_chosen(ship, sailed), journey, escorts=escorts)
    return depart(world, ship, departure, last)


def _follow_chart(journey: Journey, chart: Chart, rules: Rules) -> None:
    """Bring the coming leg and the places' names up to date, since the GM may have edited the chart."""
    leg, places = journey.here, known(chart).places
    for waypoint in journey.places:
        waypoint.name = places[waypoint.id].name if waypoint.id in places else waypoint.name
    lane = known(chart).lanes.get(leg.lane)
    if (
        not lane
        or {lane.start, lane.end} != {leg.start, leg.end}
        or (lane.one_way and lane.start != leg.start)
    ):
        raise Refusal("lane_gone", place=journey.places[journey.leg + 1].name)
    stopping = len(journey.ahead) == 1 or leg.end in journey.stops
    leg.route = rules.lanes.leg(route_of(chart, rules, lane), places[leg.start], places[leg.end], stopping)


def _read_afresh(world: WorldTransaction, request: Request, last: StoredVoyage) -> ShipDraft:
    """Whoever could decide for the ship on the last leg may sail on, even if they own only an officer.

    The tab says who owns an actor once it has attached that actor, so the right is checked afterwards.
    """
    sender = request.sender
    for_the_ship = sender.model_copy(update={"owns": [*sender.owns, *commanders(last)]})
    order = FillForm(do="form", form="voyage", subject=last.setup.subject)
    ship = ShipDraft(world, request.model_copy(update={"sender": for_the_ship}), order)
    require_owner(sender, commanders(last), "not_your_ship")
    return ship

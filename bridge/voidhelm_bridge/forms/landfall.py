"""The GM's window for saying where a ship ended up, when its leg did not end in an arrival."""

from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Overruled
from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.inputs import Raw
from voidhelm_rules.places import Chart, Place, Position
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..play.logbook import Logbook
from ..play.rights import require_gm
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..state.transaction import WorldTransaction
from .filling import fill
from .outcome import Done, Outcome, Show

PLACES_OFFERED = 12


def landfall_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    require_gm(request.sender)
    voyage = world.voyages[order.voyage]
    if voyage.state.outcome.next_voyage:
        raise Refusal("landed_since")
    position, chart = world.ships[voyage.setup.subject].position, world.chart.current
    if not (voyage.state.outcome.astray and position and position.place in chart.places):
        raise Refusal("nothing_to_settle")
    nearby = {place.id: place for place in _nearby(chart, position, request.private)}
    choices = [Choice(key="", label=SAY("landfall.choose"))] + [
        Choice(
            key=key, label=SAY("landfall.hidden", place=place.name) if place.hidden else Text(en=place.name)
        )
        for key, place in nearby.items()
    ]

    def lay_out(draft: Raw) -> list[Section]:
        form = Form(SAY, draft)
        form.section("landfall")
        form.field(
            "place", "choice", SAY("landfall.place"), choices=choices, note=SAY("landfall.note"), wide=True
        )
        form.field("adrift", "toggle", SAY("landfall.adrift"), wide=True)
        return form.sections

    blank: Raw = {"place": "", "adrift": False}
    draft, sections = fill(blank, order.edits, lay_out)
    place, adrift = nearby.get(draft["place"]), draft["adrift"] is True
    if not (order.submit and place):
        sections[0].fields[0].problem = SAY("form.missing") if order.submit else None
        title, submit = SAY("landfall.title", ship=voyage.plan.ship.name), SAY("landfall.submit")
        return Show(FormView(title=title, ruleset=voyage.ruleset.key, sections=sections, submit=submit))

    logbook, game = Logbook.of(world), world.voyages.game(voyage)
    logbook.journeys.put_ship(voyage, Position(place=place.id, adrift=adrift))
    voyage.state.outcome.placed = True
    if not (adrift or voyage.is_secret):
        world.chart.reveal([place.id])
    phrase = "landfall.at" if not adrift else "landfall.nowhere" if place.hidden else "landfall.near"
    game.events.append(Overruled(text=SAY(phrase, place=place.name), beat=voyage.save.at.number))
    logbook.enter(voyage, game, voyage.state.card)
    return Done()


def _nearby(chart: Chart, position: Position, with_hidden: bool) -> list[Place]:
    """The nearest first."""
    places = (place for place in chart.places.values() if with_hidden or not place.hidden)
    return chart.nearest(position, places, PLACES_OFFERED)

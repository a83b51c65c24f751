"""Turns a filled-in Navigate or Make port dialog into a voyage under way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voidhelm_rules.engine.game import Game
from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Event, Note
from voidhelm_rules.inputs import Raw
from voidhelm_rules.plan import Plan
from voidhelm_rules.prompts import PACES, Controls, Pace
from voidhelm_rules.text import Text
from voidhelm_rules.tracks import TrackKey

from ..config.phrases import SAY
from ..play import dates, secrecy, sheetless_tracks
from ..play.logbook import Logbook
from ..protocol.inbound import FillForm
from ..sheets.cells import Binding
from ..sheets.reading import level_in_a_file, officer_tracks, ship_model
from ..state.journeys import Choices, Journey, PortCall
from ..state.ledger import Ledgers
from ..state.ships import Officer, Values
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.voyage_records import Escorting, Secrecy, Setup
from ..state.world import Settings
from .double_booking import double_bookings
from .escorts import Sailing
from .ships.remembering import remember
from .ships.sheets_at_hand import SheetsAtHand
from .ships.ship_draft import ShipDraft


class Departure(NamedTuple):
    """`aboard` are the plan's officers, in its order, and `notes` what the table is told as it sets out."""

    plan: Plan
    aboard: list[Officer]
    controls: Controls
    choices: Choices
    journey: Journey | None
    notes: Sequence[Note] = ()
    escorts: Sequence[Sailing] = ()
    call: PortCall | None = None


def depart(world: WorldTransaction, ship: ShipDraft, departure: Departure, last: StoredVoyage | None) -> str:
    """`last` is the ship's voyage before this one. Returns the new one's id."""
    plan, sender = departure.plan, ship.request.sender
    sails_on = bool(departure.journey and departure.journey.leg)
    require_free(world, ship)
    game = Game.board(ship.ruleset, plan, world.new_seed(), departure.controls)
    stored, checked = dict(ship.record.values), list(zip(departure.aboard, plan.officers, strict=True))
    # A ship with no actor has its own Sheet for lasting changes. For any other, the GM has only this dialog.
    lasting = sender.gm and ship.record.has_actor and not (sails_on or departure.call)
    aboard = remember(world, ship, plan.ship, checked, gaps_only=not lasting)
    for escort in departure.escorts:
        _add_escort(world, ship, escort)
    hidden = Secrecy(today=world.voyages.now.time if world.voyages.now else 0) if ship.in_secret else None
    voyage = world.voyages.start(world.new_id(), _setup(ship, departure, aboard), game, hidden)
    secrecy.begin(world, voyage)
    dates.begin(world, voyage, last)
    sheetless_tracks.store(world.ships, voyage, voyage.setup.kept)
    logbook = Logbook.of(world)
    logbook.journeys.begin(voyage, last)
    cause = game.say("cause.corrected") if sender.gm else SAY("line.corrected_track", who=sender.name)
    game.events += departure.notes
    game.events += _corrected_tracks(ship.sheets, world.ledgers, voyage, cause)
    game.events += _corrected_kept_tracks(ship, stored, voyage, cause)
    voyage.state.double_booked = double_bookings(world.voyages, voyage)
    sailed = world.voyages.sailed_before(last) if sails_on else None
    is_news = not set(voyage.state.double_booked) <= set(sailed.state.double_booked if sailed else ())
    if is_news or (Settings.of(world.documents).approve_departures and not (sender.gm or sails_on)):
        voyage.state.unapproved = True
    else:
        game.proceed()
    logbook.enter(voyage, game)
    return voyage.id


def quote_for(world: WorldTransaction, order: FillForm) -> str:
    """A dialog carries its ship's latest voyage, so that one left open through a departure is refused."""
    latest = world.voyages.latest_of(order.subject)
    return latest.id if latest else ""


def under_way(world: WorldTransaction, order: FillForm) -> str:
    """The id of the voyage or port call that the ship is busy with, if any. Refuses a stale dialog."""
    if not order.subject:
        raise Refusal("no_such_ship")
    if order.submit and order.quote != quote_for(world, order):
        raise Refusal("stale_dialog")
    latest = world.voyages.latest_of(order.subject)
    return latest.id if latest and latest.ending is None and not world.voyages.is_damaged(latest.id) else ""


def chosen_pace(given: Raw, settings: Settings) -> Pace:
    return next((pace for pace in PACES if pace == given.get("pace")), settings.pace)


def require_free(world: WorldTransaction, ship: ShipDraft) -> None:
    if world.voyages.escorted_by(ship.record):
        raise Refusal("escorting")


def _add_escort(world: WorldTransaction, lead: ShipDraft, escort: Sailing) -> None:
    """Give it a record if it has none, and put its sheet with those that the voyage is tied to."""
    record, sheets = escort.ship.record, escort.ship.sheets
    record.name, record.pilot = escort.ship.start.fields["ship"]["name"], escort.pilot
    world.ships.put(record)
    if record.id in sheets.readings:
        lead.sheets.readings[record.id] = sheets.readings[record.id]
        lead.sheets.settled[record.id] = sheets.settled[record.id]


def controls_for(settings: Settings, plan: Plan, pace: Pace, by_gm: bool) -> Controls:
    return Controls(
        pace=pace,
        paced_by_gm=by_gm or pace == settings.pace,
        waved_through=settings.waved_through.get(plan.ruleset, []),
        always_holds=True,
        review_losses=settings.review_losses,
    )


def _setup(ship: ShipDraft, departure: Departure, aboard: list[Officer]) -> Setup:
    plan = departure.plan
    tracks, readings, sheets = plan.tracks(), ship.sheets.readings, [officer.sheet for officer in aboard]
    bindings: dict[TrackKey, Binding] = {}

    def bind(uuid: str, seat: int | None) -> None:
        for track, cell in readings[uuid].cells.items():
            bindings[TrackKey.of(track, seat)] = Binding(actor=uuid, cell=cell)

    if ship.record.id in readings:
        bind(ship.record.id, None)
    on_sheet = {*bindings, *ship.sheets.ship}
    unbound = [TrackKey.of(track) for track in ship_model(ship.ruleset).model_fields if track not in on_sheet]
    for seat, uuid in enumerate(sheets):
        if uuid:
            bind(uuid, seat)
        unbound += (TrackKey.of(track, seat) for track in officer_tracks(ship.ruleset))
    escorts = []
    for place, (escort, _) in enumerate(departure.escorts):
        key, own = escort.record.id, escort.sheets
        for track, cell in own.readings[key].cells.items() if key in own.readings else ():
            bindings[TrackKey.of_escort(track, place)] = Binding(actor=key, cell=cell)
        fields = ship_model(ship.ruleset).model_fields
        unbound += (TrackKey.of_escort(track, place) for track in fields if track not in own.ship)
        crew = {officer.sheet: officer.name or "" for officer in escort.start.officers if officer.sheet}
        escorts.append(Escorting(id=key, crew=crew))
    return Setup(
        escorts=escorts,
        subject=ship.record.id,
        plan=plan.model_dump(mode="json"),
        bindings={track: binding for track, binding in bindings.items() if track in tracks},
        owners=ship.owners,
        officers={seat: officer.id for seat, officer in enumerate(aboard)},
        seats={
            seat: uuid for seat, uuid in enumerate(sheets) if uuid and ship.sheets.characters[uuid].player
        },
        kept=[track for track in unbound if track in tracks and track not in bindings],
        choices=departure.choices,
        journey=departure.journey,
        port_call=departure.call,
    )


def _corrected_tracks(
    sheets: SheetsAtHand, ledgers: Ledgers, voyage: StoredVoyage, cause: Text
) -> list[Event]:
    """The sheet is the truth for a track, so one that was put right in the dialog is put right there too."""
    changes: list[Event] = []
    settled = {actor: dict(values) for actor, values in sheets.settled.items()}
    # Maxima go first, to make room for the values.
    for track, binding in sorted(voyage.setup.bindings.items(), key=lambda item: not item[0].is_maximum):
        ledger = ledgers[binding.actor]
        if not ledger.queue:
            reading = sheets.readings[binding.actor]
            ledger.values |= reading.values
            # Importing over an actor wipes its receipts, and its hand edits must still be believed.
            if ledger.receipt and ledger.receipt not in reading.receipts:
                ledger.receipt = ""
                ledgers.put(binding.actor)
        values = settled[binding.actor]
        found = binding.cell.level(values) or 0
        if found != (sailing := voyage.save.tracks[track]):
            changes.append(voyage.builder.changed(track, found, sailing, cause))
            # A track that is stored as what it has lost moves with its maximum.
            values |= binding.cell.move(values, sailing - found)
    return changes


def _corrected_kept_tracks(
    ship: ShipDraft, stored: Values, voyage: StoredVoyage, cause: Text
) -> Iterator[Event]:
    """The same for tracks that Voidhelm keeps. Those of a new ship or a new officer correct nothing."""
    known = ship.sheets.characters | {officer.id: officer for officer in ship.start.officers}
    for track in (each for each in voyage.setup.kept if each.escort is None):
        if track.seat is None:
            written = stored.get(track.name)
        else:
            officer = known.get(voyage.setup.officers[track.seat])
            written = officer.values.get(track.name) if officer else None
        found, sailing = level_in_a_file(ship.ruleset, track.name, written), voyage.save.tracks[track]
        if found is not None and found != sailing:
            yield voyage.builder.changed(track, found, sailing, cause)

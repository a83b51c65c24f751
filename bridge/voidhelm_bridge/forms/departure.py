"""Turns a filled-in Navigate dialog into a voyage under way."""

from voidhelm_rules.engine.game import Game
from voidhelm_rules.events import Event, Note
from voidhelm_rules.plan import Plan
from voidhelm_rules.prompts import Controls, Pace
from voidhelm_rules.text import Text
from voidhelm_rules.tracks import TrackKey

from ..play import sheetless_tracks
from ..play.logbook import Logbook
from ..sheets.cells import Binding
from ..sheets.reading import officer_tracks, ship_model
from ..state.ledger import Ledgers
from ..state.ships import Officer
from ..state.transaction import WorldTransaction
from ..state.voyage import Setup, StoredVoyage
from ..state.world import Settings
from .sheets_at_hand import SheetsAtHand
from .ship_draft import ShipDraft


def depart(
    world: WorldTransaction,
    ship: ShipDraft,
    plan: Plan,
    aboard: list[Officer],
    pace: Pace,
    corrections: list[Text],
) -> str:
    """`aboard` are the plan's officers, in its order. Returns the voyage's id."""
    settings = Settings.of(world.documents)
    controls = Controls(
        pace=pace,
        paced_by_gm=ship.request.sender.gm or pace == settings.pace,
        waved_through=settings.waved_through.get(plan.ruleset, []),
        review_losses=settings.review_losses,
    )
    game = Game.board(ship.ruleset, plan, world.new_seed(), controls)
    aboard = ship.remember(plan.ship, aboard, plan.officers)
    voyage = world.voyages.start(world.new_id(), _setup(ship, plan, aboard), game)
    sheetless_tracks.store(world.ships, voyage, voyage.setup.kept)
    game.events += (Note(text=text, tone="gm") for text in corrections)
    game.events += _corrected_tracks(ship.sheets, world.ledgers, voyage)
    game.proceed()
    Logbook.of(world).enter(voyage, game)
    return voyage.id


def _setup(ship: ShipDraft, plan: Plan, aboard: list[Officer]) -> Setup:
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
        if not uuid:
            unbound += (TrackKey.of(track, seat) for track in officer_tracks(ship.ruleset))
        # The same character picked twice is bound once, or they would take each wound twice.
        elif sheets.index(uuid) == seat:
            bind(uuid, seat)
    return Setup(
        subject=ship.record.id,
        plan=plan.model_dump(mode="json"),
        bindings={track: binding for track, binding in bindings.items() if track in tracks},
        owners=ship.owners,
        officers={seat: officer.id for seat, officer in enumerate(aboard)},
        seats={
            seat: uuid for seat, uuid in enumerate(sheets) if uuid and ship.sheets.characters[uuid].player
        },
        kept=[track for track in unbound if track in tracks],
    )


def _corrected_tracks(sheets: SheetsAtHand, ledgers: Ledgers, voyage: StoredVoyage) -> list[Event]:
    """The sheet is the truth for a track, so one that was put right in the dialog is put right there too."""
    changes: list[Event] = []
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
        found = binding.cell.level(sheets.settled[binding.actor]) or 0
        if found != (sailing := voyage.save.tracks[track]):
            changes.append(
                voyage.builder.changed(track, found, sailing, voyage.builder.say("cause.corrected"))
            )
    return changes

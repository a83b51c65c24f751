"""Turns a filled-in Navigate dialog into a voyage under way."""

from voidhelm_rules.engine.game import Game
from voidhelm_rules.events import Event, Note
from voidhelm_rules.inputs import Raw
from voidhelm_rules.plan import Plan
from voidhelm_rules.prompts import Controls, Pace
from voidhelm_rules.table import officer_track
from voidhelm_rules.text import Text
from voidhelm_rules.tracks import TrackKey

from ..play import logbook, sheetless_tracks
from ..sheets.cells import Binding
from ..sheets.reading import officer_tracks, ship_model
from ..state.voyage import Setup, State, StoredVoyage
from .ship_draft import ShipDraft


def depart(muster: ShipDraft, plan: Plan, officers: list[Raw], pace: Pace, corrections: list[Text]) -> str:
    """`officers` are the dialog's rows, in the order of the plan's. Returns the voyage's id."""
    sitting, services, settings = muster.sitting, muster.sitting.services, muster.sitting.settings()
    waved_through = settings.waved_through.get(plan.ruleset, [])
    controls = Controls(
        pace=pace,
        paced_by_gm=muster.request.sender.gm or pace == settings.pace,
        waved_through=waved_through,
        review_losses=settings.review_losses,
    )
    game = Game.board(muster.ruleset, plan, services.new_seed(), controls)
    setup = _setup(muster, plan, [row.get("sheet") for row in officers])

    voyage, voyages = services.new_id(), sitting.store.voyages
    key = voyages.add(
        voyage, sitting.world, muster.subject, plan.ship.name, plan.heading(game.say), setup.model_dump_json()
    )
    passage = StoredVoyage(voyages, key, voyage, sitting.world, setup, State(save=game.save), plan)
    sitting.hold(passage)

    checked = plan.model_dump(mode="json", include={"ship", "officers"}, exclude_none=True)
    muster.remember(
        checked["ship"], [row | officer for row, officer in zip(officers, checked["officers"], strict=True)]
    )
    sheetless_tracks.store(sitting, passage, setup.kept)
    game.events += (Note(text=text, tone="gm") for text in corrections)
    game.events += _corrected_tracks(muster, passage)
    game.proceed()
    logbook.enter(sitting, passage, game)
    return voyage


def _setup(muster: ShipDraft, plan: Plan, sheets: list[str | None]) -> Setup:
    tracks, bindings, seats = plan.tracks(), {}, {}
    if ship := muster.readings.get(muster.subject):
        bindings = {track: Binding(actor=ship.uuid, cell=cell) for track, cell in ship.cells.items()}
    on_sheet = {*bindings, *muster.found.get(muster.subject, ())}
    unbound = [track for track in ship_model(muster.ruleset).model_fields if track not in on_sheet]
    for seat, uuid in enumerate(sheets):
        # The same character picked twice is bound once, or they would take each wound twice.
        if uuid and sheets.index(uuid) == seat:
            cells = muster.readings[uuid].cells
            bindings |= {
                officer_track(track, seat): Binding(actor=uuid, cell=cell) for track, cell in cells.items()
            }
        if uuid and muster.found[uuid].get("player"):
            seats[seat] = uuid
        if not uuid:
            unbound += (officer_track(track, seat) for track in officer_tracks(muster.ruleset))
    return Setup(
        subject=muster.subject,
        plan=plan.model_dump(mode="json"),
        bindings={track: binding for track, binding in bindings.items() if track in tracks},
        owners=muster.owners,
        seats=seats,
        kept=[track for track in unbound if track in tracks],
    )


def _corrected_tracks(muster: ShipDraft, passage: StoredVoyage) -> list[Event]:
    """The sheet is the truth for a track, so one that was put right in the dialog is put right there too."""
    changes: list[Event] = []
    # Maxima go first, to make room for the values.
    for track, binding in sorted(
        passage.setup.bindings.items(), key=lambda item: not item[0].endswith("_max")
    ):
        ledger = muster.sitting.ledger(binding.actor)
        if not ledger.queue:
            reading = muster.readings[binding.actor]
            ledger.values |= reading.values
            # Importing over an actor wipes its receipts, and its hand edits must still be believed.
            if ledger.receipt and ledger.receipt not in reading.receipts:
                ledger.receipt = ""
                muster.sitting.put(ledger, binding.actor)
        found = binding.cell.level(muster.sheets.settled[binding.actor]) or 0
        sailing = passage.save.tracks[TrackKey(track)]
        if found != sailing:
            changes.append(passage.builder.changed(track, found, sailing, muster.say("cause.corrected")))
    return changes

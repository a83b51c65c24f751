"""The page in a ship's journal folder that lists its voyages and port calls."""

from voidhelm_rules.escorts import escort_names, fates, in_company
from voidhelm_rules.tracks import TrackKey

from ..config.phrases import SAY
from ..protocol.record import RecordPage, RecordRow, ShownDate
from ..state.chores import document_id
from ..state.ship_records import VOYAGES_A_PAGE, ShipRecord, page_id, page_number
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages
from ..store.documents import Documents
from ..store.voyages import Summary
from .dates import shown_dates
from .public import public_dates

REVISIONS_A_VOYAGE = 100_000


def enter_in_records(world: WorldTransaction, voyage: StoredVoyage) -> list[RecordPage]:
    """Call whenever a voyage's log goes to the journal. Returns its ship's page, and then each escort's."""
    summary = voyage.summary
    pages = [_enter(world, voyage, summary, _row(voyage))]
    for place, (escort, name) in enumerate(zip(voyage.setup.escorts, escort_names(voyage.plan), strict=True)):
        # It goes on the page that the escort's next voyage of its own would have gone on.
        number = world.voyages.count_before(escort.id, voyage.key) + 1
        as_its_own = summary._replace(subject=escort.id, ship=name, number=number)
        pages.append(_enter(world, voyage, as_its_own, _escort_row(voyage, place)))
    return pages


def _enter(world: WorldTransaction, voyage: StoredVoyage, summary: Summary, row: RecordRow) -> RecordPage:
    key, number = page_id(summary), page_number(summary)
    record = world.documents.get(ShipRecord, key) or _from_logs(world, summary.subject, number)
    record.rows[voyage.key] = row
    # Following the voyage outruns Foundry's copy, even after damage or a restored backup has set a page back.
    record.revision = max(record.revision + 1, summary.number * REVISIONS_A_VOYAGE + voyage.state.revision)
    world.documents.put(record, key)

    ship = world.ships[summary.subject].name or summary.ship
    title = SAY("journal.record", ship=ship)
    return RecordPage(
        id=key,
        revision=record.revision,
        title=SAY("journal.part", title=title, n=number + 1) if number else title,
        subject=summary.subject,
        ship=ship,
        folder=document_id(summary.subject, "folder"),
        rows=[each for _, each in sorted(record.rows.items())],
    )


def listed_dates(
    listed: list[Summary], voyages: WorldVoyages, documents: Documents
) -> dict[str, list[ShownDate]]:
    """What players may know of each voyage's dates, by its id. Only those with no row yet are opened."""
    pages = {key: documents.get(ShipRecord, key) or ShipRecord() for key in set(map(page_id, listed))}
    rows = {each.id: pages[page_id(each)].rows.get(each.key) for each in listed}
    unrecorded = (each.id for each in listed if each.secret or not each.ending)
    rows |= {each.id: _row(each) for each in voyages.readable(unrecorded)}
    return {voyage: row.dates if row else [] for voyage, row in rows.items()}


def _from_logs(world: WorldTransaction, ship: str, page: int) -> ShipRecord:
    """A page that is new, or damaged, starts with the logs that the journal already has, 0.1.0's included."""
    first = page * VOYAGES_A_PAGE + 1
    summaries = world.voyages.numbered(ship, range(first, first + VOYAGES_A_PAGE))
    voyages = world.voyages.readable(each.id for each in summaries)
    return ShipRecord(rows={voyage.key: _row(voyage) for voyage in voyages if voyage.state.in_journal})


def _row(voyage: StoredVoyage) -> RecordRow:
    say, ending, dates = voyage.builder.say, voyage.save.ending, public_dates(shown_dates(voyage))
    return RecordRow(
        log=document_id(voyage.id, "log"),
        heading=voyage.plan.heading(say),
        dates=dates if ending else dates[:1],
        ending=say.name("ending", ending) if ending else None,
        toll=voyage.builder.toll(voyage.save.tracks) if ending else [],
    )


def _escort_row(voyage: StoredVoyage, place: int) -> RecordRow:
    """It has the voyage's ending if it kept formation, and only its own losses."""
    row, plan, tracks = _row(voyage), voyage.plan, voyage.save.tracks
    row.heading = SAY("journal.escorting", heading=row.heading, ship=plan.ship.name)
    if row.ending:
        starts = {TrackKey(key): level for key, level in plan.tracks().items()}
        row.toll = voyage.builder.toll(starts | {key: tracks[key] for key in tracks if key.escort == place})
        if not in_company(plan, tracks)[place]:
            row.ending = SAY(f"escort.fate.{fates(plan, tracks)[place]}")
    return row

"""The page in a ship's journal folder that lists its voyages and port calls."""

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


def enter_in_record(world: WorldTransaction, voyage: StoredVoyage) -> RecordPage:
    """Call whenever a voyage's log goes to the journal. Returns the page as it then stands."""
    summary = voyage.summary
    key, number = page_id(summary), page_number(summary)
    record = world.documents.get(ShipRecord, key) or _from_logs(world, summary.subject, number)
    record.rows[summary.number] = _row(voyage)
    # A restored backup raises its voyages' revisions past all that Foundry holds, and this must follow.
    record.revision = max(record.revision + 1, voyage.state.revision)
    world.documents.put(record, key)

    ship = world.ships[summary.subject].name or (world.voyages.latest_of(summary.subject) or summary).ship
    title = SAY("journal.record", ship=ship)
    return RecordPage(
        id=key,
        revision=record.revision,
        title=SAY("journal.part", title=title, n=number + 1) if number else title,
        subject=summary.subject,
        ship=ship,
        folder=document_id(summary.subject, "folder"),
        rows=[row for _, row in sorted(record.rows.items())],
    )


def listed_dates(
    listed: list[Summary], voyages: WorldVoyages, documents: Documents
) -> dict[str, list[ShownDate]]:
    """What players may know of each voyage's dates, by its id. Only those with no row yet are opened."""
    pages = {key: documents.get(ShipRecord, key) or ShipRecord() for key in set(map(page_id, listed))}
    rows = {each.id: pages[page_id(each)].rows.get(each.number) for each in listed}
    unrecorded = (each.id for each in listed if each.secret or not each.ending)
    rows |= {each.id: _row(each) for each in voyages.readable(unrecorded)}
    return {voyage: row.dates if row else [] for voyage, row in rows.items()}


def _from_logs(world: WorldTransaction, ship: str, page: int) -> ShipRecord:
    """A page that is new, or damaged, starts with the logs that the journal already has, 0.1.0's included."""
    first, record = page * VOYAGES_A_PAGE + 1, ShipRecord()
    summaries = world.voyages.numbered(ship, range(first, first + VOYAGES_A_PAGE))
    for voyage in world.voyages.readable(each.id for each in summaries):
        # No page was ever written more often than its voyages changed, so this outruns Foundry's copy.
        record.revision += voyage.state.revision
        if voyage.state.in_journal:
            record.rows[voyage.summary.number] = _row(voyage)
    return record


def _row(voyage: StoredVoyage) -> RecordRow:
    say, ending, dates = voyage.builder.say, voyage.save.ending, public_dates(shown_dates(voyage))
    return RecordRow(
        log=document_id(voyage.id, "log"),
        heading=voyage.plan.heading(say),
        dates=dates if ending else dates[:1],
        ending=say.name("ending", ending) if ending else None,
        toll=voyage.builder.toll(voyage.save.tracks) if ending else [],
    )

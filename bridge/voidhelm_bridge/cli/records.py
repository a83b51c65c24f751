"""The commands that work on what the server has stored: logs, backups and pairings."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Column, Table

from voidhelm_rules.errors import Refusal, VoidhelmError

from ..config.phrases import explanation
from ..state.inspection import damaged_rows, listed
from ..state.voyage import StoredVoyage
from ..store import Store
from ..store.database import FILE_NAME, copy_database, is_outdated, sole_use
from ..store.errors import explained
from ..store.restoring import restore_from
from .export import as_markdown, lines_as_json
from .options import DEFAULT_DATA_DIR, AsJson, BadUsage, DataDir
from .terminal import err, out, styled


@contextmanager
def existing(data_dir: Path) -> Iterator[Store]:
    # Opening it upgrades it, which must not happen under an older server that is still running.
    alone = sole_use(data_dir) if is_outdated(data_dir / FILE_NAME) else nullcontext()
    with alone, Store(data_dir) as store, explained(store.path):
        yield store


def _table(*headings: str) -> Table:
    return Table(*(Column(heading, overflow="fold") for heading in headings), box=None, pad_edge=False)


def log(
    voyage: Annotated[
        str | None, typer.Argument(help="A voyage's id, its first few characters, or `last`.")
    ] = None,
    as_json: AsJson = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """List the stored voyages, or print one's log.

    A log is Markdown, without the GM's secrets. With --json it is whole, and `voidhelm verify` can check it.
    """
    with existing(data_dir) as store:
        if voyage is None:
            return _list(store, as_json)
        stored, typed = store.voyages.every(), voyage.strip().lower()
        matches = stored[-1:] if typed == "last" else [each for each in stored if each.id.startswith(typed)]
        if len(matches) != 1:
            raise BadUsage(f"{len(matches) or 'No'} voyages match “{voyage}”. `voidhelm log` lists them.")
        try:
            opened = StoredVoyage.load(store.voyages, matches[0])
            plan, lines = opened.plan, opened.log()
        except Refusal as refusal:
            raise VoidhelmError(explanation(refusal)) from None
    return print(json.dumps(lines_as_json(plan, lines)) if as_json else "\n".join(as_markdown(plan, lines)))


def _list(store: Store, as_json: bool) -> None:
    rows = [
        {
            "id": v.id,
            "started": v.started,
            "world": v.world,
            "ship": v.ship,
            "route": v.heading.en,
            "ending": v.ending,
        }
        for v in store.voyages.every()
    ]
    if as_json:
        print(json.dumps({"voyages": rows}))
        return
    table = _table("Id", "Started (UTC)", "World", "Ship", "Route", "Ending")
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*(styled("under way" if value is None else value) for value in row.values()))
    out.print(table if rows else "No voyages yet.")


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write. It must not exist yet.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Copy the database to one file. The server may be running."""
    if file.exists():
        raise BadUsage(f"{file} already exists. Choose another name, so that nothing is overwritten.")
    damaged = damaged_rows(data_dir / FILE_NAME)
    copy_database(data_dir / FILE_NAME, file)
    if damaged:
        raise VoidhelmError(
            f"The database was copied to {file}, but these records are damaged in both:\n{listed(damaged)}\n"
            "The rest is whole. Keep your earlier backups, which may have these undamaged."
        )
    out.print(styled(f"Backed up to {file}"), soft_wrap=True)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from `voidhelm backup`.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Restore it even if some records are damaged.")
    ] = False,
) -> None:
    """Put a backup in place of the database, which is kept beside it. Stop the server first."""
    if damaged := damaged_rows(file):
        found = f"These records are damaged in {file}:\n{listed(damaged)}"
        if not anyway:
            raise VoidhelmError(f"{found}\nNothing was changed. Use another backup, or add --anyway.")
        err.print(styled(found, "yellow"), soft_wrap=True)
    aside = restore_from(file, data_dir)
    out.print(
        styled(f"Restored {file}." + (f" What it replaced is in {aside}" if aside else "")), soft_wrap=True
    )


def unpair(
    number: Annotated[
        int | None, typer.Argument(min=1, max=10**9, help="Which browser, from the list.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Unpair every browser.")] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """List the paired browsers, or shut one out. A running server drops it within seconds."""
    with existing(data_dir) as store:
        pairings = store.tokens.every()
        if number is None and not everything:
            table = _table("Number", "World", "Page", "GM", "Paired (UTC)")
            for pairing in pairings:
                table.add_row(*map(styled, pairing))
            out.print(table if pairings else "No browser is paired.")
            return
        with store.transaction():
            revoked = sum(store.tokens.revoke(p.key) for p in pairings if everything or p.key == number)
    if not revoked and not everything:
        raise BadUsage(f"No paired browser has the number {number}.")
    out.print(f"Browsers unpaired: {revoked}")

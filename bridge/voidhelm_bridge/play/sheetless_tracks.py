"""Tracks with no sheet to live on, which Voidhelm keeps in the ship's notes instead."""

from collections.abc import Collection

from voidhelm_rules.inputs import Raw
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.tracks import TrackKey

from ..sheets.cells import whole
from ..sheets.reading import as_in_a_file, states_of
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.world import ShipNotes


def _level(ruleset: AnyRuleset, track: str, written: object) -> int | None:
    states = states_of(ruleset, track)
    return states.index(written) if written in states else whole(written)


def _holder(notes: ShipNotes, passage: StoredVoyage, key: str) -> tuple[Raw, str]:
    """Where a track is in the notes. An officer who has since been renamed or removed is nowhere."""
    track, _, seat = key.partition("@")
    if not seat:
        return notes.ship, track
    name = passage.plan.officers[int(seat)].name
    return next((row for row in notes.officers if row.get("name") == name and "sheet" not in row), {}), track


def levels(sitting: WorldTransaction, passage: StoredVoyage) -> dict[str, int]:
    notes = sitting.get(ShipNotes, passage.setup.subject) if passage.setup.kept else None
    if notes is None:
        return {}
    found = {}
    for key in passage.setup.kept:
        holder, track = _holder(notes, passage, key)
        if (level := _level(passage.ruleset, track, holder.get(track))) is not None:
            found[key] = level
    return found


def store(sitting: WorldTransaction, passage: StoredVoyage, changed: Collection[str]) -> None:
    keys = [key for key in passage.setup.kept if key in changed]
    if keys and (notes := sitting.get(ShipNotes, passage.setup.subject)):
        for key in keys:
            holder, track = _holder(notes, passage, key)
            holder[track] = as_in_a_file(passage.ruleset, track, passage.save.tracks[TrackKey(key)])
        sitting.put(notes, passage.setup.subject)

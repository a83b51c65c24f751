"""Tracks with no sheet to live on, which Voidhelm keeps in the ship's record instead."""

from collections.abc import Collection, Mapping, Sequence

from voidhelm_rules.events import Changed
from voidhelm_rules.table import moved
from voidhelm_rules.tracks import TrackKey

from ..sheets.reading import as_in_a_file, level_in_a_file
from ..state.ships import Ship, Ships, Values
from ..state.voyage import StoredVoyage


def _home(ship: Ship, voyage: StoredVoyage, track: TrackKey) -> Values:
    """The values that hold a track. Those of an officer who has since left the ship are thrown away."""
    if track.seat is None:
        return ship.values
    officer = ship.officer(voyage.setup.officers.get(track.seat))
    return officer.values if officer else {}


def levels(ships: Ships, voyage: StoredVoyage) -> dict[TrackKey, int]:
    ship = ships.find(voyage.setup.subject) if voyage.setup.kept else None
    if ship is None:
        return {}
    found = {}
    for track in voyage.setup.kept:
        written = _home(ship, voyage, track).get(track.name)
        if (level := level_in_a_file(voyage.ruleset, track.name, written)) is not None:
            found[track] = level
    return found


def store(ships: Ships, voyage: StoredVoyage, changed: Collection[TrackKey]) -> None:
    _put(ships, voyage, {track: voyage.save.tracks[track] for track in voyage.setup.kept if track in changed})


def shift(ships: Ships, voyage: StoredVoyage, changes: Sequence[Changed]) -> None:
    """Move the record by these amounts. It may have moved on since the voyage ended."""
    now = levels(ships, voyage) if changes else {}
    for change in changes:
        if (track := change.track) in now:
            most = now.get(track.maximum, voyage.save.tracks.get(track.maximum))
            now[track] = moved(now[track], change.after - change.before, most)
    _put(ships, voyage, {change.track: now[change.track] for change in changes if change.track in now})


def _put(ships: Ships, voyage: StoredVoyage, tracks: Mapping[TrackKey, int]) -> None:
    if tracks and (ship := ships.find(voyage.setup.subject)):
        for track, level in tracks.items():
            _home(ship, voyage, track)[track.name] = as_in_a_file(voyage.ruleset, track.name, level)
        ships.put(ship)

"""Tracks with no sheet to live on, which Voidhelm keeps in the ship's record instead."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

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


def _by_ship(
    ships: Ships, voyage: StoredVoyage, tracks: Iterable[TrackKey]
) -> Iterator[tuple[Ship, list[TrackKey]]]:
    """The record of the lead ship and of each escort that still has one, with its share of these tracks."""
    setup, shares = voyage.setup, defaultdict[str, list[TrackKey]](list)
    for track in tracks:
        shares[setup.subject if track.escort is None else setup.escorts[track.escort].id].append(track)
    return ((ship, share) for key, share in shares.items() if (ship := ships.find(key)))


def levels(ships: Ships, voyage: StoredVoyage) -> dict[TrackKey, int]:
    found = {}
    for ship, tracks in _by_ship(ships, voyage, voyage.setup.kept):
        for track in tracks:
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
    for ship, share in _by_ship(ships, voyage, tracks):
        for track in share:
            _home(ship, voyage, track)[track.name] = as_in_a_file(voyage.ruleset, track.name, tracks[track])
        ships.put(ship)

"""Escorts: ships that follow the lead ship's navigator, and take their own tests and damage."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Annotated, ClassVar

from pydantic import Field

from . import plan
from .ruleset import Track
from .table import Hand, Table
from .tracks import TrackKey

__all__ = ["MOST_ESCORTS", "Escort", "EscortedPlan", "escort_track", "escorts_at", "tell_if_ruined"]

MOST_ESCORTS = 12
FORMATION = "formation"
"""An escort's place in the company. It is a track, so that Undo, Rewind and a journey's odds follow it."""
FORMATION_TRACK = Track(rising_harms=True, levels=("in_formation", "scattered", "adrift"))
IN_FORMATION, SCATTERED, ADRIFT = range(3)


class Escort(plan.Ship):
    """A ruleset's escort is its own kind of ship, with a `pilot` added."""

    pilot_skill: ClassVar[str]
    """The officer's skill that stands for `pilot` when nobody has typed one."""

    @staticmethod
    def rank(skill: object) -> int:
        """How good a `pilot_skill` is, as a voyage file would give it."""
        return int(str(skill))

    @property
    def helm(self) -> int:
        """What its Pilot tests start from."""
        raise NotImplementedError

    def tracks(self) -> dict[str, int]:
        """Where each of its tracks starts, keyed as if it sailed alone."""
        raise NotImplementedError

    @staticmethod
    def ruin(levels: Mapping[str, int]) -> str | None:
        """`crippled` or `lost`, if a ship with these levels cannot keep formation."""
        raise NotImplementedError


@lru_cache(maxsize=1024)  # A forecast asks for the same few keys on every voyage.
def escort_track(track: str, place: int) -> TrackKey:
    return TrackKey.of_escort(track, place)


class EscortedPlan(plan.Plan):
    escorts: Annotated[tuple[Escort, ...], Field(max_length=MOST_ESCORTS)] = ()

    @cached_property
    def escort_names(self) -> tuple[str, ...]:
        """Sister ships may share a name, and the log has to tell them apart."""
        names = [escort.name for escort in self.escorts]
        return tuple(
            f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
            for place, name in enumerate(names)
        )

    @cached_property
    def escort_keys(self) -> tuple[dict[str, TrackKey], ...]:
        """The keys of each escort's tracks, by their names, without the maxima."""
        return tuple(
            {name: escort_track(name, place) for name in escort.tracks() if not TrackKey(name).is_maximum}
            for place, escort in enumerate(self.escorts)
        )

    def escort_tracks(self) -> dict[str, int]:
        formation = {FORMATION: IN_FORMATION, TrackKey(FORMATION).maximum: ADRIFT}
        return {
            escort_track(name, place): level
            for place, escort in enumerate(self.escorts)
            for name, level in (escort.tracks() | formation).items()
        }

    def escort_pilot(self, place: int, skill: str) -> Hand:
        return Hand(self.escort_names[place], skill, self.escorts[place].helm)


def escort_names(sailing: plan.Plan) -> tuple[str, ...]:
    return sailing.escort_names if isinstance(sailing, EscortedPlan) else ()


def fates(sailing: plan.Plan, tracks: Mapping[str, int] | Mapping[TrackKey, int]) -> list[str]:
    """How each escort stands: a level of `FORMATION_TRACK`, or `crippled` or `lost`."""
    if not isinstance(sailing, EscortedPlan):
        return []
    return [
        escort.ruin({name: tracks[key] for name, key in sailing.escort_keys[place].items()})
        or FORMATION_TRACK.levels[tracks[escort_track(FORMATION, place)]]
        for place, escort in enumerate(sailing.escorts)
    ]


def in_company(sailing: plan.Plan, tracks: Mapping[str, int] | Mapping[TrackKey, int]) -> list[bool]:
    """Whether each escort is where the lead ship is."""
    return [fate == FORMATION_TRACK.levels[IN_FORMATION] for fate in fates(sailing, tracks)]


def _ruin(sailing: EscortedPlan, table: Table, place: int) -> str | None:
    levels = {name: table.level(key) for name, key in sailing.escort_keys[place].items()}
    return sailing.escorts[place].ruin(levels)


def escorts_at(sailing: EscortedPlan, table: Table, standing: int = IN_FORMATION) -> Iterator[int]:
    """The place of each escort that is still under way, and has this `standing`."""
    for place in range(len(sailing.escorts)):
        if table.level(escort_track(FORMATION, place)) == standing and not _ruin(sailing, table, place):
            yield place


def tell_if_ruined(sailing: EscortedPlan, table: Table, place: int) -> None:
    """After an escort has taken damage. The others sail on without it."""
    if ruin := _ruin(sailing, table, place):
        table.tell(f"escort.{ruin}", "bad", name=sailing.escort_names[place])

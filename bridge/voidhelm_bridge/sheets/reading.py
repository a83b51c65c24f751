"""Reads an actor through a profile, into the keys of a voyage file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from voidhelm_rules.form import look_up
from voidhelm_rules.inputs import Raw

from ..protocol.inbound import Actor, Scalar
from .cells import Cell
from .profile import CharacterProfile, Profile, ShipProfile, has

AnyProfile = TypeVar("AnyProfile", bound=Profile)


@dataclass
class Reading:
    """`found` is what the sheet says apart from its tracks, which lie in `cells` over `values`."""

    uuid: str
    found: Raw
    cells: dict[str, Cell]
    values: dict[str, Scalar]
    receipts: list[str]


def profile_for(
    actor: Actor, profiles: Iterable[AnyProfile], ruleset: str | None = None
) -> AnyProfile | None:
    return next((p for p in profiles if (ruleset is None or ruleset in p.rulesets) and p.fits(actor)), None)


def read_ship(ship: Actor, profile: ShipProfile | None) -> Reading:
    stats = {key: read(ship) for key, read in profile.stats.items()} if profile else {}
    return _reading(ship, profile, stats)


def read_character(character: Actor, profile: CharacterProfile | None) -> Reading:
    skills = {key: read(character) for key, read in profile.skills.items()} if profile else {}
    role = profile.role(character) if profile else None
    return _reading(character, profile, {"role": role, "player": character.player, "skills": _given(skills)})


def _given(found: Mapping[str, object]) -> Raw:
    return {key: value for key, value in found.items() if value is not None}


def _reading(actor: Actor, profile: Profile | None, found: Raw) -> Reading:
    """A track is bound only if the actor has its field, since an NPC may have no Fate or Corruption."""
    offered = profile.cells(actor) if profile else {}
    cells = {track: cell for track, cell in offered.items() if has(actor.source, cell.path)}
    stored = {path: look_up(actor.source, path) for cell in cells.values() for path in cell.paths()}
    values = {path: None if isinstance(value, dict | list) else value for path, value in stored.items()}
    return Reading(actor.uuid, {"name": actor.name[:120], **_given(found)}, cells, values, actor.receipts)

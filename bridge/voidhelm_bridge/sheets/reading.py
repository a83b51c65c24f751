"""Reads an actor through a profile, into the keys of a voyage file.

What the rules could not accept is left out and reported, so that no quirk of a sheet stops a voyage.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import BaseModel, create_model

from voidhelm_rules.dotted import has, look_up
from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.inputs import Input, Raw, validate
from voidhelm_rules.plan import officer_type
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.text import Text
from voidhelm_rules.tracks import TrackKey

from ..protocol.inbound import Actor, Scalar
from . import fittings
from .cells import Cell, Count, Ladder, Values, whole
from .profile import CharacterProfile, Profile, ShipProfile
from .readers import is_blank, nonsense

Model = type[BaseModel]


def ship_model(ruleset: AnyRuleset) -> Model:
    model: Model = ruleset.plan_type.model_fields["ship"].annotation
    return model


def officer_model(ruleset: AnyRuleset) -> Model:
    return officer_type(ruleset.plan_type)


def officer_tracks(ruleset: AnyRuleset) -> list[str]:
    return [track for track in ruleset.tracks if track in officer_model(ruleset).model_fields]


def states_of(ruleset: AnyRuleset, track: str) -> tuple[str, ...]:
    return ruleset.tracks[track].levels if track in ruleset.tracks else ()


def as_in_a_file(ruleset: AnyRuleset, track: str, level: int) -> str | int:
    states = states_of(ruleset, track)
    return states[level] if states else level


def level_in_a_file(ruleset: AnyRuleset, track: str, written: object) -> int | None:
    states = states_of(ruleset, track)
    return states.index(written) if written in states else whole(written)


def known_to(ruleset: AnyRuleset, model: Model, raw: Raw) -> Raw:
    """Only the keys, skills and roles that this ruleset has. A stored ship may hold another's."""
    known = {key: value for key, value in raw.items() if key in model.model_fields and value is not None}
    if "skills" in known:
        known["skills"] = {
            key: value for key, value in known["skills"].items() if f"skill.{key}" in ruleset.phrasebook
        }
    if known.get("role") and problems_with(model, "role", known["role"]):
        del known["role"]
    return known


@cache
def _one_field(model: Model, key: str) -> Model:
    only: dict[str, Any] = {key: (model.model_fields[key].annotation, model.model_fields[key])}
    return create_model(key, __base__=Input, **only)


def problems_with(model: Model, key: str, value: object) -> tuple[Problem, ...]:
    """What is wrong with one value, whatever the others are."""
    try:
        validate(_one_field(model, key), {key: value})
    except BadInput as bad:
        return bad.problems
    return ()


@dataclass
class Reading:
    """What one sheet says.

    `cells` say which fields hold each track, and `values` are those fields as stored, by path.
    `found` is everything else, in the keys of a voyage file.
    """

    uuid: str
    receipts: list[str]
    found: Raw
    cells: dict[str, Cell] = field(default_factory=dict)
    values: dict[str, Scalar] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    """Fields that hold nonsense, by their path on the sheet."""
    refused: list[Problem] = field(default_factory=list)
    """Values that the rules do not accept, by their key in a voyage file."""
    idle_weapons: list[str] = field(default_factory=list)
    cuts: list[Text] = field(default_factory=list)
    """What was past a limit, and has been shortened."""

    def with_tracks(self, ruleset: AnyRuleset, values: Values) -> Raw:
        levels = {track: cell.level(values) for track, cell in self.cells.items()}
        tracks = {
            key: as_in_a_file(ruleset, key, level) for key, level in levels.items() if level is not None
        }
        return {"name": self.found["name"]} | tracks | self.found

    def accepts(self, model: Model, key: str, value: object) -> bool:
        problems = problems_with(model, key, value)
        self.refused += problems
        return not problems


def read_ship(ship: Actor, profile: ShipProfile | None, ruleset: AnyRuleset) -> Reading:
    model = ship_model(ruleset)
    reading, stats = _read_tracks(ship, profile, model), {}
    for key, read in profile.stats.items() if profile else ():
        try:
            stats[key] = read(ship)
        except BadInput as bad:
            reading.problems += bad.problems
    stats = known_to(ruleset, model, stats)
    if stats.get("crew_rating") == 0:
        del stats["crew_rating"]  # It is what a new sheet starts with.
    if isinstance(stats.get("components"), list):
        stats["components"] = fittings.components(stats["components"], reading.cuts)
    if isinstance(stats.get("damaged"), list):
        stats["damaged"] = fittings.components(stats["damaged"], [])
    if isinstance(stats.get("weapons"), list):
        stats["weapons"], reading.idle_weapons = fittings.weapons(stats["weapons"], reading.cuts)
    reading.found |= {key: value for key, value in stats.items() if reading.accepts(model, key, value)}
    _allow_for_maxima(reading)
    return reading


def read_character(character: Actor, profile: CharacterProfile | None, ruleset: AnyRuleset) -> Reading:
    model = officer_model(ruleset)
    reading = _read_tracks(character, profile, model)
    given = {"role": profile.role(character), "skills": profile.skills(character)} if profile else {}
    found = known_to(ruleset, model, {"player": character.player, "skills": {}} | given)
    skills = {
        key: each for key, each in found["skills"].items() if reading.accepts(model, "skills", {key: each})
    }
    reading.found |= found | {"skills": skills}
    reading.cells = {
        track: cell
        for track, cell in reading.cells.items()
        if reading.accepts(model, track, cell.level(reading.values) or 0)
    }
    return reading


def _read_tracks(actor: Actor, profile: Profile | None, model: Model) -> Reading:
    """A track is bound only if the actor has its field, since an NPC may have no Fate or Corruption."""
    reading = Reading(actor.uuid, actor.receipts, {})
    reading.found["name"] = fittings.tidy_name(actor.name, reading.cuts) or "?"
    for track, cell in profile.cells(actor).items() if profile else ():
        if track not in model.model_fields:
            continue
        if not has(actor.source, cell.path):
            if model.model_fields[track].is_required():
                reading.problems.append(Problem(cell.path, "is missing"))
            continue
        stored = {path: look_up(actor.source, path) for path in cell.paths()}
        values = {path: None if isinstance(value, dict | list) else value for path, value in stored.items()}
        reading.problems += _nonsense_in(cell, stored[cell.path])
        if not isinstance(stored[cell.path], dict | list):
            reading.cells[track] = cell
            reading.values |= values
    return reading


def _nonsense_in(cell: Cell, value: Any) -> tuple[Problem, ...]:
    if not isinstance(cell, Ladder):
        return () if is_blank(value) or whole(value) is not None else nonsense(cell.path, value).problems
    expected = f"one of {', '.join(cell.words)}"
    return nonsense(cell.path, value, expected).problems if cell.level({cell.path: value}) is None else ()


def _allow_for_maxima(reading: Reading) -> None:
    """A track above its maximum sails as it is, and the maximum on the sheet is left alone."""
    for track, cell in list(reading.cells.items()):
        if not isinstance(cell, Count) or cell.capped or not (most := cell.maximum(reading.values)):
            continue
        level = cell.level(reading.values) or 0
        if level > most or isinstance(cell.most, int):
            reading.found[TrackKey(track).maximum] = most = max(level, most)
            reading.cells[track] = cell.model_copy(update={"most": most})
            reading.cells.pop(TrackKey(track).maximum, None)

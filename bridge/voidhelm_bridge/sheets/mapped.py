"""Profiles that a GM has made in Foundry, for a game system that Voidhelm does not know."""

from typing import Any

from voidhelm_rules.dotted import look_up
from voidhelm_rules.ruleset import AnyRuleset

from ..protocol.inbound import Actor
from .cells import Cell, Count, Ladder, whole
from .field_map import FieldMap
from .profile import WARHAMMER, CharacterProfile, ShipProfile
from .readers import Reader, is_blank, item_names, shown, wounds
from .reading import states_of


def value_at(actor: Actor, path: str) -> Any:
    """A number if it is one, even as text. Die codes and the like are left for the rules to read."""
    value = shown(actor, path)
    if is_blank(value) or isinstance(value, dict | list):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return str(value).strip() if whole(value) is None else whole(value)
    return int(number) if number.is_integer() else number


def cells_of(actor: Actor, fields: FieldMap, ruleset: AnyRuleset) -> dict[str, Cell]:
    paths, cells = fields.paths, dict[str, Cell]()
    for track in filter(paths.__contains__, ruleset.tracks):
        path, most = paths[track], paths.get(f"{track}_max")
        if states := states_of(ruleset, track):
            cells[track] = (
                Ladder(path=path, words=list(states), synonyms={"": 0})
                if whole(look_up(actor.source, path)) is None
                else Count(path=path, most=len(states) - 1, capped=True)
            )
        elif most and ruleset.tracks[track].rising_harms:
            critical = paths.get(f"{track}_critical", "")
            cells[track] = wounds(actor, path, most, critical, counts_up=not fields.counts_down)
        elif most:
            cells[f"{track}_max"] = maximum = Count(path=most)
            cells[track] = Count(path=path, most=maximum)
        else:
            cells[track] = Count(path=path)
    return cells


def _plain_paths(fields: FieldMap, ruleset: AnyRuleset) -> dict[str, str]:
    """Those that are read and never written."""
    return {
        key: path
        for key, path in fields.paths.items()
        if key.removesuffix("_max").removesuffix("_critical") not in ruleset.tracks
    }


def _common(fields: FieldMap, ruleset: AnyRuleset) -> dict[str, Any]:
    return {
        "key": "mapped",
        "system": "",
        "rulesets": (ruleset.key, *(WARHAMMER if ruleset.key in WARHAMMER else ())),
        "types": (fields.actor_type,),
        "telltale": lambda actor: True,
        "cells": lambda actor: cells_of(actor, fields, ruleset),
    }


def _reader(path: str) -> Reader:
    return lambda actor: value_at(actor, path)


def ship_profile(fields: FieldMap, ruleset: AnyRuleset) -> ShipProfile:
    """Where ships and people are of one type, a ship is an actor that has the first of the mapped tracks."""
    stats = {key: _reader(path) for key, path in _plain_paths(fields, ruleset).items()}
    if fields.components:
        stats["components"] = item_names(fields.components)
    tracks = [fields.paths[track] for track in ruleset.tracks if track in fields.paths]
    return ShipProfile(**_common(fields, ruleset), shape=tuple(tracks[:1]), stats=stats)


def character_profile(fields: FieldMap, ruleset: AnyRuleset) -> CharacterProfile:
    def skills(character: Actor) -> dict[str, Any]:
        found = {key: value_at(character, path) for key, path in _plain_paths(fields, ruleset).items()}
        return {key: value for key, value in found.items() if value}

    return CharacterProfile(**_common(fields, ruleset), shape=(), skills=skills)

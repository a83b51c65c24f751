"""Profiles made from plain paths: a plug-in's sheet maps, and the fields that a GM has mapped in Foundry."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from voidhelm_rules.dotted import look_up
from voidhelm_rules.inputs import spelt
from voidhelm_rules.plan import roles_of
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.sheet_map import CRITICAL, CharacterMap, SheetMap, ShipMap, track_of
from voidhelm_rules.tracks import TrackKey

from ..protocol.inbound import Actor
from .cells import Cell, Count, Ladder, whole
from .field_map import FieldMap
from .profile import AnyProfile, CharacterProfile, Post, ShipProfile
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


def _cells(actor: Actor, sheet: SheetMap, ruleset: AnyRuleset) -> dict[str, Cell]:
    paths, cells = sheet.paths, dict[str, Cell]()
    for track in filter(paths.__contains__, ruleset.tracks):
        path, most = paths[track], paths.get(TrackKey(track).maximum)
        inverted = track in sheet.inverted
        if states := states_of(ruleset, track):
            cells[track] = (
                Ladder(path=path, words=list(states), synonyms={"": 0})
                if whole(look_up(actor.source, path)) is None
                else Count(path=path, most=len(states) - 1, capped=True, inverted=inverted)
            )
        elif most and most.isdecimal():
            counts_down = sheet.counts_down and ruleset.tracks[track].rising_harms
            cells[track] = Count(path=path, most=whole(most), inverted=inverted or counts_down)
        elif most and ruleset.tracks[track].rising_harms:
            critical = paths.get(track + CRITICAL, "")
            cells[track] = wounds(actor, path, most, critical, counts_up=not (sheet.counts_down or inverted))
        elif most:
            cells[TrackKey(track).maximum] = maximum = Count(path=most)
            cells[track] = Count(path=path, most=maximum, inverted=inverted)
        else:
            cells[track] = Count(path=path)
    return cells


def _read_only(sheet: SheetMap, ruleset: AnyRuleset) -> dict[str, str]:
    return {key: path for key, path in sheet.paths.items() if track_of(key) not in ruleset.tracks}


def _common(sheet: SheetMap, ruleset: AnyRuleset) -> dict[str, Any]:
    return {
        "key": ruleset.key,
        "system": sheet.system,
        "rulesets": (ruleset.key,),
        "types": tuple(sheet.actor_types),
        "cells": lambda actor: _cells(actor, sheet, ruleset),
    }


def _posts(sheet: ShipMap, ship: Actor) -> Iterator[Post]:
    for role, path in (*sheet.posts.items(), (None, sheet.crew)):
        held = look_up(ship.source, path)
        for holder in held if isinstance(held, list) else [held]:
            if isinstance(holder, str) and not is_blank(holder):
                # A UUID has dots in it, and a bare id has none.
                yield role, holder.strip() if "." in holder else f"Actor.{holder.strip()}"


def declared_ship(sheet: ShipMap, ruleset: AnyRuleset) -> ShipProfile:
    """Where ships and people are of one type, a ship is an actor that has the first of the mapped tracks."""
    stats: dict[str, Reader] = {
        key: partial(value_at, path=path) for key, path in _read_only(sheet, ruleset).items()
    }
    if sheet.components:
        stats["components"] = item_names(sheet.components)
    tracks = [sheet.paths[track] for track in ruleset.tracks if track in sheet.paths]
    return ShipProfile(
        **_common(sheet, ruleset), shape=tuple(tracks[:1]), stats=stats, posts=partial(_posts, sheet)
    )


def declared_character(sheet: CharacterMap, ruleset: AnyRuleset) -> CharacterProfile:
    roles = {role: role for role in roles_of(ruleset.plan_type)} | dict(sheet.roles)

    def skills(character: Actor) -> dict[str, Any]:
        found = {key: value_at(character, path) for key, path in _read_only(sheet, ruleset).items()}
        return {key: value for key, value in found.items() if value}

    def role(character: Actor) -> str | None:
        word = spelt(shown(character, sheet.post), roles)
        return roles[word] if word else None

    return CharacterProfile(**_common(sheet, ruleset), shape=(), skills=skills, role=role)


def ship_profile(fields: FieldMap, ruleset: AnyRuleset) -> ShipProfile:
    sheet = ShipMap(**_as_declared(fields), components=fields.components)
    profile = declared_ship(sheet, ruleset)
    return _as_the_gms(replace(profile, shape=(fields.mark,)) if fields.mark else profile, fields)


def character_profile(fields: FieldMap, ruleset: AnyRuleset) -> CharacterProfile:
    return _as_the_gms(declared_character(CharacterMap(**_as_declared(fields)), ruleset), fields)


def _as_declared(fields: FieldMap) -> dict[str, Any]:
    return {
        "system": "",
        "actor_types": (fields.actor_type,),
        "paths": fields.paths,
        "counts_down": fields.counts_down,
        "inverted": tuple(fields.inverted),
    }


def _as_the_gms(profile: AnyProfile, fields: FieldMap) -> AnyProfile:
    """The GM's map wins over any other that fits."""
    return replace(profile, key="mapped", rulesets=fields.served, telltale=lambda actor: True)

"""Reads a ship from the file that Foundry's Export Data saves. It holds stored data, and none prepared."""

from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from voidhelm_rules.dotted import look_up
from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.inputs import Raw, spelt, validate

from ..protocol.inbound import Actor, Item
from . import known
from .profile import ShipProfile, profile_for

# Foundry has moved these more than once. The newest place comes first.
SYSTEM_ID = ("_stats.exportSource.systemId", "flags.exportSource.system", "_stats.systemId")
VERSION = ("_stats.exportSource.systemVersion", "flags.exportSource.systemVersion", "_stats.systemVersion")
# Before Foundry v10, what is now `system` was `data`.
STORED = AliasChoices("system", "data")


class ExportedItem(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    name: str | None = None
    type: str
    system: dict[str, Any] | None = Field(None, validation_alias=STORED)
    flags: Any = None


class ExportedActor(ExportedItem):
    name: str
    system: dict[str, Any] = Field(validation_alias=STORED)
    items: list[ExportedItem] | None = Field(None, max_length=5000)


def _first(export: Raw, paths: tuple[str, ...]) -> str:
    return next((str(value).strip() for path in paths if (value := look_up(export, path))), "")


def stored_key(export: Raw) -> str:
    return "system" if "system" in export else "data"


def ship_in(export: Raw) -> tuple[Actor, ShipProfile]:
    """Raises `BadInput`."""
    given = validate(ExportedActor, export)
    items = [
        Item(
            name=each.name or "",
            original_name=str(look_up(each.flags, "babele.originalName") or ""),
            type=each.type,
            source=each.system or {},
        )
        for each in given.items or ()
    ]
    actor = Actor(uuid="", name=given.name, type=given.type, source=given.system, items=items)

    system, systems = (
        _first(export, SYSTEM_ID),
        {each.system for each in (*known.ships(), *known.characters())},
    )
    if system and not spelt(system, systems):
        key = next(path for path in SYSTEM_ID if look_up(export, path))
        cause = f"Voidhelm has no profile for the game system “{system[:60]}”; map its fields in Foundry"
    elif profile := profile_for(actor, known.ships(), system, _first(export, VERSION)):
        return actor, profile
    elif spelt(actor.type, types := sorted({kind for each in known.ships() for kind in each.types})):
        key, cause = stored_key(export), "is not the shape of any ship that Voidhelm knows"
    else:
        key, cause = "type", f"“{actor.type[:60]}” is not a ship; expected one of: {', '.join(types)}"
    raise BadInput([Problem(key, cause)])

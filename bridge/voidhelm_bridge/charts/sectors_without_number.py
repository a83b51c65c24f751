"""Reads the JSON that Sectors Without Number exports. A system or a black hole is a place."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from voidhelm_rules.inputs import Model, Raw, Whole, excerpt, validate
from voidhelm_rules.text import Text

from .survey import Site, Survey, middle_of, refuse

PLACES = ("system", "blackHole")
PORTS = ("spaceStation", "deepSpaceStation", "refuelingStation")
BODIES = (
    *("planet", "moon", "moonBase", "asteroidBelt", "asteroidBase"),
    *("gasGiantMine", "orbitalRuin", "researchBase", *PORTS),
)

Key = tuple[str, str]
"""An entity's kind and its id."""


class _Part(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True, defer_build=True)


class Tag(_Part):
    name: str = ""


class Attributes(_Part):
    description: str | None = None
    content: str | None = None
    tags: list[Tag | str] | None = None


class Entity(_Part):
    name: str = ""
    parent: str = ""
    parent_kind: str = Field("", alias="parentEntity")
    hidden: bool | None = Field(None, alias="isHidden")
    attributes: Attributes | None = None

    @property
    def description(self) -> str:
        return (self.attributes and (self.attributes.description or self.attributes.content)) or ""

    @property
    def tags(self) -> list[str]:
        tags = (self.attributes and self.attributes.tags) or ()
        return [tag if isinstance(tag, str) else tag.name for tag in tags]


class System(Entity):
    x: Annotated[Whole, Field(ge=1, le=1000)]
    y: Annotated[Whole, Field(ge=1, le=1000)]


def read_sector(export: Raw) -> Survey:
    """Raises `BadInput`."""
    if not any(kind in export for kind in PLACES):
        refuse("", "is not a sector from Sectors Without Number: it has no “system”")
    survey = Survey(name=next((each.name for _, each in _entities(export, "sector", Entity)), ""))
    children: dict[Key, list[tuple[Key, Entity]]] = defaultdict(list)
    for kind in (*BODIES, "note"):
        for key, entity in _entities(export, kind, Entity):
            children[entity.parent_kind, entity.parent].append((key, entity))

    for kind in PLACES:
        for key, system in _entities(export, kind, System):
            survey.add(_site(key, system, children))
    for orphans in children.values():
        for (kind, _), entity in orphans:
            survey.leave_out("no_system", kind=kind, name=excerpt(entity.name))
    for kind in sorted(export.keys() - {"sector", "note", *PLACES, *BODIES}):
        if export[kind]:
            survey.leave_out("kind", kind=excerpt(kind))
    survey.remark("bodies")
    return survey


def _entities(export: Raw, kind: str, model: type[Model]) -> Iterator[tuple[Key, Model]]:
    if not isinstance(entities := export.get(kind) or {}, dict):
        refuse(kind, "should be an object, with an entry for each id")
    for key, raw in entities.items():
        name = raw.get("name", key) if isinstance(raw, dict) else key
        yield (kind, key), validate(model, raw, f"{kind} “{excerpt(name)}”")


def _site(key: Key, system: System, children: dict[Key, list[tuple[Key, Entity]]]) -> Site:
    """Takes what is in the system out of `children`. Tags are plot hooks, so they go to the GM's notes."""
    label, at = f"{system.x - 1:02}{system.y - 1:02}", (system.x, system.y)
    site = Site(Text(en=label), system.name or label, *middle_of(at), hex=at, hidden=bool(system.hidden))
    seen, notes = [], []
    waiting = [(child, entity, False) for child, entity in reversed(children.pop(key, []))]
    while waiting:
        child, entity, secret = waiting.pop()
        secret = secret or bool(entity.hidden) or child[0] == "note"
        if not secret:
            seen.append(entity.name)
            site.port |= child[0] in PORTS
        details = " ".join(filter(None, (", ".join(entity.tags), entity.description)))
        if details or secret:
            notes.append(f"{entity.name}: {details}" if details else entity.name)
        waiting += [(below, each, secret) for below, each in reversed(children.pop(child, []))]
    site.text = "\n".join(filter(None, (system.description, ", ".join(seen))))
    site.notes = "\n".join(notes)
    return site

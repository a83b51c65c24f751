"""A profile is data: how to know a system's actors by their shape, and where each value lives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from voidhelm_rules.form import look_up
from voidhelm_rules.inputs import Raw

from ..protocol.inbound import Actor, Item
from .cells import Cell, Count, whole

Reader = Callable[[Actor], Any]
"""Gives a value for a voyage file from an actor, or `None` if the sheet does not have it."""

WARHAMMER = ("rogue-trader", "black-crusade")


def has(data: Mapping[str, Any], path: str) -> bool:
    """Whether the key is there, even if it was left empty."""
    parent, _, key = path.rpartition(".")
    holder = look_up(data, parent) if parent else data
    return isinstance(holder, Mapping) and key in holder


@dataclass(frozen=True, kw_only=True)
class Profile:
    """It fits an actor of one of its `types` whose stored data has every path in `shape`."""

    key: str
    systems: tuple[str, ...]
    rulesets: tuple[str, ...]
    types: tuple[str, ...]
    shape: tuple[str, ...]
    cells: Callable[[Actor], Mapping[str, Cell]]
    """Where each track is written, by the track's name."""

    def fits(self, actor: Actor) -> bool:
        return actor.type in self.types and all(has(actor.source, path) for path in self.shape)


@dataclass(frozen=True, kw_only=True)
class ShipProfile(Profile):
    stats: Mapping[str, Reader]
    """The keys of `[ship]` other than its name and tracks."""
    posts: Callable[[Actor], Iterable[tuple[str | None, str]]] = lambda ship: ()
    """The ship's named officers: a role, if Voidhelm has one for the post, and an actor's UUID."""


@dataclass(frozen=True, kw_only=True)
class CharacterProfile(Profile):
    skills: Mapping[str, Reader] = field(default_factory=dict)
    role: Reader = lambda character: None
    """For systems that keep a post on the character and not on the ship."""


def number(path: str) -> Reader:
    """A number as the system has prepared it, or as it is stored if all we have is an export."""

    def read(actor: Item) -> int | None:
        prepared = whole(look_up(actor.prepared, path))
        return whole(look_up(actor.source, path)) if prepared is None else prepared

    return read


def worded(path: str, words: Mapping[str, int]) -> Reader:
    return lambda actor: words.get(str(look_up(actor.source, path)).strip().lower())


def value_and_max(track: str, path: str) -> dict[str, Cell]:
    """The cells of a track that is stored as `path.value` and `path.max`."""
    most = Count(path=f"{path}.max")
    return {track: Count(path=f"{path}.value", most=most), f"{track}_max": most}


def item_names(*types: str, working: Callable[[Item], bool] = lambda item: True) -> Reader:
    return lambda ship: [item.name for item in ship.items if item.type in types and working(item)]


def weapons(
    strength: str = "strength", damage: str = "damage", working: Callable[[Item], bool] = lambda item: True
) -> Reader:
    def read(ship: Actor) -> list[Raw]:
        return [
            {
                "name": item.name,
                "strength": look_up(item.source, strength),
                "damage": look_up(item.source, damage),
            }
            for item in ship.items
            if item.type == "shipWeapon" and working(item)
        ]

    return read

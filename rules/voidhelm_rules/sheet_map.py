"""Where a game system keeps a ruleset's ships and characters, as plain data. A path is under `system`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from .tracks import MAXIMUM

__all__ = ["CRITICAL", "CharacterMap", "SheetMap", "ShipMap", "is_writable", "track_of"]

CRITICAL = "_critical"


@dataclass(frozen=True, kw_only=True)
class SheetMap:
    """What `ShipMap` and `CharacterMap` share."""

    system: str
    """The game system's id in Foundry."""
    actor_types: tuple[str, ...]
    paths: Mapping[str, str]
    """Each value's path, by its key in a voyage file. Tracks are written back, and the rest only read.

    A track may also have `<track>_max`. If it harms by rising, what passes that goes to `<track>_critical`.
    """
    counts_down: bool = False
    """Whether a track that harms by rising, such as wounds, is stored as what is left of its maximum."""
    inverted: tuple[str, ...] = ()
    """Tracks that are stored as the rest of their maximum, such as a Hull that counts its damage.

    Each needs `<track>_max`, unless it has `levels`. That may be a number, such as "100", in place of a path.
    """


@dataclass(frozen=True, kw_only=True)
class ShipMap(SheetMap):
    """The keys of `paths` are those of `[ship]`."""

    components: str = ""
    """The type of the items whose names are the ship's `components`."""
    posts: Mapping[str, str] = field(default_factory=dict)
    """By role, the path that holds that officer's actor id or UUID, or a list of them."""
    crew: str = ""
    """The same, for those who are aboard with no post."""


@dataclass(frozen=True, kw_only=True)
class CharacterMap(SheetMap):
    """The keys of `paths` are an officer's tracks and skills."""

    post: str = ""
    """The path that names the character's own post, in a system that does not keep posts on the ship."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """The role for each word that `post` may hold. A role's own key needs no entry."""


def track_of(key: str) -> str:
    """The track that a key of `paths` would belong to: `wounds`, for `wounds_max`."""
    return key.removesuffix(MAXIMUM).removesuffix(CRITICAL)


def is_writable(path: str) -> bool:
    """The module writes to nothing else, since Foundry gives other spellings a meaning of their own."""
    return re.fullmatch(r"[^\W_][\w-]*(\.[^\W_][\w-]*)*", path) is not None

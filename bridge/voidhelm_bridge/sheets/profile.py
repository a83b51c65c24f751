"""A profile is data: how to know a system's actors by their shape, and where each value lives."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from voidhelm_rules.dotted import has
from voidhelm_rules.inputs import spelt

from ..protocol.inbound import Actor
from .cells import Cell
from .readers import Reader, is_a

WARHAMMER = ("rogue-trader", "rogue-trader-core", "black-crusade")
STAR_WARS = ("star-wars-d6",)

Post = tuple[str | None, str]
"""A role, if Voidhelm has one for the post, and the UUID of the actor who holds it."""


@dataclass(frozen=True, kw_only=True)
class Profile:
    """It fits an actor of one of its `types` whose stored data has every path in `shape`.

    Where several fit, `versions` (a pattern) and then `telltale` decide, and failing those the first.
    """

    key: str
    """Its short name, which `voidhelm sheet` prints. The built-in ones are published, and stay."""
    system: str
    rulesets: tuple[str, ...]
    """The one that suits the system best comes first."""
    types: tuple[str, ...]
    shape: tuple[str, ...]
    versions: str = ""
    telltale: Callable[[Actor], bool] = lambda actor: False
    cells: Callable[[Actor], Mapping[str, Cell]]
    """Where each track is written, by the track's name."""

    def fits(self, actor: Actor) -> bool:
        return is_a(actor, *self.types) and all(has(actor.source, path) for path in self.shape)


@dataclass(frozen=True, kw_only=True)
class ShipProfile(Profile):
    stats: Mapping[str, Reader]
    """The keys of `[ship]` other than its name and tracks."""
    posts: Callable[[Actor], Iterable[Post]] = lambda ship: ()
    pilot: Callable[[Actor], Mapping[str, str] | None] = lambda ship: None
    """The skills of an officer who is part of the ship's own sheet."""


@dataclass(frozen=True, kw_only=True)
class CharacterProfile(Profile):
    skills: Callable[[Actor], Mapping[str, Any]]
    role: Reader = lambda character: None
    """For systems that keep a post on the character and not on the ship."""


AnyProfile = TypeVar("AnyProfile", bound=Profile)


def profile_for(
    actor: Actor, profiles: Iterable[AnyProfile], system: str = "", version: str = ""
) -> AnyProfile | None:
    """`system` and `version` are what an export says of itself, if anything."""
    clues: tuple[Callable[[Profile], object], ...] = (
        lambda profile: spelt(system, [profile.system]),
        lambda profile: profile.versions and re.match(profile.versions, version),
        lambda profile: profile.telltale(actor),
    )
    fitting = [profile for profile in profiles if profile.fits(actor)]
    for clue in clues:
        fitting = list(filter(clue, fitting)) or fitting
    return fitting[0] if fitting else None

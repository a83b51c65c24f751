"""What a star chart is made of. Places and lanes have ids, which outlast any change of name."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import nsmallest
from math import dist

from pydantic import ConfigDict, Field

from .text import Record

__all__ = ["MOST_LANES", "MOST_PLACES", "Chart", "Lane", "Place", "Position", "RouteValues"]

MOST_PLACES = 10_000
MOST_LANES = 50_000

RouteValues = dict[str, str | bool | int | float]
"""Keys of a ruleset's `[route]`."""


class Place(Record):
    """`x` and `y` are only for drawing, and `y` grows downward.

    `text` is for everyone and `notes` for the GM. `journal` is the UUID of an entry about it.
    """

    model_config = ConfigDict(frozen=True)

    id: str
    name: str
    x: float
    y: float
    region: str = ""
    port: bool = False
    hidden: bool = False
    text: str = ""
    notes: str = ""
    journal: str = ""


class Lane(Record):
    """`start` and `end` are places' ids. Unless it is `one_way`, its `route` holds in both directions."""

    model_config = ConfigDict(frozen=True)

    id: str
    start: str
    end: str
    one_way: bool = False
    hidden: bool = False
    route: RouteValues = Field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Chart:
    """Places and lanes by id. An edit makes a new chart, so whatever is worked out from one can be kept."""

    ruleset: str
    name: str = ""
    places: dict[str, Place] = field(default_factory=dict)
    lanes: dict[str, Lane] = field(default_factory=dict)

    def nearest(self, position: "Position", places: Iterable[Place], most: int) -> list[Place]:
        """Those of `places` that are drawn nearest to a ship, the nearest first."""
        behind = self.places[position.place]
        before = self.places.get(position.towards, behind)
        spot = (
            behind.x + position.share * (before.x - behind.x),
            behind.y + position.share * (before.y - behind.y),
        )
        return nsmallest(most, places, key=lambda place: dist(spot, (place.x, place.y)))


class Position(Record):
    """At a `place`, `adrift` near it, or a `share` of the way from it `towards` another."""

    place: str
    towards: str = ""
    share: float = 0
    adrift: bool = False

"""What an importer makes of another tool's map, on its way to being a chart."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NoReturn

from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.places import MOST_LANES, MOST_PLACES, Chart
from voidhelm_rules.text import Text, Value

from ..config.phrases import SAY

LONGEST_NAME = 110
"""It leaves room for a number after it, within the limit on any name."""
LONGEST_TEXT = 2000
HEX_WIDTH = 60
"""From the middle of one hex to the middle of the next, in the chart's units."""
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")

Hex = tuple[int, int]
Pair = tuple[int, int]
"""The ends of a lane, as indexes into a survey's `sites`."""


@dataclass
class Site:
    """A place as another tool has it. `row` says where to find it in that tool's file."""

    row: Text
    name: str
    x: float
    y: float
    hex: Hex | None = None
    region: str = ""
    port: bool = False
    hidden: bool = False
    text: str = ""
    notes: str = ""


@dataclass
class Survey:
    """`remarks` say what had to be made up or changed, and `left_out` what was not used.

    Our own file needs no `sites`, since it is a `chart` already.
    """

    name: str = ""
    chart: Chart | None = None
    sites: list[Site] = field(default_factory=list)
    routes: list[Pair] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)
    left_out: list[Text] = field(default_factory=list)

    def remark(self, phrase: str, **values: Value) -> None:
        self.remarks.append(SAY(f"import.remark.{phrase}", **values))

    def leave_out(self, phrase: str, **values: Value) -> None:
        self.left_out.append(SAY(f"import.left_out.{phrase}", **values))

    def add(self, site: Site) -> None:
        """Raises `BadInput` as soon as there are too many."""
        if len(self.sites) == MOST_PLACES:
            refuse("", f"has more than the limit of {MOST_PLACES:,} places")
        site.name, site.region = (
            self._cut(site, " ".join(words.split()), LONGEST_NAME) for words in (site.name, site.region)
        )
        site.text, site.notes = (self._cut(site, words, LONGEST_TEXT) for words in (site.text, site.notes))
        self.sites.append(site)

    def join(self, start: int, end: int) -> None:
        if len(self.routes) == MOST_LANES:
            refuse("", f"has more than the limit of {MOST_LANES:,} lanes")
        self.routes.append((start, end))

    def number_namesakes(self) -> None:
        """A chart file tells places apart by name. The hidden come last, or a number would give one away."""
        taken = {site.name.casefold() for site in self.sites}
        numbers: dict[str, Iterator[int]] = {}
        for site in sorted(self.sites, key=lambda site: site.hidden):
            if (key := site.name.casefold()) not in numbers:
                numbers[key] = count(2)
                continue
            names = (f"{site.name} {number}" for number in numbers[key])
            name = next(each for each in names if each.casefold() not in taken)
            taken.add(name.casefold())
            self.remark("renamed", row=site.row, old=site.name, new=name)
            site.name = name

    def _cut(self, site: Site, words: str, most: int) -> str:
        words = CONTROLS.sub("\N{REPLACEMENT CHARACTER}", words.strip())
        if len(words) <= most:
            return words
        self.leave_out("cut", row=site.row, most=f"{most:,}")
        return f"{words[: most - 1]}…"


def contents_of(chart: Chart) -> Text:
    places, lanes = chart.places.values(), chart.lanes.values()
    hidden = sum(place.hidden for place in places) + sum(lane.hidden for lane in lanes)
    phrase = "import.contents_hidden" if hidden else "import.contents"
    return SAY(phrase, places=len(places), lanes=len(lanes), hidden=hidden)


def refuse(where: Text | str, cause: str) -> NoReturn:
    raise BadInput([Problem(str(where), cause)])


def row_number(number: int) -> Text:
    return SAY("import.row", number=number)


def middle_of(at: Hex) -> tuple[float, float]:
    """Hexes count from 1 and have flat tops, and even columns lie half a hex lower."""
    column, row = at
    return round(column * HEX_WIDTH * math.sqrt(3) / 2, 1), (row + (column % 2 == 0) / 2) * HEX_WIDTH


def hexes_between(one: Hex, other: Hex) -> int:
    across = one[0] - other[0]
    down = (one[1] - math.ceil(one[0] / 2)) - (other[1] - math.ceil(other[0] / 2))
    return max(abs(across), abs(down), abs(across + down))

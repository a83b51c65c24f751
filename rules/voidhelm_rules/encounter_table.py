"""Tables whose rows each cover a range of results, as rulesets ship them and house rules change them."""

from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import Annotated, TypeVar

from pydantic import Field

from .dice import TypedDice
from .inputs import Fault, Input, Label, Prose, Whole, choose_from
from .table import Table

__all__ = ["Encounter", "Row", "Span", "check_losses", "check_rows", "roll_losses", "row_for", "written_rows"]


class Span(Input):
    """A row that covers the results `low` to `high`, both included."""

    low: Annotated[Whole, Field(ge=-1000, le=1000)]
    high: Annotated[Whole, Field(ge=-1000, le=1000)]


class Encounter(Span):
    """A house rule may give a row its own `name` and `text`, and `losses` to roll, by track."""

    name: Label = ""
    text: Prose = ""
    losses: Mapping[str, TypedDice] = {}


Row = TypeVar("Row", bound=Span)


def check_rows(name: str, rows: Mapping[str, Span], low: int, high: int | None = None) -> None:
    """Refuse a table that misses or repeats a result from `low` up to `high`, or to its last row."""
    ordered = sorted(rows.items(), key=lambda item: item[1].low)
    if not ordered:
        raise Fault(name, "has no rows")
    for key, row in ordered:
        if row.low > row.high:
            raise Fault(f"{name}.{key}", f"low ({row.low}) is above high ({row.high})")
        if row.low < low or (high is not None and row.high > high):
            raise Fault(f"{name}.{key}", f"{_span(row.low, row.high)} reaches outside what can be rolled")
    for (first, earlier), (second, later) in pairwise(ordered):
        if later.low <= earlier.high:
            shared = _span(later.low, min(earlier.high, later.high))
            raise Fault(name, f"“{first}” and “{second}” overlap at {shared}")
        if later.low > earlier.high + 1:
            missed = _span(earlier.high + 1, later.low - 1)
            raise Fault(name, f"there is a gap at {missed}, between “{first}” and “{second}”")
    (first, bottom), (last, top) = ordered[0], ordered[-1]
    if bottom.low > low:
        raise Fault(name, f"there is a gap at {_span(low, bottom.low - 1)}, below “{first}”")
    if high is not None and top.high < high:
        raise Fault(name, f"there is a gap at {_span(top.high + 1, high)}, above “{last}”")


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def check_losses(name: str, rows: Mapping[str, Encounter], tracks: Collection[str]) -> None:
    for key, row in rows.items():
        lost = [choose_from(track, tracks, f"{name}.{key}.losses.{track}") for track in row.losses]
        for track in lost:
            if lost.count(track) > 1:
                raise Fault(f"{name}.{key}.losses.{track}", "is given twice")


def row_for(rows: Mapping[str, Span], result: int) -> str:
    """The key of the row for `result`. A result off either end of the table takes the row at that end."""
    for key, row in rows.items():
        if row.low <= result <= row.high:
            return key
    return min(rows, key=lambda key: min(abs(rows[key].low - result), abs(rows[key].high - result)))


def written_rows(rows: Mapping[str, Encounter]) -> dict[str, str]:
    names = {f"encounter.{key}": row.name for key, row in rows.items() if row.name}
    texts = {f"{use}.{key}": row.text for key, row in rows.items() if row.text for use in ("flavour", "gist")}
    return names | texts


def roll_losses(table: Table, row: Encounter, tracks: Collection[str]) -> None:
    """Take the losses that a house rule has put on a row."""
    for track, dice in row.losses.items():
        table.change(choose_from(track, tracks), -max(0, table.roll("loss", dice)), "encounter")

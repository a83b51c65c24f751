"""Finds the table in a CSV list of planets, and reads its numbers, as people really save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from voidhelm_rules.inputs import excerpt
from voidhelm_rules.spelling import fold

from .survey import refuse, row_number

DELIMITERS = ",;\t|"
ROWS_SAMPLED = 30
MOST_ROWS = 100_000
# The earlier spelling wins, when a list has two.
HEADINGS = {
    "name": ("name", "planet", "planetname", "world", "worldname", "place", "placename", "location"),
    "system": ("system", "systemname", "starsystem", "star"),
    "x": ("x", "xcoord", "xcoordinate", "coordx", "posx", "xpos", "xposition"),
    "y": ("y", "ycoord", "ycoordinate", "coordy", "posy", "ypos", "yposition"),
    "grid": ("grid", "gridsquare", "gridref", "gridcoordinates", "square", "coordinates", "coords", "coord"),
    "region": ("region", "sector", "subsector"),
    "port": ("port", "starport", "spaceport"),
    "hidden": ("hidden", "secret"),
    "text": ("text", "description"),
    "notes": ("notes", "note", "gmnotes"),
}
BLANKS = frozenset({"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "unknown"})
SQUARE = re.compile(r"([A-Za-z])\s?[-–]?\s?([0-9]{1,2})")
NUMBER = re.compile(r"[+-]?[0-9.,]*[0-9][.,]?([eE][+-]?[0-9]+)?")
THOUSANDS = r"[+-]?[1-9][0-9]{{0,2}}(\{0}[0-9]{{3}})+(\{1}[0-9]*)?"


class Row(NamedTuple):
    number: int
    cells: dict[str, str]


class Sheet(NamedTuple):
    """`unused` names the columns that mean nothing to us, and `above` numbers the rows over the headings."""

    rows: list[Row]
    headed: bool
    unused: list[str]
    above: list[int]


def read_sheet(text: str) -> Sheet:
    """Raises `BadInput`."""
    delimiter = max(DELIMITERS, key=lambda each: _fit(text, each))
    lines = list(_lines(text, delimiter, strict=True))
    sample = [cells for _, cells in lines[:ROWS_SAMPLED]]
    if top := _headings_among(sample):
        at, columns = top
        headings, above, lines = sample[at], [number for number, _ in lines[:at]], lines[at + 1 :]
        lines = [(number, cells) for number, cells in lines if cells != headings]
        for number, cells in lines:
            if any(cells[len(headings) :]):
                advice = f"put quotes around a cell that has “{delimiter}” in it"
                refuse(row_number(number), f"has more cells than there are headings; {advice}")
    else:
        columns, above = _guessed_columns(sample), []
        headings = [str(index + 1) for index in range(max(map(len, sample), default=0))]
    rows = [
        Row(number, {key: cells[index] for key, index in columns.items() if index < len(cells)})
        for number, cells in lines
    ]
    unused = [each for index, each in enumerate(headings) if each and index not in columns.values()]
    return Sheet(rows, top is not None, unused, above)


def _lines(text: str, delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row that has anything in it, numbered as a spreadsheet would."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if number > MOST_ROWS:
                refuse("", f"has more than the limit of {MOST_ROWS:,} rows")
            # A quote that is never closed takes the rest of the file into its cell, without any error.
            if strict and cells and cells[-1].count(delimiter) and _runs_to_end(text, cells[-1]):
                refuse(row_number(number), "opens a quote that is never closed")
            if any(cells := [cell.strip() for cell in cells]):
                yield number, cells
    except csv.Error as error:
        if strict:
            refuse(row_number(number + 1), f"cannot be read, perhaps for a quote left open: {error}")


def _runs_to_end(text: str, cell: str) -> bool:
    return "\n" in cell and text.endswith('"' + cell.replace('"', '""'))


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter does: the headings that it finds, then the rows that it splits."""
    sample = [cells for _, cells in islice(_lines(text, delimiter, strict=False), ROWS_SAMPLED)]
    top = _headings_among(sample)
    return len(top[1] if top else _guessed_columns(sample)), sum(len(cells) > 1 for cells in sample)


def _headings_among(sample: list[list[str]]) -> tuple[int, dict[str, int]] | None:
    """Which row has the headings, and the column of each that we know. A title may stand above it."""
    found = [(at, _columns(cells)) for at, cells in enumerate(sample)]
    likely = [each for each in found if each[1].keys() & {"name", "system"} or each[1].keys() >= {"x", "y"}]
    if not likely:
        return None
    at, columns = max(likely, key=lambda each: len(each[1]))
    if not columns.keys() & {"name", "system"}:
        refuse("", "has no column of names; head one “Name”")
    return at, columns


def _columns(cells: list[str]) -> dict[str, int]:
    # A heading may have its unit after it, as in “X (parsecs)”.
    headings = [fold(re.split(r"[(\[]", cell)[0]) for cell in cells[:1000]]
    return {
        key: headings.index(spelling)
        for key, spellings in HEADINGS.items()
        if (spelling := next((each for each in spellings if each in headings), None))
    }


def _guessed_columns(sample: list[list[str]]) -> dict[str, int]:
    """With no headings, the first column of words has the names, and the next two of numbers are x and y."""
    kinds = []
    for index in range(min(max(map(len, sample), default=0), 100)):
        cells = [row[index] for row in sample if index < len(row) and not is_blank(row[index])]
        seen = [_kind_of(cell) for cell in cells]
        kinds.append(max(dict.fromkeys(seen), key=seen.count, default=""))
    columns = {kind: kinds.index(kind) for kind in ("name", "grid") if kind in kinds}
    numbers = [at for at, kind in enumerate(kinds) if kind == "number" and at > columns.get("name", 0)]
    return columns | ({"x": numbers[0], "y": numbers[1]} if len(numbers) > 1 else {})


def _kind_of(cell: str) -> str:
    return "number" if NUMBER.fullmatch(_plain(cell)) else "grid" if SQUARE.fullmatch(cell) else "name"


def is_blank(cell: str) -> bool:
    return cell.casefold() in BLANKS


def _plain(cell: str) -> str:
    return re.sub(r"[\s'’]", "", unicodedata.normalize("NFKC", cell)).replace("−", "-").replace("–", "-")


def _is_grouped(numeral: str, mark: str) -> bool:
    """Whether `mark` could be what separates its thousands."""
    return bool(re.fullmatch(THOUSANDS.format(mark, "," if mark == "." else "."), numeral))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most of these numbers can only be using for decimals, if any shows it."""
    marks = [
        mark
        for numeral in map(_plain, cells)
        for mark in ".,"
        if NUMBER.fullmatch(numeral) and mark in numeral and not _is_grouped(numeral, mark)
    ]
    return max(".,", key=marks.count) if marks else None


def number_in(cell: str, mark: str | None) -> float:
    """Raises `ValueError`, with the cause."""
    numeral = _plain(cell)
    if mark is None and _is_grouped(numeral, ",") and numeral.count(",") == 1:
        whole, fraction = numeral.replace(",", ""), numeral.replace(",", ".")
        raise ValueError(f"“{cell}” could be {whole} or {fraction}; write it as one of those")
    grouping = "." if mark == "," else ","
    if _is_grouped(numeral, grouping):
        numeral = numeral.replace(grouping, "")
    numeral = numeral.replace(",", ".")
    if not NUMBER.fullmatch(numeral) or numeral.count(".") > 1:
        raise ValueError(f"“{excerpt(cell)}” is not a number")
    if abs(number := float(numeral)) > 1e8:
        raise ValueError(f"“{excerpt(cell)}” is past the limit of 100,000,000 either way")
    return number

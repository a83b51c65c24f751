"""Turns the files that a GM has chosen into a chart, with a report of what was read and left out."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

import charset_normalizer

from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import Problem
from voidhelm_rules.places import Chart
from voidhelm_rules.text import Text

from ..config.files import LARGEST_CHART, BadFile, Source, blaming, read_bytes, read_json
from ..config.phrases import SAY
from . import traveller
from .own_file import read_own
from .planet_list import read_planets
from .sectors_without_number import read_sector
from .survey import Survey, contents_of, refuse
from .timing import chart_of

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Given a free choice, the detector takes a few accents among made-up names for Greek or Chinese."""


class Imported(NamedTuple):
    """`read` says what was found, and then what had to be made up or changed."""

    chart: Chart
    read: list[Text]
    left_out: list[Text]


def import_chart(files: Sequence[Source], rules: Rules) -> Imported:
    """One file, or a Traveller sector's two in either order. Raises `BadFile`."""
    file, *others = sorted(files, key=lambda each: _suffix(each) == ".xml")
    if others and (len(others) > 1 or _suffix(others[0]) != ".xml"):
        raise _one_too_many(others[0])
    with blaming(file):
        kind, survey = _survey(file, others[0] if others else None, rules)
        if others and kind != "traveller":
            raise _one_too_many(others[0])
        chart = survey.chart or chart_of(survey, PurePath(file.name).stem, rules)
    found = SAY(f"import.found.{kind}", contents=contents_of(chart))
    return Imported(chart, [found, *survey.remarks], survey.left_out)


def _survey(file: Source, xml: Source | None, rules: Rules) -> tuple[str, Survey]:
    match _suffix(file):
        case ".toml":
            return "own", read_own(file, rules)
        case ".json":
            return "swn", read_sector(read_json(file, LARGEST_CHART))
        case ".xml":
            refuse("", "has only a Traveller sector’s routes; give its .tab file of worlds as well")
        case ".xlsx" | ".xls" | ".ods" | ".numbers":
            refuse("", "is a workbook; save its sheet as CSV first")
    decoded = charset_normalizer.from_bytes(
        read_bytes(file, LARGEST_CHART), cp_isolation=ENCODINGS, threshold=1
    ).best()
    if decoded is None:
        refuse("", "is not text, so it is no chart file, sector or list of planets")
    kind, survey = _survey_text(str(decoded), xml)
    if decoded.encoding == "cp1252" and not decoded.raw.isascii():
        survey.remark("western")
    return kind, survey


def _survey_text(text: str, xml: Source | None) -> tuple[str, Survey]:
    if re.match(r"\s*[{<]", text) and re.search(r"[}>]\s*$", text[-100:]):
        refuse("", "looks like JSON or XML; end its name with .json or .xml")
    if not traveller.is_sector(text):
        return "csv", read_planets(text)
    if xml is None:
        return "traveller", traveller.read_worlds(text, None)
    with blaming(xml):
        metadata = traveller.read_metadata(read_bytes(xml, LARGEST_CHART))
    survey = traveller.read_worlds(text, metadata)
    with blaming(xml):
        traveller.add_routes(survey, metadata)
    return "traveller", survey


def _suffix(file: Source) -> str:
    return PurePath(file.name).suffix.lower()


def _one_too_many(file: Source) -> BadFile:
    return BadFile(
        file, (Problem("", "is one file too many; only a Traveller sector has two, .tab and .xml"),)
    )

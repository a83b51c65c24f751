"""Importing and exporting a chart. A file holds the GM's secrets, so both need a `private` request."""

from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from voidhelm_rules.text import Record, Text

from .wire import Wire


class ChosenFile(Wire):
    name: Annotated[str, Field(max_length=255)]
    content: Annotated[bytes, WithJsonSchema({"tsType": "Uint8Array"})]


class ImportChart(Wire):
    """Report on what the files hold, or with `confirm` make it the world's chart."""

    do: Literal["import_chart"]
    files: Annotated[list[ChosenFile], Field(min_length=1, max_length=20)]
    confirm: bool = False


class ExportChart(Wire):
    do: Literal["export_chart"]


class ChartReport(Record):
    """With a `problem`, the files cannot be used. `lines` join `points`, by number, in a sketch."""

    problem: str = ""
    name: str = ""
    read: list[Text] = []
    left_out: list[Text] = []
    warnings: list[Text] = []
    points: list[tuple[float, float]] = []
    lines: list[tuple[int, int]] = []

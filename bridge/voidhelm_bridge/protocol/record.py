"""Dates in the world, and the page that lists what a ship has done."""

from voidhelm_rules.events import Fact
from voidhelm_rules.text import Record, Text


class ShownDate(Record):
    """With no `imperial` date, Foundry's calendar puts `time` into words.

    A date that the crew has `lost` has neither, except in the GM's window.
    """

    label: Text
    time: float | None
    imperial: str = ""
    lost: bool = False


class RecordRow(Record):
    """A voyage or a port call. `log` is its journal entry's id. One that was rewound has no `ending`."""

    log: str
    heading: Text
    dates: list[ShownDate]
    ending: Text | None
    toll: list[Fact]


class RecordPage(Record):
    """`id` is its journal entry's. `folder` is the id for the ship's folder, if that has to be made."""

    id: str
    revision: int
    title: Text
    subject: str
    ship: str
    folder: str
    rows: list[RecordRow]

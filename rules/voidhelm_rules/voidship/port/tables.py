"""The shape of this folder's `tables.toml`."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from ...dice import D5, TypedDice
from ...inputs import Input, Name, Points, Whole, keys_among
from ...ports.plan import Kinds
from ...text import packaged
from ..officers import AbleTables

__all__ = ["PORT_TABLES", "PortTables"]

PORT_TABLES = packaged(__package__, "tables.toml")
SERVICES = tuple(PORT_TABLES["services"])

Bonus = Annotated[Whole, Field(ge=-200, le=200)]


class Service(Input):
    """`wait` is the weeks before a failed Acquisition may be tried again."""

    at: Kinds
    days: Points
    modifier: Bonus | None = None
    points: Points = 0
    restores: TypedDice = D5
    wait: TypedDice = D5


class RepairAid(Input):
    name: Name
    bonus: Bonus = 0
    hull: Points = 0


class PortTables(AbleTables):
    """A voyage stored before there were port calls has none of these."""

    services: Annotated[Mapping[str, Service], keys_among(*SERVICES)] = {}
    populations: Annotated[Mapping[str, Bonus], Field(max_length=50)] = {}
    repair_aids: Annotated[Mapping[str, RepairAid], Field(max_length=200)] = {}

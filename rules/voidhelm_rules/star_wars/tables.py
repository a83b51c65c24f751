"""The shape of `tables.toml`."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from ..dice import TypedDice
from ..encounter_table import Encounter, check_rows, written_rows
from ..inputs import Fault, Input, Name, Switch, Whole, keys_among, one_of
from ..officers import abilities
from .damage import SPACEWORTHY
from .words import PHRASES

SKILLS = ("astrogation", "repair", "survival", "stamina")
DIFFICULTIES = ("easy", "moderate", "difficult", "very_difficult", "heroic")

Minutes = Annotated[Whole, Field(ge=0, le=1_000_000)]
Credits = Annotated[Whole, Field(ge=0, le=1_000_000)]


class Mishap(Encounter):
    """`damage` is a blow to the ship, and `delay` is hours lost."""

    damage: Annotated[str, one_of(*SPACEWORTHY)] = "none"
    delay: TypedDice | None = None


class RepairJob(Input):
    """`percent` is of the ship's price, or with `of_part` of the part's own."""

    difficulty: Annotated[str, one_of(*DIFFICULTIES)]
    percent: Annotated[Whole, Field(ge=0, le=100)]
    of_part: Switch = False


class Tables(abilities.Tables):
    phrases = PHRASES
    skills = SKILLS
    bonus_sign = -1

    mishaps: Annotated[Mapping[str, Mishap], Field(max_length=11)]
    systems: Annotated[Mapping[str, Name], Field(max_length=100)]
    # A voyage stored before there were port calls has none of these.
    repair_jobs: Annotated[Mapping[str, RepairJob], Field(max_length=200)] = {}
    repair_times: Annotated[Mapping[str, Minutes], Field(max_length=50)] = {}
    fees: Annotated[Mapping[str, Credits], keys_among("docking", "imperial_docking", "restocking")] = {}

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        check_rows("mishaps", self.mishaps, low=2, high=12)
        for key, row in self.mishaps.items():
            if row.losses:
                raise Fault(f"mishaps.{key}.losses", "these ships have no points to lose; use “damage”")
        if not self.systems:
            raise Fault("systems", "has no rows")
        return self

    def written(self) -> dict[str, str]:
        return super().written() | written_rows(self.mishaps)

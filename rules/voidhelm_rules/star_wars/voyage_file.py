"""A Star Wars voyage file."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from .. import conditions, escorts, plan
from ..escorts import MOST_ESCORTS
from ..inputs import Decimal, Fault, Points, Switch, Whole, choose_from, keys_among, one_of, spelt
from ..officers import plan as able
from ..spelling import fold
from ..table import Hand, officer_track
from ..text import because
from ..tracks import TrackKey
from .clock import FAMILIARITIES
from .damage import DESTROYED, LEVELS, SEVERE, SPACEWORTHY
from .dice_code import DiceCode, TypedCode
from .tables import SKILLS as SKILLS
from .tables import Tables
from .words import PHRASES

UNTRAINED = DiceCode.parse("2D")
"""An ordinary person's attribute, which stands in for a skill that the voyage file does not give."""
POINTS = ("character_points", "force_points")
ROLES = plan.Roles("navigator", "captain", "pilot", "healer", retired=("missionary", "astrographer"))
HYPERDRIVE = "Hyperdrive"
"""The name under which it is marked for repair."""
MOST_HOURS = 10_000
MOST_HOURS_SAVED = 1000
FRACTION = re.compile(r"(\d{1,3})\s*/\s*([1-9]\d{0,2})", re.ASCII)


def _multiplier(typed: object) -> object:
    """Stat blocks write a multiplier as x2 or ×1/2, and a missing drive as None."""
    if not isinstance(typed, str):
        return typed
    text = typed.strip().lower().strip("x× ")
    if fraction := FRACTION.fullmatch(text):
        return int(fraction[1]) / int(fraction[2])
    return 0 if text == "none" else text or typed


def _state_of_damage(typed: object) -> str:
    if spelt(typed, LEVELS) == LEVELS[DESTROYED]:
        raise ValueError(because(PHRASES("problem.destroyed")))
    return choose_from(typed, SPACEWORTHY)


Multiplier = Annotated[Decimal, Field(ge=0, le=100), BeforeValidator(_multiplier)]
DifficultyNumber = Annotated[Whole, Field(ge=1, le=200)]


class Ship(conditions.Ship):
    """A multiplier of 0 is no drive at all. An `astromech` does the work of a nav computer.

    `consumables` is how many days full stores last.
    """

    hyperdrive: Multiplier = 0
    backup_hyperdrive: Multiplier | None = None
    nav_computer: Switch = True
    astromech: Switch = False
    consumables: Annotated[Whole, Field(ge=1, le=conditions.MOST_DAYS)] | None = None
    damage: Annotated[str, BeforeValidator(_state_of_damage)] = "none"

    @model_validator(mode="after")
    def _can_jump(self) -> Self:
        if not self.hyperdrive:
            raise Fault("hyperdrive", because(PHRASES("problem.no_hyperdrive")))
        return self

    def tracks(self) -> dict[str, int]:
        return {"damage": LEVELS.index(self.damage), TrackKey("damage").maximum: DESTROYED}


class Escort(Ship, escorts.Escort):
    # No piloting skill is read from a sheet, and Astrogation rests on the same attribute.
    pilot_skill = "astrogation"

    pilot: TypedCode | None = None

    @model_validator(mode="after")
    def _can_keep_formation(self) -> Self:
        if self.ruin(self.tracks()):
            raise Fault("damage", because(PHRASES("problem.crippled_escort")))
        return self

    @staticmethod
    def rank(skill: object) -> int:
        return DiceCode.parse(skill)

    @property
    def helm(self) -> int:
        return UNTRAINED if self.pilot is None else self.pilot

    @staticmethod
    def ruin(levels: Mapping[str, int]) -> str | None:
        return {SEVERE: "crippled", DESTROYED: "lost"}.get(levels["damage"])


class Officer(able.Officer):
    role: Annotated[str | None, ROLES] = None
    skills: Annotated[Mapping[str, TypedCode], keys_among(*SKILLS)] = {}
    character_points: Points = 0
    force_points: Points = 0


class Route(plan.Route):
    """`base_hours` is the trip at ×1. Without a `difficulty`, the ruling of that name gives it."""

    base_hours: Annotated[Decimal, Field(ge=0.1, le=MOST_HOURS)]
    difficulty: DifficultyNumber | None = None
    familiarity: Annotated[str, one_of(*FAMILIARITIES)] = "known"
    hasty: Switch = False
    obstacles: Annotated[Whole, Field(ge=0, le=200)] = 0
    hours_saved: Annotated[Whole, Field(ge=-MOST_HOURS_SAVED, le=MOST_HOURS_SAVED)] = 0


class Rulings(able.Rulings):
    holds_for_scenes: Switch = False
    damaged_systems: Switch = False
    supplies: Switch = False
    difficulty: DifficultyNumber = 13
    repair_attempts: Annotated[Whole, Field(ge=0, le=50)] = 4
    easy: DifficultyNumber = 8
    moderate: DifficultyNumber = 13
    difficult: DifficultyNumber = 18
    very_difficult: DifficultyNumber = 25
    heroic: DifficultyNumber = 31
    heroic_step: DifficultyNumber = 10


class VoyageFile(able.Plan, escorts.EscortedPlan):
    ship: Ship
    officers: Annotated[tuple[Officer, ...], Field(max_length=plan.MOST_OFFICERS)] = ()
    escorts: Annotated[tuple[Escort, ...], Field(max_length=MOST_ESCORTS)] = ()
    route: Route
    rulings: Rulings = Rulings()
    tables: Tables

    @model_validator(mode="after")
    def _has_a_drive_that_works(self) -> Self:
        ships = {"ship": self.ship} | {f"escorts.{place}": each for place, each in enumerate(self.escorts)}
        for key, ship in ships.items():
            if not self._drive_of(ship):
                raise Fault(f"{key}.damaged", because(PHRASES("problem.drive_unrepaired")))
        return self

    def is_out(self, system: str, ship: Ship | None = None) -> bool:
        return self.rulings.damaged_systems and fold(system) in map(fold, (ship or self.ship).damaged)

    def _drive_of(self, ship: Ship) -> float:
        return (ship.backup_hyperdrive or 0) if self.is_out(HYPERDRIVE, ship) else ship.hyperdrive

    @property
    def multiplier(self) -> float:
        """That of the drive which makes the jump. A formation keeps to its slowest."""
        return max(map(self._drive_of, (self.ship, *self.escorts)))

    @property
    def spare_drive(self) -> float | None:
        """A ship that is jumping on its backup has nothing further to fall back on."""
        return None if self.is_out(HYPERDRIVE) else self.ship.backup_hyperdrive

    @property
    def computer(self) -> str:
        """The name under which the nav computer is marked for repair."""
        return self.tables.systems.get("nav_computer", "Nav computer")

    @property
    def has_computer(self) -> bool:
        return self.ship.astromech or (self.ship.nav_computer and not self.is_out(self.computer))

    def tracks(self) -> dict[str, int]:
        return self.ship.tracks() | self.escort_tracks() | points_of(self.officers)


def points_of(officers: Sequence[Officer]) -> dict[str, int]:
    seats = enumerate(officers)
    return {officer_track(track, seat): getattr(each, track) for seat, each in seats for track in POINTS}


def mechanics(officers: Sequence[Officer]) -> tuple[Hand, ...]:
    """Those trained in repair, best first, or else everyone."""
    everyone = [
        Hand(each.name, "repair", each.skills.get("repair", UNTRAINED), seat)
        for seat, each in enumerate(officers)
    ]
    trained = [hand for hand, each in zip(everyone, officers, strict=True) if "repair" in each.skills]
    return tuple(sorted(trained or everyone, key=lambda hand: -hand.value))

"""A Star Wars port call, as a file gives it: the repairs to make, and what everything costs."""

from collections.abc import Iterator
from functools import cached_property
from math import prod
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from ... import plan
from ...inputs import Fault, Switch, Whole, spelt
from ...officers import plan as able
from ...ports import plan as ports
from ...spelling import fold
from ...table import Hand
from ...text import Phrasebook, Text, because
from .. import voyage_file
from ..clock import spoken
from ..estimates import reaches
from ..skill_tests import Difficulty
from ..tables import RepairJob, Tables
from ..words import PHRASES

SERVICES = ("repairs", "restock", "docking")
COUNTED_SYSTEMS = ("maneuverability", "shields", "moves")
ANY_PART = "any_part"

Lost = Annotated[Whole, Field(ge=0, le=20)]


class Port(ports.Port):
    """`price` is the ship's. `berths` counts crew and passengers, and `days` the consumables to take on.

    With no `days`, the ship takes on what it has used. `maneuverability`, `shields` and `moves` are how
    many dice or Moves it has lost.
    """

    imperial: Switch = False
    price: Annotated[Whole, Field(ge=0, le=1_000_000_000)] | None = None
    berths: Annotated[Whole, Field(ge=1, le=1_000_000)] | None = None
    days: Annotated[Whole, Field(ge=1, le=10_000)] | None = None
    maneuverability: Lost = 0
    shields: Lost = 0
    moves: Lost = 0

    repairs: Switch = False
    restock: Switch = False
    docking: Switch = False


class BerthedShip(voyage_file.Ship):
    @model_validator(mode="after")
    def _can_jump(self) -> Self:
        """A ship needs no hyperdrive to be mended."""
        return self


class Job(NamedTuple):
    """One repair, of a marked `part` or else of the ship's state of damage. `name` is under `job`."""

    name: str
    row: RepairJob
    part: bool = False


class Plan(ports.PortPlan, able.Plan):
    ship: BerthedShip
    officers: Annotated[tuple[voyage_file.Officer, ...], Field(max_length=plan.MOST_OFFICERS)] = ()
    port: Port = Port()
    rulings: voyage_file.Rulings = voyage_file.Rulings()
    tables: Tables

    def check_wishes(self) -> None:
        super().check_wishes()
        for key, given in (("berths", self.port.berths), ("days", self.days_to_restock)):
            if "restock" in self.wanted() and not given:
                raise Fault(f"port.{key}", because(PHRASES("invalid.missing")))

    def tracks(self) -> dict[str, int]:
        return self.ship.tracks() | voyage_file.points_of(self.officers)

    @cached_property
    def jobs(self) -> tuple[Job, ...]:
        """The systems that have lost dice stand for the state of damage, if any are given."""
        rows, jobs = self.tables.repair_jobs, []
        for system in COUNTED_SYSTEMS:
            keys = (f"{system}_{n}" for n in range(getattr(self.port, system), 0, -1))
            jobs += [Job(system, rows[key]) for key in keys if key in rows][:1]
        if not jobs and self.ship.damage in rows:
            jobs.append(Job(self.ship.damage, rows[self.ship.damage]))
        keys_by_name = {fold(name): key for key, name in self.tables.systems.items()}
        for part in dict.fromkeys(self.ship.damaged):
            if key := spelt(keys_by_name.get(fold(part), part), rows) or spelt(ANY_PART, rows):
                jobs.append(Job(part, rows[key], part=True))
        return tuple(jobs)

    @cached_property
    def mechanics(self) -> tuple[Hand, ...]:
        return voyage_file.mechanics(self.officers) or (Hand("crew", "repair", voyage_file.UNTRAINED),)

    @property
    def tries(self) -> int:
        return max(1, self.rulings.repair_attempts)

    def difficulty(self, job: Job) -> Difficulty:
        return job.row.difficulty, getattr(self.rulings, job.row.difficulty)

    def minutes(self, tried: int) -> int:
        """How long a try takes, after that many others."""
        times = list(self.tables.repair_times.values()) or [0]
        return times[min(tried, len(times) - 1)]

    def credits(self, job: Job) -> int | None:
        """`None` if the price that it is a share of is not known."""
        price = None if job.row.of_part else self.port.price
        return None if price is None else price * job.row.percent // 100

    def cost(self, job: Job, say: Phrasebook) -> Text:
        if (credits := self.credits(job)) is not None:
            return say("cost.credits", n=f"{credits:,}")
        return say("cost.of_part" if job.row.of_part else "cost.of_ship", percent=job.row.percent)

    @property
    def docking_fee(self) -> int:
        return self.tables.fees.get("imperial_docking" if self.port.imperial else "docking", 0)

    @property
    def days_to_restock(self) -> int:
        return self.port.days or self.ship.conditions.days_since_supplies

    @property
    def restocking_fee(self) -> int:
        return self.tables.fees.get("restocking", 0) * (self.port.berths or 0) * self.days_to_restock

    def chance(self, job: Job) -> float:
        """That of one try, by the best mechanic."""
        hand = self.mechanics[0]
        return reaches(hand.value, self.difficulty(job)[1] + self.steady_bonus("repair", hand))

    def job_quotes(self, say: Phrasebook) -> Iterator[Text]:
        for job in self.jobs:
            percent = min(99, round(100 * self.chance(job)))
            cost = self.cost(job, say)
            yield say("quote.job", job=job.name, difficulty=job.row.difficulty, cost=cost, percent=percent)

    def services(self) -> tuple[str, ...]:
        return SERVICES

    def is_here(self, service: str) -> bool:
        return service == "repairs" or self.port.kind in ("port", "settled")

    def is_needed(self, service: str) -> bool:
        return service != "repairs" or bool(self.jobs)

    def quote(self, service: str, say: Phrasebook) -> ports.Quote:
        if service == "docking":
            return ports.Quote(say("quote.whole_stay"), say("cost.daily", n=self.docking_fee))
        if service == "restock":
            cost = say("cost.credits", n=f"{self.restocking_fee:,}")
            unknown = say("cost.by_berth", n=self.tables.fees.get("restocking", 0))
            return ports.Quote(say("quote.no_delay"), cost if self.restocking_fee else unknown)
        least, most = (len(self.jobs) * sum(map(self.minutes, range(n))) / 60 for n in (1, self.tries))
        cost, *others = self.job_quotes(say)
        for other in others:
            cost = say("quote.joined", first=cost, next=other)
        chance = prod(1 - (1 - self.chance(job)) ** self.tries for job in self.jobs)
        return ports.Quote(say("quote.between", least=spoken(least), most=spoken(most)), cost, chance)

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        """Those of a voyage, about the Navigator and the officers' abilities, do not apply in port."""
        return ports.PortPlan.warnings(self, say)

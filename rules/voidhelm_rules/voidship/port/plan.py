"""A voidship's port call, as a file gives it: what the ship needs, and the tests that would get it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import ceil, prod
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from ...conditions import MALADIES, TAINTS
from ...inputs import Fault, Input, Label, Name, Switch, Whole, choose_from, spelt
from ...plan import MOST_OFFICERS
from ...ports import plan as ports
from ...spelling import fold
from ...table import Hand, Modifier
from ...text import Phrasebook, Text, because
from ..officers import AbleOfficer, AblePlan
from ..percentile import PercentileTest
from ..plan import MAXIMA, Rating, Ship
from . import quotes
from .tables import SERVICES, PortTables, RepairAid

__all__ = ["BerthedShip", "VoidshipPortPlan"]

MOST_WEEKS = 26
MOST_LANES = 500
GIVES = {
    "repairs": ("hull",),
    "own_repairs": ("hull",),
    "physicians": ("cure",),
    "exorcism": ("cleansing",),
    "paid_leave": ("morale", "supplies"),
    "shore_leave": ("morale",),
    "camp": ("morale",),
    "supplies": ("supplies",),
    "forage": ("supplies",),
    "hire": ("crew",),
    "press_gang": ("crew",),
    "prison": ("crew",),
    "charts": ("charts",),
}
"""The needs that each service meets."""


class Lane(Input):
    """One whose charts are for sale. `charts` is the quality that the ship has now."""

    id: Label = ""
    name: Name
    charts: Name = "common"


class Port(ports.Port):
    """`charts` is the id or name of one of the `lanes`. The crew's rating stands in for a missing skill."""

    profit_factor: Rating | None = None
    population: Name = "ordinary"
    weeks: Annotated[Whole, Field(ge=1, le=MOST_WEEKS)] = 3
    underworld: Rating | None = None
    barter: Rating | None = None
    lanes: Annotated[tuple[Lane, ...], Field(max_length=MOST_LANES)] = ()

    repairs: Switch = False
    own_repairs: Switch = False
    physicians: Switch = False
    exorcism: Switch = False
    paid_leave: Switch = False
    shore_leave: Switch = False
    camp: Switch = False
    supplies: Switch = False
    forage: Switch = False
    hire: Switch = False
    press_gang: Switch = False
    prison: Switch = False
    charts: Label = ""


class BerthedShip(Ship):
    @model_validator(mode="after")
    def _can_sail(self) -> Self:
        """A ship with no Crew or Morale left cannot sail, and is just the one that needs a port."""
        self.check_maxima()
        return self


class VoidshipPortPlan(ports.PortPlan, AblePlan):
    navigator_skills = ()
    test_type: ClassVar[type[PercentileTest]]
    bare_degrees: ClassVar[int] = 0
    """Added to each week's degrees, in a game where a bare pass or failure has none."""

    ship: Ship
    officers: Annotated[tuple[AbleOfficer, ...], Field(max_length=MOST_OFFICERS)] = ()
    port: Port = Port()
    tables: PortTables

    @model_validator(mode="after")
    def _names_real_rows(self) -> Self:
        if self.port.population != "ordinary":
            choose_from(self.port.population, self.tables.populations, "port.population")
        for place, lane in enumerate(self.port.lanes):
            choose_from(lane.charts, self.qualities, f"port.lanes.{place}.charts")
        return self

    def check_wishes(self) -> None:
        if self.port.charts and self.is_here("charts") and not self.lane:
            raise Fault("port.charts", because(self.tables.phrases("problem.no_such_lane")))
        super().check_wishes()
        if self.port.profit_factor is None and any(map(self.is_bought, self.wanted())):
            raise Fault("port.profit_factor", because(self.tables.phrases("invalid.missing")))

    @property
    def qualities(self) -> Mapping[str, int]:
        """The ruleset's table of charts."""
        raise NotImplementedError

    def better_charts(self, lane: Lane) -> str | None:
        now = self.qualities[choose_from(lane.charts, self.qualities)]
        better = {bonus: key for key, bonus in self.qualities.items() if bonus > now}
        return better[min(better)] if better else None

    @cached_property
    def lanes_for_sale(self) -> dict[str, Lane]:
        return {lane.id or lane.name: lane for lane in self.port.lanes if self.better_charts(lane)}

    @property
    def lane(self) -> Lane | None:
        """The one whose charts are wanted."""
        return self.lanes_for_sale.get(spelt(self.port.charts, self.lanes_for_sale) or "")

    def short_of(self, track: str) -> int:
        tracks = self.tracks()
        return tracks[MAXIMA[track]] - tracks[track]

    @cached_property
    def needs(self) -> frozenset[str]:
        levels = self.ship.conditions.levels()
        needs: dict[str, Any] = {
            "hull": self.short_of("hull") or self.ship.damaged,
            "crew": self.short_of("crew"),
            "morale": self.short_of("morale"),
            "supplies": self.ship.conditions.days_since_supplies,
            "cure": any(levels[name] for name in MALADIES),
            "cleansing": any(levels[name] for name in TAINTS),
            "charts": self.lanes_for_sale,
        }
        return frozenset(need for need, felt in needs.items() if felt)

    def services(self) -> tuple[str, ...]:
        return SERVICES

    def is_here(self, service: str) -> bool:
        return service in self.tables.services and self.port.kind in self.tables.services[service].at

    def is_needed(self, service: str) -> bool:
        return GIVES[service][0] in self.needs

    def is_bought(self, service: str) -> bool:
        """Whether it takes an Acquisition test."""
        is_tested = self.tables.services[service].modifier is not None
        return is_tested and service not in ("own_repairs", "press_gang")

    @property
    def purse(self) -> Hand:
        """It has no seat, so anyone may roll for it, and nobody's points are spent on it."""
        return Hand("purse", "profit_factor", self.port.profit_factor or 0)

    @property
    def gang(self) -> tuple[Hand, Hand]:
        def hand(skill: str, rating: int | None) -> Hand:
            return Hand("gang", skill, self.ship.crew_rating if rating is None else rating)

        return hand("underworld", self.port.underworld), hand("barter", self.port.barter)

    @cached_property
    def repair_aids(self) -> tuple[RepairAid, ...]:
        working = [fold(name) for name in self.ship.components if name not in self.ship.damaged]
        aids = self.tables.repair_aids.values()
        return tuple(aid for aid in aids if any(fold(aid.name) in name for name in working))

    def modifiers(self, service: str) -> tuple[Modifier, ...]:
        terms = [("difficulty", self.tables.services[service].modifier or 0)]
        if service == "hire":
            populations = self.tables.populations
            terms.append(("population", populations.get(spelt(self.port.population, populations) or "", 0)))
        if service == "own_repairs":
            terms += ((aid.name, aid.bonus) for aid in self.repair_aids)
        return tuple(terms)

    def quote(self, service: str, say: Phrasebook) -> ports.Quote:
        row, modifiers = self.tables.services[service], self.modifiers(service)
        time = say.name("days", row.days)
        if service == "own_repairs":
            hand, weeks = self.hands["tech_use"][0], self.port.weeks
            modifiers += (("abilities", self.steady_bonus(service, hand)),)
            return ports.Quote(
                say.name("days", row.days * weeks),
                say("quote.own_repairs", dice=str(row.restores)),
                quotes.chance_over_weeks(self.test_type, hand, modifiers, weeks, self.bare_degrees),
            )
        if service == "press_gang":
            both = prod(quotes.chance(self.test_type, hand, modifiers) for hand in self.gang)
            return ports.Quote(time, say("quote.press_gang"), both)
        hull = self.short_of("hull") if service == "repairs" else 0
        if hull:
            time = say.name("days", row.days * hull)
        if not self.is_bought(service):
            cost = say("quote.prison", n=row.points) if service == "prison" else say("quote.free")
            return ports.Quote(time, cost)
        cost = quotes.acquisition(say, modifiers)
        if several := 0 < row.points < hull:
            cost = say("quote.repairs", cost=cost, points=row.points, tests=ceil(hull / row.points))
        if self.port.profit_factor is None:
            return ports.Quote(time, cost)
        return ports.Quote(time, cost, quotes.chance(self.test_type, self.purse, modifiers), several)

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        """Those of a voyage, about the Navigator and the officers' abilities, do not apply in port."""
        return ports.PortPlan.warnings(self, say)

"""A Rogue Trader voyage file, and what follows from it before any die is thrown."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from .. import plan
from ..conditions import MALADIES, still_aboard
from ..escorts import MOST_ESCORTS, EscortedPlan
from ..inputs import Fault, Input, Label, Name, Switch, Whole, choose_from, one_of
from ..spelling import hint
from ..table import officer_track
from ..text import Phrasebook, Text, because
from ..voidship import hardship
from ..voidship.escorts import Escort
from ..voidship.plan import SKILLS, Rating, Ship
from .tables import Component, Tables
from .words import PHRASES

DISTANCES = ("within", "adjacent", "across")
AUGURIES = ("psyniscience", "ecclesiarchy", "deceive")
BAD_OMENS = ("wait", "press-on")
MATHHAMMER_ARMOUR = 12
MOST_CROSSED = 20


class ArmouredShip(Ship):
    armour: Rating
    manoeuvrability: Annotated[Whole, Field(ge=-200, le=200)]


class ArmouredEscort(Escort):
    armour: Rating


class Route(plan.Route):
    """`destination` is a region, and `system` a place within it.

    Without `run_in` the ship only passes the system. Without `names_region` the system lies elsewhere, and
    the region only gives the voyage its conditions.
    """

    destination: Name
    system: Label = ""
    distance: Annotated[str, one_of(*DISTANCES)] | None = None
    crossed: Annotated[Whole, Field(ge=1, le=MOST_CROSSED)] | None = None
    charts: Name = "common"
    run_in: Switch = True
    names_region: Switch = True


class Rulings(hardship.Rulings):
    holds_for_scenes: Switch = False
    critical_effects: Switch = False
    crew_effects: Switch = False
    soul_trials: Switch = False
    astropath: Switch = False
    mathhammer: Switch = False
    hull_loss_costs_crew: Switch = True
    degrees_add_successes: Switch = True
    miloslav_doubles: Switch = True
    current_fury: Annotated[str, one_of("same-direction", "signed")] = Field(
        "same-direction", examples=["same-direction", "signed"]
    )
    sickness_spreads_after_exit: Switch = True
    adrift_degrees: Annotated[Whole, Field(ge=0, le=30)] = 3
    chase_degrees: Annotated[Whole, Field(ge=1, le=50)] = 5
    soul_test: Annotated[str, one_of(*SKILLS)] = Field("willpower", examples=list(SKILLS))


class Orders(Input):
    augury: Annotated[str, one_of(*AUGURIES)] = "psyniscience"
    house_rituals: Switch = False
    bad_omens: Annotated[str, one_of(*BAD_OMENS)] = "wait"
    chart_route: Switch = False
    date_class: Annotated[Whole, Field(ge=0, le=9)] = 0


class VoyageFile(hardship.Plan, EscortedPlan):
    navigator_skills = ("navigation_warp", "navigation_stellar", "psyniscience", "awareness")

    ship: ArmouredShip
    escorts: Annotated[tuple[ArmouredEscort, ...], Field(max_length=MOST_ESCORTS)] = ()
    route: Route
    rulings: Rulings = Rulings()
    orders: Orders = Orders()
    tables: Tables

    @model_validator(mode="after")
    def _has_a_course(self) -> Self:
        route = self.route
        choose_from(route.charts, self.tables.charts, "route.charts")
        if self.tables.regions[self.region].successes is None:
            if route.distance is None:
                raise Fault("route.distance", f"is missing; expected one of: {', '.join(DISTANCES)}")
            if route.distance == "across" and route.crossed is None:
                raise Fault("route.crossed", because(PHRASES("invalid.missing")))
            if route.distance != "across" and route.crossed is not None:
                raise Fault("route.crossed", "counts only when the distance is “across”")
        if self.orders.augury == "ecclesiarchy" and not any(o.holds("missionary") for o in self.officers):
            raise Fault("orders.augury", because(PHRASES("problem.no_missionary")))
        return self

    @cached_property
    def region(self) -> str:
        name, tables = self.route.destination, self.tables
        if region := tables.region_named(name):
            return region
        known = (row.name for row in tables.regions.values())
        raise Fault("route.destination", f"“{name}” is not a known region; {hint(name, known)}")

    @cached_property
    def charts(self) -> str:
        return choose_from(self.route.charts, self.tables.charts)

    @cached_property
    def recognised(self) -> tuple[tuple[str, str], ...]:
        """Each of the ship's components that the tables know: its own name, and its row's key."""
        return self.tables.recognise(self.ship.components)

    @cached_property
    def fitted(self) -> dict[str, Component]:
        """The rows that apply to the ship. A second copy of a component adds nothing."""
        return {key: self.tables.components[key] for _, key in self.recognised}

    def tracks(self) -> dict[str, int]:
        tracks, seat = super().tracks() | self.escort_tracks(), self.navigator_seat
        if self.rulings.soul_trials:
            tracks[officer_track("insanity", seat)] = self.officers[seat].insanity
        return tracks

    def bound_for(self, say: Phrasebook) -> Text:
        if self.route.system and not self.route.names_region:
            return Text(en=self.route.system)
        if self.route.system:
            return say("heading.system", system=self.route.system, region=self.region)
        return say.name("region", self.region)

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        yield from super().warnings(say)
        navigator, soul = self.officers[self.navigator_seat], self.rulings.soul_test
        if not self.rulings.soul_trials and soul not in (*navigator.skills, *self.navigator_skills):
            yield say("warning.lacks", name=navigator.name, skill=soul, rating=self.ship.crew_rating)
        yield from self.tables.doubts(self.recognised, say)
        for part in self.ship.damaged if self.rulings.critical_effects else ():
            yield say("warning.unrepaired", part=part)
        if self.rulings.lasting_conditions:
            yield from still_aboard(say, self.ship.conditions, MALADIES)
        if self.rulings.mathhammer and self.ship.armour >= MATHHAMMER_ARMOUR:
            yield say("warning.mathhammer", armour=self.ship.armour)

"""What the route and the components add up to. It is worked out once, since forecasts reuse it.

It also repeats what every voyage reads from the plan, because a plain object is much quicker to read.
"""

from collections.abc import Iterable

from ..dice import D5, D10, Dice
from ..encounter_table import row_for
from ..table import Hand, Modifier
from ..voidship.percentile import MODIFIER_CAP
from .condition import AUGUR_ARRAY, Condition
from .voyage_file import VoyageFile

DECEIVE_PENALTY = -20
HOUSE_RITUALS = 10
MOST_DEGREES = (100 + MODIFIER_CAP) // 10
"""The worst failure: a roll of 100, with no skill and every penalty."""
TIMING_BY_DATE_CLASS = (0, 0, 0, -20, -20, -20, -40, -40, -40, -40)


def distance_dice(distance: str, crossed: int) -> Dice:
    return Dice(crossed, 10, 2 * crossed) if distance == "across" else D5 if distance == "within" else D10


class Course:
    def __init__(self, plan: VoyageFile, struck: Iterable[str] = ()) -> None:
        self.condition = Condition(plan, struck)
        tables, fitted = plan.tables, self.condition.fitted
        self.crew_effects = plan.rulings.crew_effects
        self.keeps_conditions, self.eats = plan.rulings.lasting_conditions, plan.rulings.supplies
        self.region = tables.regions[plan.region]
        self.route_key, self.light_key = tables.conditions(plan.region)
        self.route, self.light = tables.routes[self.route_key], tables.astronomican[self.light_key]

        self.multiplier, self.stations = self.route.multiplier, self.region.stations
        self.chartable, self.charting_ordered = self.light.chartable, plan.orders.chart_route
        self.augury, self.degrees_add_successes = plan.orders.augury, plan.rulings.degrees_add_successes
        self.sickness_spreads_after_exit = plan.rulings.sickness_spreads_after_exit
        self.hull, self.crew, self.morale = plan.ship.hull, plan.ship.crew, plan.ship.morale
        self.runs_in, self.has_escorts = plan.route.run_in, bool(plan.escorts)
        self.region_deck = f"region.{plan.region}"
        self.has_duties, self.has_abilities = plan.rulings.duties, bool(plan.helps)
        astropaths = (
            Hand(officer.name, "willpower", officer.skills.get("willpower", plan.ship.crew_rating), seat)
            for seat, officer in enumerate(plan.officers)
            if plan.rulings.astropath and officer.holds("astropath")
        )
        self.astropaths = tuple(sorted(astropaths, key=lambda hand: -hand.value))
        self.navigator, self.hands = plan.navigator, plan.hands
        self.the_crew = {skill: plan.the_crew(skill) for skill in ("toughness", "willpower")}
        rating = plan.ship.crew_rating
        self.intelligence_bonus: dict[int | None, int] = {None: rating // 10} | {
            seat: officer.skills.get("intelligence", rating) // 10
            for seat, officer in enumerate(plan.officers)
        }
        """By seat. The crew has none."""

        distance = distance_dice(plan.route.distance or "within", plan.route.crossed or 1)
        self.distance = None if self.region.successes else distance

        self.locating: tuple[Modifier, ...] = (
            (self.light_key, self.light.locating),
            *((part.name, part.locating) for part in fitted.values() if part.locating),
        )
        self.steering: tuple[Modifier, ...] = (
            ("charts", tables.charts[plan.charts]),
            *((part.name, part.steering) for part in fitted.values() if part.steering),
            (self.route_key, self.route.steering),
        )
        self.charting: tuple[Modifier, ...] = (
            (self.route_key, self.route.charting),
            (self.light_key, self.light.charting),
            ("timing", TIMING_BY_DATE_CLASS[plan.orders.date_class]),
        )
        self.steering_total = sum(size for _, size in self.steering)
        self.charting_total = sum(size for _, size in self.charting)
        self.charting_help = plan.steady_bonus("charting", plan.hands["trade_astrographer"][0])
        self.failure = sum(part.failure for part in fitted.values())
        doubling = [
            key
            for key, part in fitted.items()
            if part.doubles and (key != "miloslav" or plan.rulings.miloslav_doubles)
        ]
        self.success_factor: int = 2 ** len(doubling)
        self.time_savers = [part for part in fitted.values() if part.saves_days or part.saves_weeks]
        self.external = [name for name, key in plan.recognised if tables.components[key].external]
        if "augur_array" not in fitted:
            # Every ship has one, whether or not its sheet lists it.
            self.external.append(AUGUR_ARRAY)
        self.encounters = tuple(tables.encounters)
        self.encounter_at = {
            degrees: row_for(tables.encounters, degrees + self.failure) for degrees in range(MOST_DEGREES + 1)
        }

        # Each way of reading the auguries that is open to this ship: who can, and at what modifier.
        lore = "common_lore_ecclesiarchy"
        missionaries = [
            Hand(officer.name, lore, officer.skills.get(lore, plan.ship.crew_rating), seat)
            for seat, officer in enumerate(plan.officers)
            if officer.holds("missionary")
        ]
        rituals = ("house_rituals", HOUSE_RITUALS * plan.orders.house_rituals)
        auguries: dict[str, tuple[tuple[Hand, ...], Modifier]] = {
            "psyniscience": ((plan.navigator["psyniscience"],), rituals),
            "ecclesiarchy": (tuple(sorted(missionaries, key=lambda hand: -hand.value)), ("lore", 0)),
            "deceive": (plan.hands["deceive"], ("false_omens", DECEIVE_PENALTY)),
        }
        self.auguries = {method: way for method, way in auguries.items() if way[0]}
        self.authorities = (*plan.officers_with("charm"), Hand("officer", "charm", plan.ship.crew_rating))

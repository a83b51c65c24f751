"""What the route and the components add up to. It is worked out once, since forecasts reuse it."""

from ..dice import D5, D10, Dice
from ..table import Hand, Modifier
from .voyage_file import VoyageFile

DECEIVE_PENALTY = -20
HOUSE_RITUALS = 10


class Course:
    def __init__(self, plan: VoyageFile) -> None:
        tables, fitted = plan.tables, plan.fitted
        self.region = tables.regions[plan.region]
        self.route_key, self.light_key = tables.conditions(plan.region)
        self.route, self.light = tables.routes[self.route_key], tables.astronomican[self.light_key]

        crossed = plan.route.crossed or 1
        distances = {"within": D5, "adjacent": D10, "across": Dice(crossed, 10, 2 * crossed)}
        self.distance = None if self.region.successes else distances[plan.route.distance or "within"]

        self.locating: tuple[Modifier, ...] = (
            (self.light_key, self.light.locating),
            *((part.name, part.locating) for part in fitted.values() if part.locating),
        )
        self.steering: tuple[Modifier, ...] = (
            ("charts", tables.charts[plan.charts]),
            *((part.name, part.steering) for part in fitted.values() if part.steering),
            (self.route_key, self.route.steering),
        )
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
            self.external.append("Augur Array")
        self.encounters = tuple(tables.encounters)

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

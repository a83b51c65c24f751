"""What each lane costs one ship, by each aim."""

from math import log
from typing import NamedTuple

from ..inputs import Raw
from ..lane_rules import Estimate
from ..places import Chart, RouteValues
from ..plan import Plan
from .lengths import route_of
from .network import Exits, Network
from .trials import by_trial
from .ways import Aim

AIMS: tuple[Aim, ...] = ("safest", "fastest", "fewest-legs")
LEAST_CHANCE = 1e-12
TIE_BREAK = 1e-7


class Cost(NamedTuple):
    """By each of `AIMS`. A way's is the sum of its legs', since adding logarithms multiplies chances."""

    risk: float
    time: float
    legs: float


def cost_of(estimate: Estimate) -> Cost:
    """A tie for safest goes to the quicker way, and any other to the safer."""
    risk, time = -log(min(1, max(estimate.chance, LEAST_CHANCE))), max(0, estimate.time)
    risk += TIE_BREAK * (1 + time) / 1000
    return Cost(risk, time + TIE_BREAK * risk, 1 + TIE_BREAK * risk)


def priced(
    chart: Chart, network: Network, plan: Plan, given: Raw, choices: RouteValues
) -> tuple[Exits, list[Cost]]:
    """The network's exits as this ship finds them, and the cost of each kind.

    `given` is the voyage file that `plan` was read from, and `choices` are its keys for every leg.
    """
    rules, places = network.rules, network.places
    estimate = rules.lanes.estimator(plan) or by_trial(rules, given, len(network.kinds))
    costs = [cost_of(estimate(conditions | choices)) for conditions in network.kinds]
    singled_out = {network.numbers[key] for key in rules.lanes.singled_out(plan, places)}
    exits = list(network.exits)
    for start in singled_out:
        exits[start] = list(exits[start])
        for index, (end, _, lane) in enumerate(exits[start]):
            if end in singled_out:
                leg = rules.lanes.leg(route_of(chart, rules, network.lanes[lane]), places[start], places[end])
                exits[start][index] = end, len(costs), lane
                costs.append(cost_of(estimate(rules.lanes.for_ship(plan, leg | choices))))
    return exits, costs

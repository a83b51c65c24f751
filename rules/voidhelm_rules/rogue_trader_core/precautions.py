"""The changes open to a ship before it sails by the book."""

from collections.abc import Iterator

from ..ruleset import Precaution
from ..text import Phrasebook
from .plan import Plan


def precautions(plan: Plan, say: Phrasebook) -> Iterator[Precaution]:
    tables, ship = plan.tables, plan.ship
    # Of the charts that would make an easier passage of it, only the cheapest is worth naming.
    steering = plan.passage.steering
    for charts in sorted(tables.charts, key=tables.charts.__getitem__):
        if (better := tables.passage(charts, plan.route.passage).steering) > steering:
            steering = better
            yield Precaution(say.name("charts", charts), {"route.charts": charts})
    fitted = {key for _, key in plan.recognised}
    for key, part in tables.components.items():
        if part.advised and part.has_effect and key not in fitted:
            yield tables.fitting(part, ship.components, plan.recognised, say)
    if ship.damaged:
        yield Precaution(say("precaution.repair", parts=", ".join(ship.damaged)), {"ship.damaged": []})

"""The changes open to a Rogue Trader ship before it sails."""

from collections.abc import Iterator

from ..ruleset import Precaution
from ..text import Phrasebook
from .plan import Plan


def precautions(plan: Plan, say: Phrasebook) -> Iterator[Precaution]:
    tables, orders = plan.tables, plan.orders
    for charts, bonus in tables.charts.items():
        if bonus > tables.charts[plan.charts]:
            yield Precaution(say.name("charts", charts), {"route.charts": charts})

    for key, part in tables.components.items():
        if part.has_effect and key not in plan.fitted:
            yield tables.fitting(part, plan.ship.components, plan.recognised, say)

    if plan.rulings.critical_effects and plan.ship.damaged:
        yield Precaution(say("precaution.repair", parts=", ".join(plan.ship.damaged)), {"ship.damaged": []})

    other = "wait" if orders.bad_omens == "press-on" else "press-on"
    yield Precaution(say(f"precaution.{other}"), {"orders.bad_omens": other})
    if not orders.house_rituals:
        yield Precaution(
            say("precaution.rituals"), {"orders.house_rituals": True, "orders.augury": "psyniscience"}
        )

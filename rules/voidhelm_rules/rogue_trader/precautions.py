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
        if not part.has_effect or key in plan.fitted:
            continue
        # A ship has room for one Geller field and one warp engine.
        replaced = [
            name for name, old in plan.recognised if part.slot and tables.components[old].slot == part.slot
        ]
        kept = [name for name in plan.ship.components if name not in replaced]
        label = say(
            "precaution.swap" if replaced else "precaution.fit", new=part.name, old=", ".join(replaced)
        )
        yield Precaution(label, {"ship.components": [*kept, part.name]})

    if plan.rulings.critical_effects and plan.ship.damaged:
        yield Precaution(say("precaution.repair", parts=", ".join(plan.ship.damaged)), {"ship.damaged": []})

    other = "wait" if orders.bad_omens == "press-on" else "press-on"
    yield Precaution(say(f"precaution.{other}"), {"orders.bad_omens": other})
    if not orders.house_rituals:
        yield Precaution(
            say("precaution.rituals"), {"orders.house_rituals": True, "orders.augury": "psyniscience"}
        )

"""How much each encounter takes off one ship's chance to arrive, for `estimates.py`.

The constants were fitted to forecasts of many ships on many routes. They only rank lanes.
"""

from math import exp

from ..voidship.lanes import pass_chance
from .plan import Plan
from .skill_tests import SkillTest
from .voyage_file import MATHHAMMER_ARMOUR

BLOWS = 1.7
HORROR = 1.7
INCURSION = 0.8
SICKNESS = 1.0
HOUSE_RULE = 0.5


def hazards(plan: Plan) -> dict[str, float]:
    ship, hull = plan.ship, max(1, plan.ship.hull)

    def fails(target: int) -> float:
        return 1 - pass_chance(SkillTest, target)

    bonus = 2 + MATHHAMMER_ARMOUR * (not plan.rulings.mathhammer)
    blow = sum(max(0, die + bonus - ship.armour) for die in range(1, 11)) / 10 / hull
    helm = fails(plan.hands["pilot"][0].value + ship.manoeuvrability)
    soul = fails(plan.navigator[plan.rulings.soul_test].value)
    spreading = 1 if plan.rulings.sickness_spreads_after_exit else 0.25
    sizes = {
        "breakers": BLOWS * blow * helm,
        "storm": BLOWS * blow * helm,
        "horror": HORROR * (blow + 5 / hull) / (1 + ship.void_shields),
        "incursion": INCURSION * soul / max(0.01, 1 - soul) * 3 / hull,
        "sickness": SICKNESS * spreading * fails(ship.crew_rating) * fails(plan.hands["medicae"][0].value),
    }
    for key, row in plan.tables.encounters.items():
        lost = sum(max(0, dice.mean) for dice in row.losses.values())
        sizes[key] = sizes.get(key, 0) + HOUSE_RULE * lost / min(hull, ship.crew, ship.morale)
    return {key: 1 - exp(-size) for key, size in sizes.items()}

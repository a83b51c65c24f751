"""What a forecast is of: one voyage, or a journey of several."""

from collections.abc import Sequence

from ..plan import Plan

Plans = Plan | Sequence[Plan]
"""A voyage's plan, or one for each leg of a journey, in order. Legs share a ship and their tables."""


def legs_of(plans: Plans) -> tuple[Plan, ...]:
    return (plans,) if isinstance(plans, Plan) else tuple(plans)

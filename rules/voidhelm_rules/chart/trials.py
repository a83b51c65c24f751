"""Estimates for a ruleset that gives none of its own, from a few trial voyages on each kind of lane."""

from functools import lru_cache

from ..engine.house_rules import Rules
from ..errors import BadInput
from ..forecast.sampling import BATCH_DICE, sample
from ..inputs import Raw
from ..lane_rules import Estimate, Estimator
from ..places import RouteValues
from ..plan import Plan
from ..ruleset import AnyRuleset

TRIALS = 6000
"""In all, shared among the kinds of lane. Each kind gets from `FEWEST` to `MOST`."""
FEWEST, MOST = 5, 400
DICE_A_TRIAL = 500
HOPELESS = Estimate(0, 1e9)


class _Trial:
    """A plan that can be a key of a cache."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._text = plan, plan.model_dump_json(exclude={"route": {"origin"}})

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Trial) and self._text == other._text


def by_trial(rules: Rules, given: Raw, kinds: int) -> Estimator:
    runs = max(FEWEST, min(MOST, TRIALS // max(1, kinds)))

    def estimate(conditions: RouteValues) -> Estimate:
        try:
            plan = rules.plan(given | {"route": {"origin": "?", "destination": "?"} | conditions})
        except BadInput:
            return HOPELESS
        return _sail(rules.ruleset, _Trial(plan), runs)

    return estimate


@lru_cache(maxsize=1024)
def _sail(ruleset: AnyRuleset, trial: _Trial, runs: int) -> Estimate:
    """Every kind gets the same dice, so that luck favours none."""
    tally = sample(ruleset, trial.plan, runs, "trial", DICE_A_TRIAL * runs + BATCH_DICE)
    if not tally.runs:
        return HOPELESS
    chance = (tally.endings[ruleset.endings[0]] + 0.5) / (tally.runs + 0.5)
    # A voyage that ends early is short, and must not make its lane look quick.
    return Estimate(chance, tally.mean(ruleset.outlook.time)[0] * 2 / (1 + chance))

"""The one forecast service, which the command line and every window use."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from hashlib import sha256
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from voidhelm_rules.forecast.odds import Forecast, Worth
from voidhelm_rules.forecast.sampling import Tally, sample
from voidhelm_rules.forecast.survey import Batch, Forecasting, Survey
from voidhelm_rules.plan import Plan

from ..config.rulesets import rulesets
from .turns import Sampler, Turns

REMEMBERED = 64

Result = TypeVar("Result")


class Effort(NamedTuple):
    """How many voyages to sail for each plan. With `most_beats` or `most_dice`, very long ones get fewer."""

    runs: int
    seed: str
    most_beats: int | None = None
    precautions: bool = True
    most_dice: int | None = None


class Findings(NamedTuple):
    """`precautions` is `None` until they have been weighed."""

    forecast: Forecast
    precautions: list[Worth] | None = None


async def sample_here(batch: Batch) -> Tally:
    """A sampler for a process with nothing else to do."""
    await asyncio.sleep(0)  # Ctrl+C takes effect only at an `await` that gives way.
    return sample(rulesets()[batch.plan.ruleset], *batch)


async def drive(survey: Survey[Result], sampler: Sampler) -> Result:
    """Run a survey to its end."""
    try:
        batch = next(survey)
        while True:
            batch = survey.send(await sampler(batch))
    except StopIteration as done:
        result: Result = done.value
        return result


class ForecastService:
    def __init__(self, sampler: Sampler) -> None:
        self._turns = Turns(sampler)
        self._known: LRUCache[tuple[bytes, Effort], Findings] = LRUCache(REMEMBERED)

    async def forecast(
        self,
        plan: Plan,
        effort: Effort,
        on_progress: Callable[[float], object] | None = None,
        world: Hashable = None,
    ) -> AsyncIterator[Findings]:
        """The odds as soon as they are known, then again with the precautions. To drop it, stop asking.

        `on_progress` is told the share of the work that each batch was. Each `world` gets an equal
        share of the sampler. Raises `TooLong`.
        """
        key = sha256(plan.model_dump_json(exclude={"route": {"origin"}}).encode()).digest(), effort
        if known := self._known.get(key):
            yield known
            return
        survey = Forecasting(
            rulesets()[plan.ruleset], plan, effort.runs, effort.seed, effort.most_beats, effort.most_dice
        )
        plans = 1
        if on_progress:
            plans += len(survey.rulings()) + (len(survey.precautions()) if effort.precautions else 0)

        async def sampler(batch: Batch) -> Tally:
            tally = await self._turns.sample(world, batch)
            if on_progress:
                on_progress(tally.runs / effort.runs / plans)
            return tally

        findings = Findings(await drive(survey.odds(), sampler))
        if effort.precautions:
            yield findings
            findings = Findings(findings.forecast, await drive(survey.worths(), sampler))
        self._known[key] = findings
        yield findings

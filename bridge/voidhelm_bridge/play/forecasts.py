"""The one forecast service, which the command line and every window use."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from hashlib import sha256
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from voidhelm_rules.forecast.legs import Plans, legs_of
from voidhelm_rules.forecast.odds import Forecast, Worth, report
from voidhelm_rules.forecast.sampling import Tally, sample
from voidhelm_rules.forecast.survey import Batch, Forecasting, Survey

from ..config.rulesets import rulesets
from .turns import Sampler, Turns

REMEMBERED = 64
SHARPER = 4
"""Rough odds are given again with this many times the voyages, which halves their margin."""

Result = TypeVar("Result")


class Effort(NamedTuple):
    """How many voyages to sail for each plan. With `most_beats` or `most_dice`, very long ones get fewer."""

    runs: int
    seed: str
    most_beats: int | None = None
    precautions: bool = True
    most_dice: int | None = None


class Findings(NamedTuple):
    """`precautions` is `None` until they have been weighed. `rough` odds are followed by better ones."""

    forecast: Forecast
    precautions: list[Worth] | None = None
    rough: bool = False


async def sample_here(batch: Batch) -> Tally:
    """A sampler for a process with nothing else to do."""
    await asyncio.sleep(0)  # Ctrl+C takes effect only at an `await` that gives way.
    return sample(rulesets()[legs_of(batch.plan)[0].ruleset], *batch)


async def drive(survey: Survey[Result], sampler: Sampler) -> Result:
    """Run a survey to its end."""
    try:
        batch = next(survey)
        while True:
            batch = survey.send(await sampler(batch))
    except StopIteration as done:
        result: Result = done.value
        return result


class _Known(NamedTuple):
    """The `baseline` is kept so that precautions can be weighed later, once this way is the chosen one."""

    findings: Findings
    baseline: Tally


class ForecastService:
    """`warm_up` gets the sampler ready for a forecast that is likely to be asked for soon."""

    def __init__(self, sampler: Sampler, warm_up: Callable[[], object] = lambda: None) -> None:
        self.warm_up = warm_up
        self._turns = Turns(sampler)
        self._known: LRUCache[tuple[bytes, Effort], _Known] = LRUCache(REMEMBERED)

    async def forecast(
        self,
        plan: Plans,
        effort: Effort,
        on_progress: Callable[[float], object] | None = None,
        world: Hashable = None,
        rough: bool = False,
    ) -> AsyncIterator[Findings]:
        """The odds as soon as they are known, then again with the precautions. To drop it, stop asking.

        With `rough`, odds from the voyages so far come first. `on_progress` is told the share of the work
        that each batch was. Each `world` gets an equal share of the sampler. Raises `TooLong`.
        """
        rules = rulesets()[legs_of(plan)[0].ruleset]
        survey = Forecasting(rules, plan, effort.runs, effort.seed, effort.most_beats, effort.most_dice)
        plans = 1
        if on_progress:
            plans += len(survey.rulings()) + (len(survey.precautions()) if effort.precautions else 0)

        async def sampler(batch: Batch) -> Tally:
            tally = await self._turns.sample(world, batch)
            if on_progress:
                on_progress(tally.runs / effort.runs / plans)
            return tally

        key = _digest(plan), effort._replace(precautions=False)
        if known := self._known.get(key):
            findings, survey.baseline = known
            yield findings if effort.precautions else Findings(findings.forecast)
        else:
            async for findings in _sharpening(survey, sampler, rough):
                if not findings.rough:
                    self._known[key] = _Known(findings, survey.baseline)
                yield findings
        if effort.precautions and findings.precautions is None:
            findings = Findings(findings.forecast, await drive(survey.worths(), sampler))
            self._known[key] = _Known(findings, survey.baseline)
            yield findings


async def _sharpening(survey: Forecasting, sampler: Sampler, rough: bool) -> AsyncIterator[Findings]:
    batches, shown = survey.odds(), 0
    try:
        batch = next(batches)
        while True:
            batch = batches.send(await sampler(batch))
            if rough and survey.baseline.runs >= SHARPER * shown:
                shown = survey.baseline.runs
                yield Findings(report(survey.ruleset, survey.plan, survey.baseline), rough=True)
    except StopIteration as done:
        yield Findings(done.value)


def _digest(plan: Plans) -> bytes:
    """Where a ship sails from does not change its odds."""
    legs = legs_of(plan)
    parts = [leg.model_dump_json(exclude={"tables": True, "route": {"origin"}}) for leg in legs]
    parts += (f"{place}{deck.model_dump_json()}" for place, leg in enumerate(legs) for deck in leg.own_decks)
    return sha256("".join((legs[0].tables.model_dump_json(), *parts)).encode()).digest()

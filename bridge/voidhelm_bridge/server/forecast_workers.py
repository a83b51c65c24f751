"""Sails forecasts' voyages in another process, so that no table's click waits for one."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import lru_cache
from typing import Self

from voidhelm_rules.forecast.sampling import Tally, sample
from voidhelm_rules.forecast.survey import Batch
from voidhelm_rules.plan import Plan

from ..config.rulesets import rulesets

PLANS_KEPT = 50
# No other table's batch can start until this one has ended.
MOST_DICE_IN_A_BATCH = 5_000_000
FRESH_STARTS = 2


class ForecastWorkers:
    """The worker starts when the first batch comes."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def sample(self, batch: Batch) -> Tally:
        """If the worker has died, a fresh one sails the same batch."""
        for _ in range(FRESH_STARTS):
            with suppress(BrokenProcessPool):
                return await self._sample(batch)
        return await self._sample(batch)

    async def _sample(self, batch: Batch) -> Tally:
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        plan = batch.plan
        try:
            job = self._pool.submit(_sample, plan.ruleset, plan.model_dump_json(), batch.runs, batch.seed)
            return await asyncio.wrap_future(job)
        except BrokenProcessPool:
            self._pool = None
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _settle_in() -> None:
    """The worker gives way to the server, leaves Ctrl+C to it, and goes when it goes."""
    if hasattr(os, "nice"):
        os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def go_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    threading.Thread(target=go_with_parent, daemon=True).start()


@lru_cache(maxsize=PLANS_KEPT)
def _plan(ruleset: str, plan_json: str) -> Plan:
    plan: Plan = rulesets()[ruleset].plan_type.model_validate_json(plan_json)
    return plan


def _sample(ruleset: str, plan_json: str, runs: int, seed: str) -> Tally:
    return sample(rulesets()[ruleset], _plan(ruleset, plan_json), runs, seed, MOST_DICE_IN_A_BATCH)

"""Sails forecasts' voyages in another process, so that no table's click waits for one."""

import asyncio
import json
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import lru_cache
from typing import Self

from voidhelm_rules.forecast.legs import legs_of
from voidhelm_rules.forecast.sampling import Tally, sample
from voidhelm_rules.forecast.survey import Batch
from voidhelm_rules.plan import Plan

from ..config.rulesets import rulesets

PLANS_KEPT = 50
# No other table's batch can start until this one has ended.
MOST_DICE_IN_A_BATCH = 5_000_000
FRESH_STARTS = 2


class ForecastWorkers:
    """The worker starts when it is warmed up, or when the first batch comes."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def warm_up(self) -> None:
        if self._pool is None:
            # If it cannot start, the first batch will try again and report why.
            with suppress(OSError):
                self._started().submit(_load_rulesets)

    async def sample(self, batch: Batch) -> Tally:
        """If the worker has died, a fresh one sails the same batch."""
        for _ in range(FRESH_STARTS):
            with suppress(BrokenProcessPool):
                return await self._sample(batch)
        return await self._sample(batch)

    async def _sample(self, batch: Batch) -> Tally:
        legs = legs_of(batch.plan)
        # The tables are most of a plan, and the same on every leg, so they are sent once.
        tables = legs[0].tables.model_dump_json()
        plans = tuple(leg.model_dump_json(exclude={"tables"}) for leg in legs)
        try:
            job = self._started().submit(_sample, legs[0].ruleset, tables, plans, batch.runs, batch.seed)
            return await asyncio.wrap_future(job)
        except BrokenProcessPool:
            self._pool = None
            raise

    def _started(self) -> ProcessPoolExecutor:
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        return self._pool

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
    # A write to the server's window can block. Its faults reach the server with its results.
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115

    def go_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    threading.Thread(target=go_with_parent, daemon=True).start()


def _load_rulesets() -> None:
    for ruleset in rulesets().values():
        ruleset.plan_type.model_rebuild()


@lru_cache(maxsize=PLANS_KEPT)
def _legs(ruleset: str, tables: str, plans: tuple[str, ...]) -> list[Plan]:
    shared = json.loads(tables)
    legs: list[Plan] = []
    for plan in plans:
        legs.append(rulesets()[ruleset].plan_type.model_validate(json.loads(plan) | {"tables": shared}))
        shared = legs[0].tables
    return legs


def _sample(ruleset: str, tables: str, plans: tuple[str, ...], runs: int, seed: str) -> Tally:
    return sample(rulesets()[ruleset], _legs(ruleset, tables, plans), runs, seed, MOST_DICE_IN_A_BATCH)

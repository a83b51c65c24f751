"""Runs the dialog's forecasts in another process, so that no table's click waits for one."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import OrderedDict
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from hashlib import sha256
from typing import Self, TypeVar

from voidhelm_rules.forecast.odds import Forecast, Worth
from voidhelm_rules.forecast.sampling import Tally, sample
from voidhelm_rules.forecast.survey import Forecasting, Survey
from voidhelm_rules.plan import Plan

from ..config.phrases import log
from ..config.rulesets import rulesets
from ..hub.hub import Tab
from ..protocol.frames import pack
from ..protocol.inbound import FillForm, Request
from ..protocol.outbound import Odds
from ..state.transaction import OddsWanted

RUNS = 10_000
MOST_BEATS = 300_000
MOST_AT_ONCE = 50
REMEMBERED = 64
# A fixed seed keeps the figures still while people fill in things that do not affect them.
SEED = "dialog"

Result = TypeVar("Result")


class Forecaster:
    """A user has one forecast at a time: asking for another drops the last."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._running: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._known: OrderedDict[bytes, tuple[Forecast, list[Worth]]] = OrderedDict()

    def follow(self, tab: Tab, request: Request, wanted: OddsWanted | None) -> None:
        if not (isinstance(request.order, FillForm) and request.order.form == "voyage"):
            return
        asker = (tab.world, request.sender.id)
        if stale := self._running.pop(asker, None):
            stale.cancel()
        self._running = {asker: task for asker, task in self._running.items() if not task.done()}
        if wanted and len(self._running) < MOST_AT_ONCE:
            self._running[asker] = asyncio.create_task(
                self._forecast(tab, request.id, request.sender.id, *wanted)
            )

    async def _forecast(self, tab: Tab, request: str, user: str, plan: Plan, public: bool) -> None:
        def send(forecast: Forecast, worths: list[Worth] | None) -> None:
            tab.send(
                pack(Odds(request=request, user=user, public=public, forecast=forecast, precautions=worths))
            )

        key = sha256(plan.model_dump_json(exclude={"route": {"origin"}}).encode()).digest()
        try:
            if key not in self._known:
                forecasting = Forecasting(rulesets()[plan.ruleset], plan, RUNS, SEED, MOST_BEATS)
                send(forecast := await self._drive(forecasting.odds()), None)
                self._known[key] = forecast, await self._drive(forecasting.worths())
            send(*self._known[key])
        except Exception as error:
            log.exception("A forecast failed. Voyages are not affected.")
            if isinstance(error, BrokenProcessPool):
                self._pool = None
        if len(self._known) > REMEMBERED:
            self._known.popitem(last=False)

    async def _drive(self, survey: Survey[Result]) -> Result:
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        try:
            batch = next(survey)
            while True:
                job = self._pool.submit(
                    _sample, batch.plan.ruleset, batch.plan.model_dump_json(), batch.runs, batch.seed
                )
                batch = survey.send(await asyncio.wrap_future(job))
        except StopIteration as done:
            result: Result = done.value
            return result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for task in self._running.values():
            task.cancel()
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


@lru_cache(maxsize=MOST_AT_ONCE)
def _plan(ruleset: str, plan_json: str) -> Plan:
    plan: Plan = rulesets()[ruleset].plan_type.model_validate_json(plan_json)
    return plan


def _sample(ruleset: str, plan_json: str, runs: int, seed: str) -> Tally:
    return sample(rulesets()[ruleset], _plan(ruleset, plan_json), runs, seed)

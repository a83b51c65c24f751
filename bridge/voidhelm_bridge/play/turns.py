"""Shares one forecast worker fairly between worlds."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import NamedTuple

from voidhelm_rules.forecast.sampling import Tally
from voidhelm_rules.forecast.survey import Batch

Sampler = Callable[[Batch], Awaitable[Tally]]
"""Sails one batch of voyages, wherever it likes."""


class _Waiting(NamedTuple):
    world: Hashable
    batch: Batch
    result: asyncio.Future[Tally]


class Turns:
    """The next batch is that of the world which has had the least work done, so cheap plans go first."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._waiting: list[_Waiting] = []
        self._work: dict[Hashable, int] = {}
        self._serving: asyncio.Task[None] | None = None

    async def sample(self, world: Hashable, batch: Batch) -> Tally:
        """A batch whose caller is cancelled before its turn is never sailed."""
        result: asyncio.Future[Tally] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(world, batch, result))
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return await result

    async def _serve(self) -> None:
        while waiting := [each for each in self._waiting if not each.result.done()]:
            turn = min(waiting, key=lambda each: self._work.get(each.world, 0))
            self._waiting = [each for each in waiting if each is not turn]
            # Work is counted from this world's, so a newcomer starts level and cannot shut the others out.
            level = self._work.get(turn.world, 0)
            self._work = {world: work - level for world, work in self._work.items() if work > level}
            await self._sail(turn)
            # Its caller now asks for the next batch, in time for that to be considered.
            await asyncio.sleep(0)
        self._waiting.clear()

    async def _sail(self, turn: _Waiting) -> None:
        try:
            tally = await self._sampler(turn.batch)
        except Exception as error:
            if not turn.result.done():
                turn.result.set_exception(error)
        else:
            self._work[turn.world] = tally.work
            if not turn.result.done():
                turn.result.set_result(tally)

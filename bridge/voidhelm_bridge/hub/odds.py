"""Sends a window the odds of the plan that it shows, for as long as it shows that plan."""

import asyncio
from collections.abc import Callable, Hashable

from ..config.phrases import log
from ..forms.outcome import OddsWanted
from ..play.forecasts import Effort, ForecastService
from ..protocol.frames import pack
from ..protocol.inbound import Request
from ..protocol.outbound import Odds

MOST_AT_ONCE = 50
# A fixed seed keeps the figures still while people fill in things that do not affect them.
EFFORT = Effort(runs=10_000, seed="dialog", most_beats=300_000)


class OddsFeed:
    def __init__(self, service: ForecastService) -> None:
        self._service = service
        self._running: dict[Hashable, asyncio.Task[None]] = {}

    def follow(
        self, window: Hashable, request: Request, wanted: OddsWanted | None, send: Callable[[bytes], None]
    ) -> None:
        """Drop the window's last forecast, and start the one that it wants now, if any."""
        if stale := self._running.pop(window, None):
            stale.cancel()
        self._running = {window: task for window, task in self._running.items() if not task.done()}
        if wanted and len(self._running) < MOST_AT_ONCE:
            self._running[window] = asyncio.create_task(
                self._feed(request.id, request.sender.id, wanted, send)
            )

    async def _feed(self, request: str, user: str, wanted: OddsWanted, send: Callable[[bytes], None]) -> None:
        try:
            async for findings in self._service.forecast(wanted.plan, EFFORT):
                send(pack(Odds(request=request, user=user, public=wanted.public, **findings._asdict())))
        except Exception:
            log.exception("A forecast failed. Voyages are not affected.")

"""Sends a window the odds of the ways that it shows, for as long as it shows them."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary

from voidhelm_rules.forecast.survey import TooLong

from ..config.phrases import SAY, log
from ..forms.outcome import OddsWanted
from ..play.forecasts import Effort, ForecastService
from ..protocol.frames import pack
from ..protocol.inbound import FillForm, Request
from ..protocol.outbound import NoOdds, Odds
from .tab import Tab

MOST_AT_ONCE = 8
"""Windows in one world. The rest wait their turn."""
# A fixed seed keeps the figures still while people fill in things that do not affect them.
EFFORT = Effort(runs=10_000, seed="dialog", most_beats=300_000, most_dice=4_000_000)


class OddsFeed:
    def __init__(self, service: ForecastService) -> None:
        self._service = service
        self._running: dict[Hashable, tuple[Tab, asyncio.Task[None]]] = {}
        self._places: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def follow(self, window: Hashable, request: Request, wanted: OddsWanted | None, tab: Tab) -> None:
        """Drop the window's last forecast, and start the one that it wants now, if any."""
        if window in self._running:
            self._running.pop(window)[1].cancel()
        self._running = {window: each for window, each in self._running.items() if not each[1].done()}
        if wanted:
            feeding = self._feed(request.id, request.sender.id, wanted, tab)
            self._running[window] = tab, asyncio.create_task(feeding)
        elif isinstance(order := request.order, FillForm) and order.form == "voyage" and not order.submit:
            # The worker takes longer to start than to give first odds, so it starts while a route is chosen.
            self._service.warm_up()

    def drop(self, gone: Tab) -> None:
        """Nobody is left to hear this tab's forecasts."""
        for tab, task in self._running.values():
            if tab is gone:
                task.cancel()

    async def _feed(self, request: str, user: str, wanted: OddsWanted, tab: Tab) -> None:
        # A tab that knows no chart would take any way's odds for those of the chosen one.
        others = [way for way in wanted.ways if way != wanted.chosen and "chart" in tab.features]
        async with self._places.setdefault(tab.world, asyncio.Semaphore(MOST_AT_ONCE)):
            await asyncio.gather(
                *(self._feed_way(request, user, wanted, way, tab) for way in (wanted.chosen, *others))
            )

    async def _feed_way(self, request: str, user: str, wanted: OddsWanted, way: str, tab: Tab) -> None:
        effort, rough = EFFORT._replace(precautions=way == wanted.chosen), "rough_odds" in tab.features
        try:
            async for found in self._service.forecast(wanted.ways[way], effort, world=tab.world, rough=rough):
                tab.send(
                    pack(Odds(request=request, user=user, public=wanted.public, way=way, **found._asdict()))
                )
            return
        except TooLong:
            reason = SAY("no_odds.too_long")
        except Exception:
            log.exception("A forecast failed. Voyages are not affected.")
            reason = SAY("no_odds.failed")
        tab.send(pack(NoOdds(request=request, user=user, public=wanted.public, way=way, reason=reason)))

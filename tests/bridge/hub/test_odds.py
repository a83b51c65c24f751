import asyncio

import pytest

from tests.bridge.tabs import GM, PLAYER, ROUTE, SHIP, Server
from voidhelm_bridge.hub import odds
from voidhelm_bridge.play.forecasts import ForecastService
from voidhelm_bridge.server.forecast_workers import ForecastWorkers


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(odds, "EFFORT", odds.EFFORT._replace(runs=500))
    with ForecastWorkers() as workers:
        started = Server(tmp_path / "data", forecasts=ForecastService(workers.sample))
        with started.store:
            yield started


def look_at(gm, edits, sender=PLAYER):
    return gm.form("voyage", edits, sender, submit=False, subject=SHIP)["id"]


async def odds_until_weighed(gm, request):
    async with asyncio.timeout(60):
        while True:
            odds = [frame for frame in gm.frames if frame["type"] == "odds"]
            if any(frame["request"] == request and frame["precautions"] for frame in odds):
                return odds
            await asyncio.sleep(0.02)


async def test_a_forecast_is_dropped_when_its_inputs_change(gm):
    look_at(gm, ROUTE)
    await asyncio.sleep(0)
    latest = look_at(gm, ROUTE | {"route.charts": "best"})
    odds = await odds_until_weighed(gm, latest)
    assert [(frame["request"], bool(frame["precautions"])) for frame in odds] == [
        (latest, False),
        (latest, True),
    ]


async def test_a_voyage_is_played_while_a_forecast_runs_and_on_the_same_dice(gm):
    request = look_at(gm, ROUTE, GM)
    await asyncio.sleep(0)
    gm.depart()
    gm.finish()
    assert gm.foundry.tracks() == (27, 92, 92)
    assert "odds" not in [frame["type"] for frame in gm.frames]
    assert (await odds_until_weighed(gm, request))[0]["forecast"]["runs"] == 500

import asyncio
from collections import Counter
from concurrent.futures.process import BrokenProcessPool

import psutil
import pytest

from tests.bridge.tabs import GM, PLAYER, ROUTE, SHIP, Foundry, Server
from tests.rules.scripted import example, plan_of
from voidhelm_bridge.forms.outcome import OddsWanted
from voidhelm_bridge.hub import odds
from voidhelm_bridge.play.forecasts import ForecastService
from voidhelm_bridge.protocol.inbound import Request
from voidhelm_bridge.server.forecast_workers import ForecastWorkers
from voidhelm_rules.forecast.legs import legs_of
from voidhelm_rules.forecast.sampling import Tally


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


async def heard(gm, request):
    async with asyncio.timeout(60):
        while not (frames := [frame for frame in gm.frames if frame.get("request") == request]):
            await asyncio.sleep(0.005)
    return frames[0]


async def test_a_dead_worker_loses_no_odds(gm):
    others = psutil.Process().children()
    await odds_until_weighed(gm, look_at(gm, ROUTE))
    (worker,) = [
        child
        for child in psutil.Process().children()
        if child not in others and "spawn_main" in " ".join(child.cmdline())
    ]
    worker.kill()
    assert (await heard(gm, look_at(gm, ROUTE | {"route.charts": "best"})))["forecast"]["runs"] == 500


class Sailing:
    """Stands for the worker. A batch of a ship named Heavy costs 100 times the work."""

    def __init__(self, server):
        self.ships = []
        server.hub.odds = odds.OddsFeed(ForecastService(self.sample))

    async def sample(self, batch):
        self.ships.append(name := legs_of(batch.plan)[0].ship.name)
        await asyncio.sleep(0)
        if name == "Cursed":
            raise BrokenProcessPool
        work = 1000 if name == "Heavy" else 10
        return Tally(runs=50, endings=Counter(arrived=50), dice=work, gave_up=name == "Endless")


def named(gm, name, user="gm"):
    return look_at(gm, ROUTE | {"ship.name": name}, GM | {"id": user})


async def test_a_world_with_many_heavy_dialogs_gets_no_more_work_done_than_another(server, gm):
    sailing, other = Sailing(server), server.paired_tab(Foundry("calixis"))
    for user in "abcdef":
        named(gm, "Heavy", user)
    await heard(other, named(other, "Light"))
    assert sailing.ships[:11] == ["Heavy"] + ["Light"] * 10


async def test_dialogs_past_the_number_allowed_at_once_wait_their_turn(server, gm, monkeypatch):
    monkeypatch.setattr(odds, "MOST_AT_ONCE", 1)
    Sailing(server)
    for request in [named(gm, user, user) for user in "abc"]:
        assert (await heard(gm, request))["type"] == "odds"


async def test_the_forecasts_of_a_tab_that_has_gone_are_not_sailed(server, gm):
    sailing, other = Sailing(server), server.paired_tab(Foundry("calixis"))
    named(gm, "Gone")
    while not sailing.ships:
        await asyncio.sleep(0)
    gm.leave()
    await heard(other, named(other, "Light"))
    assert sailing.ships.count("Gone") == 1


@pytest.mark.parametrize(
    ("name", "told"), [("Cursed", "could not be worked out"), ("Endless", "too many dice")]
)
async def test_the_window_is_told_when_no_odds_are_coming(server, gm, name, told):
    Sailing(server)
    frame = await heard(gm, named(gm, name))
    assert (frame["type"], told in frame["reason"]["en"]) == ("no_odds", True)
    assert (await heard(gm, named(gm, "Light")))["type"] == "odds"


def ways_named(gm, chosen, *names):
    """Ask as the dialog does on a chart, for a two-leg way by a ship of each name."""
    voyage = example("prepared")
    ways = {name: [plan_of(voyage | {"ship": voyage["ship"] | {"name": name}})] * 2 for name in names}
    request = Request.model_validate(gm.foundry.request({"do": "look"}, PLAYER))
    gm.server.hub.odds.follow("window", request, OddsWanted(ways, True, chosen), gm.tab)
    return request.id


async def all_frames(gm, request):
    await asyncio.gather(*(task for _, task in gm.server.hub.odds._running.values()))
    return [frame for frame in gm.frames if frame.get("request") == request]


async def test_every_way_gets_rough_odds_before_any_is_sharpened_and_only_one_gets_precautions(gm):
    gm.tab.features = ["chart", "rough_odds"]
    Sailing(gm.server)
    frames = await all_frames(gm, ways_named(gm, "B", "A", "B", "Endless"))
    assert [(frame["way"], frame["type"]) for frame in frames[:3]] == [
        ("B", "odds"),
        ("A", "odds"),
        ("Endless", "no_odds"),
    ]

    def stages(way):
        return [
            (frame["forecast"]["runs"], frame["rough"], frame["precautions"] is not None)
            for frame in frames
            if frame["way"] == way
        ]

    assert stages("A") == [(50, True, False), (200, True, False), (500, False, False)]
    assert stages("B") == [*stages("A"), (500, False, True)]


async def test_choosing_another_way_sails_only_its_precautions(gm):
    gm.tab.features = ["chart", "rough_odds"]
    sailing = Sailing(gm.server)
    await all_frames(gm, ways_named(gm, "B", "A", "B"))
    first_time, sailing.ships = Counter(sailing.ships), []
    frames = await all_frames(gm, ways_named(gm, "A", "A", "B"))
    assert [(frame["way"], frame["rough"], bool(frame["precautions"])) for frame in frames] == [
        ("A", False, False),
        ("B", False, False),
        ("A", False, True),
    ]
    assert sailing.ships == ["A"] * (first_time["B"] - first_time["A"])


async def test_a_tab_of_the_first_release_hears_only_the_chosen_ways_whole_odds(gm):
    gm.tab.features = []
    frames = await all_frames(gm, ways_named(gm, "B", "A", "B"))
    assert [(frame["way"], frame["forecast"]["runs"], bool(frame["precautions"])) for frame in frames] == [
        ("B", 500, False),
        ("B", 500, True),
    ]


async def test_the_worker_is_warmed_up_by_opening_the_dialog_and_by_nothing_else(server, gm):
    warmed = []
    server.hub.odds = odds.OddsFeed(ForecastService(None, lambda: warmed.append(True)))
    gm.form("settings", {}, GM, submit=False)
    gm.depart()
    gm.finish()
    assert not warmed
    look_at(gm, {"route.destination": ""})
    assert warmed

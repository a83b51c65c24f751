import pytest

from tests.bridge.sheets.worlds import ListedFoundry
from tests.bridge.tabs import CALM_SEED, GM, Foundry, GmTab, refusal
from tests.releases.make_fixture import FREIGHTER

DAY = 86_400
LONG_DAYS = {"hours_per_day": 28}


def took(gm):
    return [line["event"]["seconds"] for line in gm.foundry.lines("ending")][-1]


def offer(gm):
    return gm.view["gm"]["clock"] and gm.view["gm"]["clock"]["en"]


def move(gm, **order):
    """The chore that accepting the offer brings, not yet done."""
    gm.idle = True
    assert not gm.order("clock", now=1000, **order)["refusal"]
    gm.idle = False
    return gm.chores[-1]


def jump(server, hours):
    server.seed = CALM_SEED
    gm = server.paired_tab(ListedFoundry(system="od6s", actors={}))
    gm.form("settings", {"ruleset": "star-wars-d6"})
    gm.form("ship", FREIGHTER | {"officers.0.skills.astrogation": "20D"})
    (ship,) = gm.ask({"do": "look"})["fleet"]
    gm.depart({"route.base_hours": str(hours), "pace": "rolls"}, GM, ship["subject"])
    return gm


@pytest.mark.parametrize(
    ("calendar", "day"),
    [({}, DAY), (LONG_DAYS, 28 * 3600), ({"hours_per_day": 10, "minutes_per_hour": 100}, 60_000)],
)
def test_days_are_the_worlds_own_days(gm, calendar, day):
    gm.depart()
    gm.finish()
    days = took(gm) // DAY
    assert offer(gm) == f"The voyage took {days} days. Move the world’s clock?"
    assert move(gm, calendar=calendar)["task"]["seconds"] == days * day


def test_hours_stay_hours_however_long_a_day_is(server):
    gm = jump(server, 24)
    gm.finish()
    assert offer(gm) == "The voyage took 48 hours and 30 minutes. Move the world’s clock?"
    assert move(gm, calendar=LONG_DAYS)["task"]["seconds"] == 48.5 * 3600


def test_no_offer_is_made_for_no_time(server):
    gm = jump(server, 24)
    gm.order("act", action="abandon")
    gm.depart({"route.base_hours": "4", "route.hasty": True, "pace": "rolls"}, GM, gm.view["subject"])
    gm.order("act", action="abandon")
    assert (0 < took(gm) < 60, offer(gm)) == (True, None)


def rewind_to_the_start(gm):
    steps = gm.form("rewind", submit=False, voyage=gm.voyage)["form"]["sections"][0]["fields"][0]["choices"]
    assert not gm.form("rewind", {"beat": steps[-1]["key"]}, voyage=gm.voyage)["refusal"]


def test_after_a_rewind_the_clock_is_put_right_by_the_difference(server, gm):
    gm.depart()
    gm.finish()
    moves = [move(gm)]
    gm.work()
    rewind_to_the_start(gm)
    assert offer(gm) is None
    gm.order("act", action="abandon")
    assert "Move it back by" in offer(gm)
    moves.append(move(gm))
    gm.work()

    assert sum(chore["task"]["seconds"] for chore in moves) == took(gm)
    assert moves[0]["id"] != moves[1]["id"]
    assert refusal(gm.order("clock", now=0)) == "nothing_to_settle"


@pytest.mark.parametrize(
    ("outcome", "why"),
    [
        ({"outcome": "moved"}, "something else moved it"),
        ({"outcome": "refused", "reason": "No leave."}, "No leave."),
    ],
)
def test_a_clock_that_did_not_move_says_why_and_is_offered_again(gm, outcome, why):
    gm.depart()
    gm.finish()
    chore = move(gm)
    gm.chores.clear()
    gm.send({"type": "ack", "id": chore["id"], "revision": chore["revision"]} | outcome)
    assert why in offer(gm)
    assert move(gm)["task"]["seconds"] == took(gm)


def test_connecting_recalls_only_the_latest_offers_and_the_rest_still_stand(server, gm):
    sailed = []
    for _ in range(8):
        gm.foundry.actors = Foundry().actors
        gm.depart()
        gm.finish()
        sailed.append(gm.voyage)
    server.restart()
    again = GmTab(server, gm.foundry, token=gm.token)
    assert list(again.updates) == sailed[-3:]
    again.ask({"do": "look", "voyage": sailed[0]})
    assert move(again)["task"]["seconds"] == took(gm)

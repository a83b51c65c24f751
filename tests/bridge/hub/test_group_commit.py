import sqlite3

import msgpack
import pytest

from tests.bridge.tabs import GM, STRANGER, Foundry, GmTab, refusal
from voidhelm_bridge.hub.group_commit import receive_together
from voidhelm_bridge.store.requests import Requests

STRUCK = (27, 92, 92)


@pytest.fixture
def tables(server):
    """Three worlds, each waiting for its GM to approve the Breakers."""
    tabs = [server.paired_tab(Foundry(f"world {number}")) for number in range(3)]
    for gm in tabs:
        gm.depart()
        gm.frames.clear()
    return tabs


def approve_together(server, tables, senders=(GM, GM, GM)):
    """Returns each table's refusal, if it had one."""
    clicks = []
    for gm, sender in zip(tables, senders, strict=True):
        order = {
            "do": "answer",
            "voyage": gm.voyage,
            "prompt": gm.prompt["number"],
            "answer": {"option": "breakers"},
        }
        clicks.append(gm.foundry.request(order, sender, gm.updates[gm.voyage]["watch"]))
    receive_together(
        server.hub, [(gm.tab, msgpack.packb(click)) for gm, click in zip(tables, clicks, strict=True)]
    )
    return [refusal(gm.replies[click["id"]]) for gm, click in zip(tables, clicks, strict=True)]


def tracks_after_restart(server, tables):
    server.restart()
    for gm in tables:
        GmTab(server, gm.foundry, token=gm.token).work()
    return [gm.foundry.tracks() for gm in tables]


def failure(code):
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = code
    return error


def test_they_share_one_commit_and_nothing_is_sent_before_it(server, tables):
    heard_at_commits, commit = [], server.store.commit
    server.store.commit = lambda: (heard_at_commits.append(sum(len(gm.frames) for gm in tables)), commit())
    assert approve_together(server, tables) == [None] * 3
    assert heard_at_commits == [0]
    assert tracks_after_restart(server, tables) == [STRUCK] * 3


def test_one_refusal_spoils_nobody_elses_click(server, tables):
    assert approve_together(server, tables, (GM, STRANGER, GM)) == [None, "not_your_turn", None]
    assert tracks_after_restart(server, tables) == [STRUCK, (35, 100, 100), STRUCK]


def test_when_the_shared_commit_fails_each_click_gets_its_own_answer(server, tables):
    failures, commit = [True, False, True, False], server.store.commit

    def unreliable():
        if failures.pop(0):
            raise failure(sqlite3.SQLITE_FULL)
        commit()

    server.store.commit = unreliable
    assert approve_together(server, tables) == [None, "full", None]
    assert [sum(frame["type"] == "reply" for frame in gm.frames) for gm in tables] == [1, 1, 1]
    assert not tables[1].chores
    assert tracks_after_restart(server, tables) == [STRUCK, (35, 100, 100), STRUCK]


def test_clicks_that_sqlite_rolled_back_with_a_later_one_are_made_again(server, tables, monkeypatch):
    calls, remember = [], Requests.remember

    def giving_up_once(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            server.store.connection.rollback()
            raise failure(sqlite3.SQLITE_FULL)
        remember(*arguments)

    monkeypatch.setattr(Requests, "remember", giving_up_once)
    assert approve_together(server, tables) == [None] * 3
    assert tracks_after_restart(server, tables) == [STRUCK] * 3

"""One world id at two addresses: a copy, a world that has moved, or two ways into the same Foundry."""

import pytest

from tests.bridge.tabs import PLAYER, ROUTE, SHIP, Foundry, GmTab

HOME, ELSEWHERE = "http://localhost:30000", "http://localhost:30001"
STRUCK, WHOLE = (27, 92, 92), (35, 100, 100)


def pair(server, foundry, origin=ELSEWHERE, **hello):
    server.hub.code.offer()
    return GmTab(server, foundry, origin, code=server.codes[-1], **hello)


def test_the_gm_is_asked_and_the_code_is_still_good(server, gm):
    asked = pair(server, Foundry(), features=["sites"])
    assert asked.frames == [{"type": "denied", "reason": "known_elsewhere", "elsewhere": [HOME]}]
    assert GmTab(server, Foundry(), ELSEWHERE, code=server.codes[-1], same_as=HOME).token
    assert pair(server, Foundry(), features=["sites"]).token
    assert pair(server, Foundry("calixis"), features=["sites"]).token


def test_a_copy_has_the_settings_and_none_of_the_voyages(server, gm):
    gm.form("settings", {"pace": "rolls"})
    gm.depart()
    gm.leave()
    copy = pair(server, Foundry(), same_as=ELSEWHERE)
    assert copy.ask({"do": "look"})["fleet"] == []
    original = GmTab(server, gm.foundry, token=gm.token)
    original.finish()
    assert (gm.foundry.tracks(), copy.foundry.tracks(), copy.foundry.cards) == (STRUCK, WHOLE, {})

    told = len(gm.foundry.lines())
    copy.depart()
    assert copy.view["pace"] == "rolls"
    copy.finish()
    assert (gm.foundry.tracks(), copy.foundry.tracks(), len(gm.foundry.lines())) == (STRUCK, STRUCK, told)
    assert pair(server, copy.foundry, features=["sites"]).voyage == copy.voyage


@pytest.mark.parametrize("hello", [{"same_as": HOME}, {}], ids=["the GM says so", "a module that cannot ask"])
def test_a_world_that_has_moved_keeps_its_voyages(server, gm, hello):
    gm.depart()
    gm.leave()
    pair(server, gm.foundry, **hello).finish()
    assert gm.foundry.tracks() == STRUCK


def test_where_nobody_has_said_cards_and_losses_go_to_the_world_that_is_played_in(server, gm):
    gm.leave()
    copy = pair(server, Foundry())
    original = GmTab(server, gm.foundry, token=gm.token)
    original.depart()
    original.finish()
    copy.work()
    assert (gm.foundry.tracks(), copy.foundry.tracks(), copy.foundry.cards) == (STRUCK, WHOLE, {})
    assert gm.foundry.journal


def test_two_addresses_of_one_foundry_keep_one_writer(server, gm):
    assistant = pair(server, gm.foundry, same_as=HOME)
    assistant.depart()
    assert (bool(gm.chores), "chore" in [frame["type"] for frame in assistant.frames]) == (True, False)


def test_a_world_wrongly_called_a_copy_still_takes_a_click_once(server, gm):
    twin = pair(server, gm.foundry, same_as=ELSEWHERE)
    order = {"do": "form", "form": "voyage", "subject": SHIP, "edits": ROUTE, "submit": True}
    for tab in (gm, twin):
        tab.ask(order, PLAYER, request_id="one click")
    assert len(server.store.voyages.every()) == 1

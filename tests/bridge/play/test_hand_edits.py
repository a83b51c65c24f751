"""The sheet is the truth, whatever has happened to it or to the server's database."""

from copy import deepcopy

import pytest

from tests.bridge.tabs import GM, NAVIGATOR, PLAYER, ROUTE, SHIP, Foundry, GmTab, lr_actors, refusal
from tests.bridge.terminal_user import voidhelm

HULL = "hull.integrity.value"
STRUCK = (27, 92, 92)


def lose(gm, track, amount):
    assert not gm.form("loss", {"track": track, "amount": str(amount)}, voyage=gm.voyage)["refusal"]


def by_hand(gm):
    changes = (line["event"] for line in gm.foundry.lines("change"))
    return [(each["track"], each["after"]) for each in changes if each["by_hand"]]


def hull_gauge(gm):
    return gm.view["gauges"][0]["level"]


@pytest.mark.parametrize("receipts_kept", [0, 1], ids=["imported", "from an older backup"])
def test_a_sheet_that_has_lost_our_receipts_is_still_believed(gm, receipts_kept):
    gm.depart()
    lose(gm, "hull", 1)
    lose(gm, "hull", 29)
    gm.foundry.edit(HULL, 35)
    del gm.foundry.actors[SHIP]["receipts"][receipts_kept:]
    gm.finish()
    assert (gm.foundry.tracks(), hull_gauge(gm), gm.view["ending"]["en"]) == (STRUCK, 27, "Safe harbour")
    assert by_hand(gm) == [("hull", 35)]


def test_so_is_an_officers(gm):
    gm.depart()
    fresh = deepcopy(gm.foundry.actors[NAVIGATOR])
    lose(gm, "wounds@0", 5)
    gm.foundry.actors[NAVIGATOR] = fresh
    lose(gm, "wounds@0", 2)
    assert gm.foundry.value("wounds.value", NAVIGATOR) == 2
    assert gm.foundry.lines("change")[-1]["event"]["after"] == 2


def test_a_sheet_that_was_read_before_the_last_write_is_read_again_and_changes_nothing(gm):
    gm.depart()
    order = {"do": "form", "form": "loss", "voyage": gm.voyage, "submit": True, "edits": {"amount": "1"}}
    stale = gm.foundry.request(order, GM, gm.updates[gm.voyage]["watch"])
    lose(gm, "hull", 8)
    for _ in range(2):
        gm.send(stale)
        assert gm.replies[stale["id"]]["need"]["catch_up"]
    gm.ask(order, request_id=stale["id"])
    assert (gm.foundry.tracks(), by_hand(gm)) == ((26, 100, 100), [])


def test_an_edit_reaches_the_window_and_the_card_without_a_click(gm):
    gm.depart()
    waiting, revision = gm.prompt["number"], gm.view["revision"]
    gm.order("sync")
    assert gm.view["revision"] == revision
    gm.foundry.edit(HULL, 3)
    assert refusal(gm.order("sync", PLAYER)) == "gm_only"
    gm.order("sync")
    assert (hull_gauge(gm), by_hand(gm), gm.prompt["number"]) == (3, [("hull", 3)], waiting)


@pytest.fixture
def restored(server, gm, tmp_path):
    """The server is back at the Breakers, which the sheet has since suffered."""
    gm.depart(ROUTE)
    assert voidhelm("backup", tmp_path / "copy", "--data-dir", server.folder).status == 0
    gm.finish()
    server.store.close()
    assert voidhelm("restore", tmp_path / "copy", "--data-dir", server.folder).status == 0
    server.start()
    return GmTab(server, gm.foundry, token=gm.token)


def put_back(gm):
    for path, value in {HULL: 35, "crew.count.value": 100, "crew.morale.value": 100}.items():
        gm.foundry.edit(path, value)


@pytest.mark.parametrize("noticed_first", [False, True])
def test_after_a_restore_a_sheet_that_was_put_back_takes_the_loss(restored, noticed_first):
    if noticed_first:
        restored.order("sync")
    put_back(restored)
    restored.finish()
    assert (restored.foundry.tracks(), hull_gauge(restored)) == (STRUCK, 27)


def test_after_a_restore_a_sheet_that_was_left_alone_is_not_hit_twice(restored):
    restored.finish()
    assert (restored.foundry.tracks(), hull_gauge(restored)) == (STRUCK, 27)
    told = " ".join(line["event"]["text"]["en"] for line in restored.foundry.lines())
    assert "backup" in told and "already" in told


def restore(server, gm, backup):
    server.store.close()
    assert voidhelm("restore", backup, "--data-dir", server.folder).status == 0
    server.start()
    again = GmTab(server, gm.foundry, token=gm.token)
    server.hub.tick()
    again.work()


def test_after_a_restore_the_cards_and_the_journal_are_as_the_backup_has_them(server, gm, tmp_path):
    gm.depart()
    gm.finish()
    backed_up = deepcopy((gm.foundry.cards, gm.foundry.journal))
    assert voidhelm("backup", tmp_path / "copy", "--data-dir", server.folder).status == 0
    gm.order("undo", line=gm.foundry.lines("change")[0]["number"])
    restore(server, gm, tmp_path / "copy")
    assert (gm.foundry.cards, gm.foundry.journal) == backed_up
    assert not server.store.voyages.open_in("koronus")


@pytest.mark.parametrize("path", [HULL, "crew.count.value", "crew.morale.value"])
@pytest.mark.parametrize("pace", ["rolls", "decisions", "orders"])
def test_a_slip_to_0_that_is_corrected_before_the_next_click_costs_nothing(server, pace, path):
    def story(world, slips):
        gm = server.paired_tab(Foundry(world, actors=lr_actors(fate=2)))
        gm.form("settings", {"review_losses": True})
        gm.depart(ROUTE | {"pace": pace})
        while gm.prompt:
            for value in (0, gm.foundry.value(path)) if slips else ():
                gm.foundry.edit(path, value)
                gm.order("sync")
                assert not gm.view["ending"]
            assert not gm.answer()["refusal"]
        events = (line["event"] for line in gm.foundry.lines())
        return gm.foundry.tracks(), [event["text"]["en"] for event in events if not event.get("by_hand")]

    assert story("clumsy", slips=True) == story("careful", slips=False)


def test_a_0_that_still_stands_ends_the_voyage_at_the_next_click(server, gm):
    gm.depart(ROUTE | {"pace": "rolls"})
    gm.foundry.edit("crew.count.value", 0)
    gm.order("sync")
    server.restart()
    again, rolled = GmTab(server, gm.foundry, token=gm.token), gm.foundry.lines("test")
    again.answer()
    assert (server.stored(gm.voyage).save.ending, gm.foundry.lines("test")) == ("lost", rolled)

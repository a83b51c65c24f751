import pytest

from tests.bridge.tabs import GM, PLAYER
from voidhelm_bridge.play import log_pages
from voidhelm_bridge.state.voyage import SECRETS_SHOWN
from voidhelm_rules.dice import D10
from voidhelm_rules.events import Note
from voidhelm_rules.text import Text

SECRET = Note(text=Text(en="The Navigator is a spy."), tone="gm", secret=True)


def page(gm, number, sender=PLAYER, private=False):
    request = gm.foundry.request({"do": "look", "voyage": gm.voyage, "log_page": number}, sender)
    gm.send(request | {"private": private})
    return gm.replies[request["id"]]


def test_the_pages_hold_every_public_line_once_and_follow_an_undo(gm, monkeypatch):
    monkeypatch.setattr(log_pages, "LINES_A_PAGE", 7)
    gm.depart()
    gm.finish()
    loss = gm.foundry.lines("change")[0]["number"]
    gm.order("undo", line=loss)
    count = page(gm, 0)["log"]["pages"]
    pages = [page(gm, number)["log"]["lines"] for number in reversed(range(count))]
    told = [line for lines in pages for line in lines]
    assert count > 2 and max(map(len, pages)) == 7
    assert told == sorted(gm.foundry.lines(), key=lambda line: line["number"])
    assert [line["number"] for line in told if line["undone"]] == [loss]
    assert page(gm, 10**9)["log"] == page(gm, count - 1)["log"]


@pytest.mark.parametrize(
    ("sender", "private", "sees"), [(GM, True, True), (GM, False, False), (PLAYER, True, False)]
)
def test_secrets_are_in_it_only_for_a_gms_own_tab(server, gm, sender, private, sees):
    gm.depart()
    with server.store.transaction():
        voyage = server.stored(gm.voyage)
        voyage.append([SECRET])
        voyage.flush()
    server.restart()
    tab = server.paired_tab(gm.foundry)
    tab.voyage = gm.voyage
    assert (SECRET.text.en in repr(page(tab, 0, sender, private))) == sees


def test_rolls_that_wait_for_approval_are_not_in_it(gm):
    gm.depart()
    assert gm.prompt["held"]
    assert [line["event"] for line in page(gm, 0)["log"]["lines"]] == [
        line["event"] for line in gm.foundry.lines()
    ]


def test_a_voyage_that_does_not_exist_is_refused(gm):
    gm.voyage = "nothing"
    assert page(gm, 0)["refusal"]


def test_a_run_of_secret_dice_pushes_no_secret_out_of_the_gms_window(server, gm):
    gm.depart()
    voyage = server.stored(gm.voyage)
    voyage.append([SECRET, *[voyage.builder.rolled("real_days", D10, [], True)] * 50])
    assert [line.event.kind for line in voyage.state.secrets] == ["note", *["roll"] * SECRETS_SHOWN]

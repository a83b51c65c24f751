import msgpack
import pytest

from tests.bridge.tabs import GM, PLAYER, SHIP, STRANGER, Foundry, GmTab, lr_actors, refusal
from tests.bridge.terminal_user import voidhelm
from voidhelm_bridge.hub.rate_limit import MOST_FROM_A_TAB, MOST_FROM_A_USER, WINDOW_SECONDS
from voidhelm_bridge.hub.tab import Tab
from voidhelm_bridge.protocol import OLDEST_PROTOCOL, PROTOCOL

LOOK = {"do": "look"}
SECOND_SHIP = "Actor.second"


def two_ships():
    actors = lr_actors()
    return Foundry(actors=actors | {SECOND_SHIP: lr_actors()[SHIP] | {"uuid": SECOND_SHIP, "name": "Second"}})


def stranger_hears(server, *frames):
    heard = []
    tab = Tab(send=lambda data: heard.append(msgpack.unpackb(data)), close=lambda: None)
    for frame in frames:
        server.hub.receive(tab, msgpack.packb(frame))
    return heard


def test_an_unpaired_connection_learns_nothing_and_changes_nothing(server, gm):
    gm.depart()
    stored = list(server.store.connection.iterdump())
    abandon = gm.foundry.request({"do": "act", "voyage": gm.voyage, "action": "abandon"})
    ack = {"type": "ack", "id": next(iter(gm.foundry.cards)), "revision": 1, "outcome": "done"}
    for first, reason in ((abandon, "bad_frame"), (ack, "bad_frame"), (gm.foundry.hello(), "unpaired")):
        heard = stranger_hears(server, first, abandon, gm.foundry.hello(token=gm.token))
        assert heard == [{"type": "denied", "reason": reason}]
    assert list(server.store.connection.iterdump()) == stored


@pytest.mark.parametrize(
    ("protocol", "reason"), [(PROTOCOL + 1, "update_server"), (OLDEST_PROTOCOL - 1, "update_module")]
)
def test_a_mismatch_says_which_to_update_even_if_the_hello_has_changed_shape(server, gm, protocol, reason):
    for hello in (
        gm.foundry.hello(protocol=protocol, token=gm.token),
        {"type": "greeting", "worlds": [{"id": "koronus"}], "protocol": protocol},
    ):
        assert stranger_hears(server, hello) == [{"type": "denied", "reason": reason}]


def test_worlds_are_kept_apart(server, gm):
    other = server.paired_tab(Foundry("calixis"))
    gm.idle = True
    gm.depart()
    assert [frame["type"] for frame in other.frames] == ["welcome", "standing"]
    assert other.ask(LOOK)["fleet"] == []
    for order in (LOOK, {"do": "act", "action": "abandon"}, {"do": "form", "form": "rewind"}):
        assert refusal(other.ask(order | {"voyage": gm.voyage})) == "no_such_voyage"

    owed = server.store.outbox.owed("koronus")
    other.send({"type": "ack", "id": owed[0].id, "revision": owed[0].revision, "outcome": "done"})
    assert server.store.outbox.owed("koronus") == owed

    other.depart()
    other.finish()
    assert (gm.foundry.tracks(), other.foundry.tracks()) == ((35, 100, 100), (27, 92, 92))


def test_a_world_can_have_two_ships_under_way(server):
    gm = server.paired_tab(two_ships())
    gm.depart()
    first = gm.voyage
    gm.depart(sender=GM, subject=SECOND_SHIP)
    assert [berth["under_way"] for berth in gm.ask(LOOK)["fleet"]] == [True, True]
    gm.finish()
    assert [gm.foundry.value("hull.integrity.value", ship) for ship in (SHIP, SECOND_SHIP)] == [35, 27]
    gm.voyage = first
    gm.finish()
    assert gm.foundry.tracks() == (27, 92, 92)


SPOILT = {
    "cut short": ("UPDATE states SET body = substr(body, 1, 50) WHERE voyage = 1", "cannot be read"),
    "keys missing": ("UPDATE setups SET body = '{}' WHERE voyage = 1", "cannot be read"),
    "not an object": ("UPDATE states SET body = '[]' WHERE voyage = 1", "cannot be read"),
    "not text": ("UPDATE states SET body = CAST(x'fffe' AS TEXT) WHERE voyage = 1", "cannot be read"),
    "newer": (
        "UPDATE states SET body = json_set(body, '$.save.version', 99) WHERE voyage = 1",
        "saved by a newer Voidhelm",
    ),
    "ruleset gone": (
        "UPDATE setups SET body = json_set(body, '$.plan.ruleset', 'traveller') WHERE voyage = 1",
        "“traveller”, which is not installed",
    ),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_voyage_that_cannot_be_opened_is_left_untouched_and_stops_no_other(server, how, caplog):
    gm = server.paired_tab(two_ships())
    gm.depart(sender=GM, subject=SECOND_SHIP)
    spoilt = gm.voyage
    gm.depart()
    statement, message = SPOILT[how]
    server.store.connection.execute(statement)
    stored = server.store.voyages.bodies(1)
    server.restart()

    again = GmTab(server, gm.foundry, token=gm.token)
    assert f"Voyage {spoilt} cannot be opened" in caplog.text
    assert again.ask({"do": "pace", "voyage": spoilt, "pace": "orders"})["refusal"]
    assert not again.form("settings", {"show_odds": False})["refusal"]
    # Only a damaged voyage frees its ship. An update would bring the others back.
    navigating = again.form("voyage", submit=False, subject=SECOND_SHIP)
    assert bool(navigating["form"]) == (message == "cannot be read")
    again.voyage = gm.voyage
    again.finish()
    assert gm.foundry.tracks() == (27, 92, 92)
    assert message in voidhelm("log", spoilt, "--data-dir", server.folder).err
    assert server.store.voyages.bodies(1) == stored


@pytest.mark.parametrize("how", SPOILT)
def test_the_gm_can_abandon_a_voyage_that_cannot_be_opened(server, gm, how):
    gm.depart()
    statement, message = SPOILT[how]
    whole = server.store.voyages.bodies(1)
    server.store.connection.execute(statement)
    spoilt = server.store.voyages.bodies(1)
    server.restart()

    again, abandon = GmTab(server, gm.foundry, token=gm.token), {"do": "act", "action": "abandon"}
    again.ask(LOOK | {"voyage": gm.voyage})
    assert message in again.view["facts"][0]["value"]["en"]
    assert again.order(**abandon, sender=PLAYER)["refusal"]
    assert not again.order(**abandon)["refusal"]
    assert again.view["ending"]["en"] == "Abandoned"
    assert refusal(again.order(**abandon)) == "voyage_over"
    assert server.store.voyages.bodies(1) == spoilt

    # Once it can be opened again, it is still over.
    for table, body in zip(("setups", "states"), whole, strict=True):
        server.store.connection.execute(f"UPDATE {table} SET body = ?", (body.decode(),))
    again.ask(LOOK | {"voyage": gm.voyage})
    assert (bool(again.view["ending"]), again.prompt) == (True, None)
    assert not again.depart()["form"]
    assert again.voyage != gm.voyage


def test_a_malformed_click_is_refused_and_does_not_cost_the_gm_their_link(gm):
    assert refusal(gm.ask({"do": "mutiny"}, PLAYER)) == "bad_request"
    assert refusal(gm.ask({"do": "form", "form": "mutiny"}, PLAYER)) == "bad_request"
    assert (gm.closed, refusal(gm.depart())) == (False, None)


def hurry(gm, sender, times):
    requests = [gm.foundry.request(LOOK | {"voyage": "none"}, sender) for _ in range(times)]
    for request in requests:
        gm.send(request)
    return [refusal(gm.replies[request["id"]]) for request in requests].count("too_fast")


def test_a_stuck_macro_holds_up_only_its_own_user_and_only_for_a_while(server, gm):
    assert hurry(gm, STRANGER, MOST_FROM_A_USER + 7) == 7
    assert hurry(gm, PLAYER, 1) == 0
    server.now += WINDOW_SECONDS
    assert hurry(gm, STRANGER, 1) == 0


def test_a_tab_cannot_get_round_the_rate_by_naming_new_users(server, gm):
    refused = sum(hurry(gm, PLAYER | {"id": f"user{n}"}, 1) for n in range(MOST_FROM_A_TAB + 3))
    assert refused == 3
    assert hurry(server.paired_tab(Foundry("calixis")), PLAYER, 1) == 0

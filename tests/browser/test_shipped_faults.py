"""Eleven faults that other Foundry modules have shipped. Each test names the report of its fault."""

import json
import ssl
from collections import Counter, defaultdict

import msgpack
import pytest
import trustme
from playwright.sync_api import expect

from tests.bridge.sheets.shapes import WARHAMMER
from tests.bridge.tabs import BREAKERS_SEED, ROUTE
from tests.browser.hosted import HostedTable
from tests.browser.standin.worlds import Role, User
from tests.browser.stories import STRUCK, sail_to_the_breakers, world_without_fate
from tests.browser.table import GM, SHIP, Table

TOKEN = "game.settings.get('voidhelm', 'pairings')[`${game.world.id} ${game.user.id}`].token"


def overhear(table, seat):
    """The frames between a tab and the server, by type. The tab is reloaded, to catch its socket opening."""
    frames = defaultdict(list)

    def note(data):
        frame = msgpack.unpackb(data)
        frames[frame["type"]].append(frame)

    def listen(socket):
        if socket.url.startswith(table.server.address):
            frames["url"].append(socket.url)
            socket.on("framesent", note)
            socket.on("framereceived", note)

    seat.page.on("websocket", listen)
    seat.reload()
    return frames


@pytest.fixture(scope="module")
def crowded(browser, tmp_path_factory):
    """A voyage played before two GMs, one of them in two tabs, and an assistant. All four are connected."""
    world = world_without_fate()
    world.users.append(User("Second GM", Role.GAMEMASTER))
    with Table(browser, tmp_path_factory.mktemp("crowded"), world, BREAKERS_SEED, painted=False) as table:
        gm = table.join_and_pair()
        gms = {
            "first tab": gm,
            "second tab": table.join(GM, beside=gm),
            "second GM": table.join_paired("Second GM"),
            "assistant": table.join_paired("Assistant"),
        }
        table.frames = {}
        for name, seat in gms.items():
            table.frames[name] = overhear(table, seat)
            seat.connected()
        table.gm, table.player = gm, table.join("Player")
        sail_to_the_breakers(gm, table.player)
        gms["assistant"].press("Add a loss")
        gms["assistant"].submit({"track": "corruption@0", "amount": 3})
        gms["second tab"].decide("Approve")
        table.until(table.tracks, STRUCK)
        table.until(lambda: len(table.foundry.logs()), 1)
        for seat in gms.values():
            expect(seat.chat).to_contain_text("Safe harbour")
        yield table
        table.assert_no_faults()


def updates_to(table, name):
    return [update for update in table.foundry.actor_updates if update.name == name]


def test_1_a_players_click_is_not_handled_once_for_each_gm(crowded):
    """foundryvtt/pf2e#20858"""
    departures = [
        {request["id"] for request in frames["request"] if request["order"].get("submit")}
        for frames in crowded.frames.values()
    ]
    assert len(set.intersection(*departures)) == 1
    assert len(crowded.player.api("voyages")) == len(crowded.events("seal")) == 1


def test_2_a_loss_is_not_applied_once_for_each_tab_of_one_gm(crowded):
    """kandashi/Active-Auras#349"""
    assert crowded.tracks() == STRUCK
    assert len(updates_to(crowded, SHIP)) == 1


def test_3_the_writer_is_a_tab_and_not_a_user(crowded):
    """farling42/foundryvtt-socketlib#3"""
    assert [name for name, frames in crowded.frames.items() if frames["chore"]] == ["first tab"]


def test_4_an_assistant_being_online_does_not_double_a_change(crowded):
    """death-save/combat-utility-belt#460"""
    assert crowded.stored("Navigator", "corruption.value") == 3
    assert [update.user for update in updates_to(crowded, "Navigator")] == [GM]


def test_5_a_card_is_not_posted_once_for_each_client(crowded):
    """therealguy90/foundrytodiscord#48"""
    assert set(Counter(creation.id for creation in crowded.foundry.created).values()) == {1}
    numbers = [card["number"] for card in crowded.cards()]
    assert numbers == list(range(len(numbers))) and len(numbers) > 1


@pytest.fixture
def hosted(playwright, tmp_path):
    """A GM on a public HTTPS page, who has allowed it local network access. Every name leads to loopback."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("foundry.test").configure_cert(tls)
    with HostedTable(playwright, tmp_path, ssl=tls) as table:
        gm = table.join(GM, host="foundry.test")
        gm.page.context.grant_permissions(
            ["local-network-access"], origin=table.foundry.origin("foundry.test")
        )
        yield table, gm
        table.assert_no_faults()


def test_6_a_ws_address_on_an_https_page_does_not_throw_at_start_up(hosted):
    """adambdooley/foundry-vtt-mcp#1"""
    table, gm = hosted
    gm.connect(f"ws://helm.test:{table.server.port}")
    expect(gm.connection).to_contain_text("mixed content")
    gm.reload()
    expect(gm.badge).to_have_attribute("data-online", "false")
    expect(gm.connection).to_contain_text("mixed content")
    assert not table.errors


def test_7_an_https_page_does_not_force_wss_on_localhost(hosted):
    """adambdooley/foundry-vtt-mcp#74"""
    table, gm = hosted
    dialled = []
    gm.page.on("websocket", lambda socket: dialled.append(socket.url))
    gm.connect(f"localhost:{table.server.port}", table.server.take_code())
    gm.connected()
    assert dialled[-1].rstrip("/") == f"ws://localhost:{table.server.port}"


def test_8_a_public_address_for_a_local_server_is_explained_and_the_cure_works(hosted):
    """MaterialFoundry/MaterialDeck#59"""
    table, gm = hosted
    gm.connect(f"my-public-address.test:{table.server.port}")
    expect(gm.connection).to_contain_text("If Voidhelm runs on this computer, use ws://127.0.0.1")
    gm.connect(table.server.address, table.server.take_code())
    gm.connected()


def test_9_a_wrong_token_does_not_look_connected_and_no_token_is_in_a_url_or_log(lay_table):
    """ThreeHats/foundryvtt-rest-api-relay#2"""
    table = lay_table()
    gm, console = table.join_and_pair(), []
    gm.page.on("console", lambda message: console.append(message.text))
    token, frames = gm.page.evaluate(TOKEN), overhear(table, gm)
    gm.connected()

    wrong = token[::-1]
    gm.page.evaluate(
        "([right, wrong]) => localStorage['voidhelm.pairings'] = "
        "localStorage['voidhelm.pairings'].replace(right, wrong)",
        [token, wrong],
    )
    gm.reload()
    gm.badge.click()
    expect(gm.connection).to_contain_text("not paired")
    expect(gm.badge).to_have_attribute("data-online", "false")
    assert {hello["token"] for hello in frames["hello"]} == {token, wrong}
    logged = "".join([*frames["url"], *console, *table.server.output])
    assert token not in logged and wrong not in logged


def test_10_a_player_cannot_read_the_token(crowded):
    """eXaminator/kanka-foundry#106"""
    token = crowded.gm.page.evaluate(TOKEN)
    received = crowded.foundry.received("Player")
    assert token and "voidhelm" in received
    in_browser = crowded.player.page.evaluate("JSON.stringify(localStorage)")
    assert token not in received + in_browser + json.dumps(crowded.foundry.settings())


def test_11_prepared_values_are_not_written_back(lay_table):
    """AutarchLLC/foundryvtt-acks-core#164"""
    table = lay_table(world=WARHAMMER["WH"].world(), seed=BREAKERS_SEED)
    gm = table.join_paired()
    stored = table.foundry.actor(SHIP)["system"]
    prepared_most = f"game.actors.find((actor) => actor.name === '{SHIP}').system.hullIntegrity.max"
    assert (stored["hullIntegrity"]["max"], gm.page.evaluate(prepared_most)) == (32, 35)

    gm.navigate()
    gm.submit(ROUTE | {"pace": "rolls"})
    for hull in (34, 33):
        gm.press("Add a loss")
        gm.submit({"track": "hull", "amount": 1})
        table.until(lambda: table.stored(SHIP, "hullIntegrity.value"), hull)
    assert table.foundry.actor(SHIP)["system"] == stored | {"hullIntegrity": {"value": 33, "max": 32}}
    assert gm.page.evaluate(prepared_most) == 35

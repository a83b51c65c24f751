"""What the module will not do, whoever asks."""

import msgpack
from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED
from tests.browser.standin.worlds import id_of
from tests.browser.stories import assert_struck_once, sail_to_the_breakers, world_without_fate
from tests.browser.table import SHIP

SHIP_UUID = f"Actor.{id_of(SHIP)}"


def test_only_a_plain_value_that_is_already_in_an_actors_system_data_is_written(lay_table):
    table = lay_table()
    gm = table.join_paired()
    sockets, outcomes = [], {}

    def pose_as_the_server(socket):
        def hear(data):
            frame = msgpack.unpackb(data)
            if frame["type"] == "hello":
                socket.send(msgpack.packb({"type": "welcome", "version": "0.1.0", "token": ""}))
                socket.send(msgpack.packb({"type": "standing", "writer": True, "ship_types": ["ship"]}))
                sockets.append(socket)
            else:
                outcomes[frame["id"]] = frame["outcome"]

        socket.on_message(hear)

    gm.page.route_web_socket(f"{table.server.address}/**", pose_as_the_server)
    gm.reload()
    gm.connected()
    writes = {
        "a whole table": (SHIP_UUID, "hull.integrity", None, "refused"),
        "a deletion": (SHIP_UUID, "-=hull", None, "refused"),
        "a new field": (SHIP_UUID, "hull.secret", None, "refused"),
        "the prototype": (SHIP_UUID, "__proto__.polluted", None, "refused"),
        "a user": (f"User.{table.world.user('Player').id}", "role", None, "missing"),
        "the hull": (SHIP_UUID, "hull.integrity.value", 35, "done"),
    }
    for name, (actor, path, expected, _) in writes.items():
        task = {
            "do": "write",
            "actor": actor,
            "follows": "",
            "fields": [{"path": path, "expect": expected, "value": 4}],
        }
        sockets[-1].send(msgpack.packb({"type": "chore", "id": name, "revision": 1, "task": task}))
    # Asking the page something lets Playwright deliver what it has heard.
    table.until(
        lambda: gm.page.evaluate("0") or outcomes, {name: write[-1] for name, write in writes.items()}
    )
    assert [update.changes["system"] for update in table.foundry.actor_updates] == [
        {"hull": {"integrity": {"value": 4}}}
    ]


def test_a_player_cannot_approve_by_claiming_to_be_the_gm_or_pass_off_a_card(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    sail_to_the_breakers(gm, player)
    order = {"do": "answer", "voyage": player.state()["voyage"], "prompt": 1, "answer": {"option": "?veto"}}
    player.page.evaluate(
        """(order) => game.socket.emit("module.voidhelm", {
            kind: "request", id: `${game.user.id}.1`, order, sender: { id: game.users.activeGM.id, gm: true },
        })""",
        order,
    )
    table.until(lambda: "for someone else to answer" in table.foundry.received("Player"), True)
    gm.decide("Approve")
    assert_struck_once(table)

    cards = len(table.cards())
    player.page.evaluate(
        "void ChatMessage.create({ content: 'Forged', flags: game.messages.contents[0].flags })"
    )
    expect(gm.chat).to_contain_text("Forged")
    expect(gm.cards).to_have_count(cards)

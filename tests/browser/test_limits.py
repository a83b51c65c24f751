"""Whoever clicked learns why nothing came of it."""

from playwright.sync_api import expect

from tests.bridge.tabs import ROUTE
from tests.browser.standin.worlds import id_of
from tests.browser.table import SHIP

SEND = "(message) => game.socket.emit('module.voidhelm', message)"


def test_a_player_is_told_of_a_failed_forecast_and_of_a_request_that_is_too_large(lay_table):
    table = lay_table()
    gm, player = table.join_paired(), table.join("Player")
    gm.page.evaluate("""() => void game.socket.on("module.voidhelm", ({ id, order }) => {
        if (order?.edits?.["route.charts"]) window.asked = id;
    })""")
    player.navigate()
    player.fill(ROUTE)
    gm.page.wait_for_function("window.asked")
    expect(player.dialog).to_contain_text("Working out")
    failed = {
        "type": "no_odds",
        "request": gm.page.evaluate("asked"),
        "reason": {"en": "No luck.", "key": ""},
    }
    gm.page.evaluate(SEND, {"kind": "odds", "odds": failed})
    expect(player.dialog.locator(".voidhelm-odds")).to_contain_text("No luck.")
    player.close(player.dialog)

    # Only the GM's copy is enlarged, since that is the one that is attached. Long values would be cut.
    ship = f"game.actors.get('{id_of(SHIP)}')"
    gm.page.evaluate(f"void ({ship}._source.system['x'.repeat(2 ** 23)] = 1)")
    player.navigate()
    expect(player.notices).to_contain_text("over the limit of 8 MiB")
    assert gm.badge.get_attribute("data-online") == "true"

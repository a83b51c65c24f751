"""Nothing that people or their computers do makes a card or a loss happen twice, or not at all."""

import pytest
from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED, CALM_SEED, ROUTE
from tests.browser.stories import assert_struck_once, sail_to_the_breakers, world_without_fate
from tests.browser.table import GM

both_versions = pytest.mark.parametrize("generation", [13, 14])

# The server sends a click's card and view before its reply. This keeps that gap open, as a busy computer may.
HOLD_REPLIES = """() => {
    const [{ emit }, held] = [game.socket, []];
    game.socket.emit = (...given) => (given[1].kind === "reply" ? held.push(given) : emit(...given));
    window.releaseReplies = () => {
        game.socket.emit = emit;
        for (const given of held) emit(...given);
    };
}"""


@both_versions
def test_a_double_click_counts_once(lay_table, generation):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate(), generation=generation)
    gm, player = table.join_paired(), table.join("Player")
    player.navigate()
    player.fill(ROUTE)
    player.dialog.locator("[type=submit]").dblclick()
    gm.window.get_by_role("button", name="Approve", exact=True).dblclick()
    assert_struck_once(table)
    assert len(player.api("voyages")) == 1


@both_versions
def test_a_stale_card_changes_nothing(lay_table, generation):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate(), generation=generation)
    gm, player = table.join_paired(), table.join("Player")
    player.navigate()
    player.submit(ROUTE | {"pace": "rolls"})
    gm.page.evaluate(HOLD_REPLIES)
    # A card that Foundry has replaced keeps its listeners, as a copy left in a pop-out would.
    stale = player.chat.get_by_role("button", name="By the Navigator").element_handle()
    stale.click()
    expect(player.chat).to_contain_text("Psyniscience, 1d100 against 60")
    before = table.cards()
    # Until the first click has its reply, a second is taken for impatience and never sent.
    gm.page.evaluate("releaseReplies()")
    table.until(lambda: stale.evaluate("button => button.closest('[aria-busy]') === null"), True)

    stale.evaluate("button => button.click()")
    expect(player.notices).to_contain_text("answered already")
    assert table.cards() == before


def test_the_next_question_takes_a_click_before_the_last_click_has_its_reply(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    player.navigate()
    player.submit(ROUTE | {"pace": "rolls"})
    player.api("open", player.api("voyages")[0]["voyage"])
    gm.page.evaluate(HOLD_REPLIES)
    player.decide("By the Navigator")
    roll = player.window.get_by_role("button", name="Roll", exact=True)
    roll.evaluate("button => { button.click(); button.click(); }")
    table.until(lambda: len(table.events("test")), 1)
    assert table.foundry.received(GM).count('"do": "answer"') == 2


def test_a_dialog_left_open_cannot_start_a_second_voyage(lay_table):
    table = lay_table(seed=CALM_SEED)
    gm, player = table.join_paired(), table.join("Player")
    for seat in (gm, player):
        seat.navigate()
        seat.fill(ROUTE)
    player.submit()
    gm.dialog.locator("[type=submit]").dispatch_event("click")
    expect(gm.dialog).to_contain_text("sailed since this window was opened")
    assert len(player.api("voyages")) == 1


@both_versions
def test_a_second_gm_tab_doubles_nothing(lay_table, generation):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate(), generation=generation)
    gm = table.join_paired()
    second, player = table.join(GM, beside=gm), table.join("Player")
    second.connected()
    sail_to_the_breakers(gm, player)
    buttons = [
        seat.window.get_by_role("button", name="Approve", exact=True).element_handle()
        for seat in (second, gm)
    ]
    for button in buttons:
        button.evaluate("button => button.click()")
    assert_struck_once(table)


@both_versions
def test_the_voyage_goes_on_after_everyone_reloads(lay_table, generation):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate(), generation=generation)
    gm, player = table.join_paired(), table.join("Player")
    sail_to_the_breakers(gm, player)
    gm.reload()
    player.reload()
    expect(player.chat).to_contain_text("Waiting for the GM")
    table.foundry.hold_updates()
    gm.decide("Approve")
    table.until(lambda: table.foundry.held_updates, 1)
    table.foundry.release_updates()
    gm.reload()
    assert_struck_once(table)


@both_versions
def test_the_voyage_goes_on_after_a_server_restart(lay_table, generation):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate(), generation=generation)
    gm = table.join_paired()
    sail_to_the_breakers(gm, gm)
    table.server.kill()
    expect(gm.badge).to_have_attribute("data-online", "false")
    table.server.start()
    gm.connected()

    # This time it dies with the write in Foundry's hands, and no acknowledgement.
    table.foundry.hold_updates()
    gm.decide("Approve")
    table.until(lambda: table.foundry.held_updates, 1)
    table.server.kill()
    table.foundry.release_updates()
    table.server.start()
    assert_struck_once(table)

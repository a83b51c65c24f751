"""Nobody misses their turn, wherever their chat is and however late it is drawn."""

from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED, ROUTE
from tests.browser.stories import sail_to_the_breakers, world_without_fate


def talk(seat, lines=24):
    seat.page.evaluate(
        "async (lines) => { while (lines--) await ChatMessage.create({ content: 'Talk' }); }",
        lines,
    )
    expect(seat.chat.locator(".chat-message").last).to_contain_text("Talk")


def roll_button(log):
    return log.get_by_role("button", name="Roll", exact=True)


def test_table_talk_calls_whoever_must_answer_and_pulls_no_reader_down(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    player.navigate()
    player.submit(ROUTE | {"pace": "rolls"})
    player.press("By the Navigator")
    expect(roll_button(player.chat)).to_be_in_viewport()
    talk(gm)
    expect(player.window).to_contain_text("Psyniscience")
    expect(gm.window).to_have_count(0)

    # The GM's turn comes when nobody else is there to take it.
    scroller = gm.chat.locator(".chat-scroll")
    scroller.evaluate("log => log.scrollTo(0, 500)")
    player.page.close()
    gm.decide("Roll")
    expect(gm.chat).to_contain_text("Navigator: Finding the Astronomican")
    gm.close(gm.window)
    assert scroller.evaluate("log => log.scrollHeight - log.scrollTop - log.clientHeight") > 300

    talk(gm)
    returning = table.join("Player")
    expect(returning.window).to_contain_text("Finding the Astronomican")


def test_a_popped_out_chat_that_draws_late_keeps_up_with_the_card_and_keeps_the_focus(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate(chat_delay_seconds=0.3))
    gm, player = table.join_paired(), table.join("Player")
    talk(gm)
    player.navigate()
    player.submit(ROUTE | {"pace": "rolls"})
    player.page.evaluate("ui.chat.renderPopout().then(ui.sidebar.collapse)")
    popout = player.page.locator("#chat-popout")
    player.press("By the Navigator", popout)
    for test in ("Psyniscience, 1d100 against 60", "Navigator: Finding the Astronomican"):
        expect(popout).to_contain_text(test)
        expect(roll_button(popout)).to_be_in_viewport(ratio=1)
        expect(roll_button(popout)).to_be_focused()
        expect(player.window).to_have_count(0)
        # A key that is held down answers one question only.
        player.page.keyboard.up("Enter")
        player.page.keyboard.down("Enter")
    expect(popout).not_to_contain_text("Navigator: Finding the Astronomican")
    expect(popout.locator(":focus")).to_have_count(1)
    assert player.page.evaluate(
        """() => !document.activeElement.dispatchEvent(
            new KeyboardEvent("keydown", { key: "Enter", repeat: true, bubbles: true, cancelable: true }))"""
    )

    player.page.evaluate("void ui.chat.popout.close()")
    expect(player.window).to_be_visible()


def test_review_leads_an_unpaired_assistant_to_pairing_and_then_to_the_question(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm = table.join_paired()
    assistant = table.join("Assistant")
    sail_to_the_breakers(gm, gm)
    assistant.press("Review")
    assistant.decide("Pair this browser")
    assistant.connect(table.server.address, table.server.take_code())
    expect(assistant.window).to_contain_text("Coming up: Aetheric Breakers")
    expect(assistant.window).not_to_contain_text("Pair this browser")

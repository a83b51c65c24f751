"""The module copes where Foundry, or a game system, is less helpful than it might be."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED
from tests.browser.standin.site import CLIENT
from tests.browser.stories import STRUCK, sail_to_the_breakers, world_without_fate
from tests.browser.table import GM, SHIP
from tests.browser.test_self_test import documents, marked, self_test, world_with_a_namesake

CONTRAST = Path(__file__).with_name("contrast.js").read_text(encoding="utf-8")
LOOKS = ["rogue-trader", "rogue-trader-core", "black-crusade", "star-wars-d6", "a-plug-in"]


def faint_texts(root):
    return root.evaluate(f"(root, looks) => {{ {CONTRAST} return faintTexts(root, looks); }}", LOOKS)


def test_every_text_on_a_card_is_legible_on_light_and_dark_messages_and_in_the_journal(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm = table.join_paired()
    sail_to_the_breakers(gm, gm)
    gm.decide("Roll every test")
    gm.decide("Approve")
    gm.press("Roll")
    expect(gm.window).to_contain_text("Evading")
    table.foundry.refuse_updates(lambda update: True)
    gm.decide("Roll")
    expect(gm.chat).to_contain_text("Not on the sheet")
    unwritten = gm.chat.locator(".chat-log").inner_html()
    table.foundry.refuse_updates(None)
    gm.decide("Try again")
    table.until(table.tracks, STRUCK)
    gm.decide("Standing orders")
    gm.chat.get_by_role("button", name="Undo: Hull").click()
    expect(gm.chat).to_contain_text("Undone")
    gm.chat.locator(".chat-log").evaluate(
        "(log, html) => log.insertAdjacentHTML('beforeend', html)", unwritten
    )
    expect(gm.chat.get_by_placeholder("Optional")).to_have_count(1)

    assert faint_texts(gm.chat) == []
    gm.page.add_style_tag(path=CLIENT / "systems" / "opend6-chat.css")
    assert faint_texts(gm.chat) == []

    gm.tab("Journal")
    gm.page.locator("#journal .directory-item", has_text="Log of").click()
    for theme in ("dark", "light"):
        gm.page.evaluate("(theme) => { document.body.className = `vtt game theme-${theme}`; }", theme)
        assert faint_texts(gm.page.locator(".journal-sheet")) == []


@pytest.mark.parametrize(("acknowledges", "verdict"), [("after_options", "ok"), ("never", "noted")])
def test_losses_land_however_emits_are_acknowledged_even_on_a_sheet_without_its_receipts(
    lay_table, acknowledges, verdict
):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate(acknowledges=acknowledges))
    gm = table.join_paired()
    sail_to_the_breakers(gm, gm)
    gm.decide("Approve")
    table.until(table.tracks, STRUCK)
    table.until(table.server.chores_owed, 0)
    table.foundry.edit_actor(SHIP, {"flags.voidhelm.receipts": []})
    gm.decide("Add a loss")
    gm.submit({"amount": 2})
    table.until(table.tracks, (25, 92, 92))
    assert "Foundry acknowledges a message on the module's socket" in marked(self_test(gm), verdict)


def test_with_no_scene_the_compass_and_the_actor_directory_both_list_the_ships(lay_table):
    gm = lay_table(world=world_without_fate(has_scene=False)).join_paired()
    gm.open_fleet()
    gm.close(gm.fleet)
    gm.tab("Actors")
    gm.press("Ships and voyages", gm.page.locator("#actors"))
    expect(gm.fleet).to_contain_text(SHIP)


def test_a_reload_clears_what_an_interrupted_self_test_left_and_nothing_else(lay_table):
    table = lay_table(world=world_with_a_namesake())
    gm = table.join(GM)
    before = documents(gm)
    table.foundry.hold_updates()
    gm.press("Self-test", gm.connection)
    table.until(lambda: table.foundry.held_updates, 1)
    copy = gm.page.evaluate("async () => (await Actor.create(game.actors.contents.at(-1).toObject())).id")
    gm.reload()
    table.until(lambda: gm.page.evaluate("game.actors.size"), len(table.world.actors) + 1)
    gm.page.evaluate("async (id) => void (await game.actors.get(id).delete())", copy)
    table.until(lambda: documents(gm), before)

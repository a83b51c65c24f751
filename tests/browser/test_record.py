"""Dates, and each ship's folder in the journal."""

from playwright.sync_api import expect

from tests.browser.stories import choose_rules
from tests.browser.table import SHIP
from tests.browser.test_gm import at_the_breakers

ODD_NAME = "Ledger <b>[[1d6]]</b> @UUID[Actor.x]"


def test_a_ship_has_one_folder_and_one_page_of_dated_voyages_whatever_the_gm_does_to_them(lay_table):
    table, gm, player = at_the_breakers(lay_table)
    expect(player.chat).to_contain_text("Began 0000-01-01")
    choose_rules(gm, {"imperial_date": "816.M41"})
    expect(player.chat).to_contain_text("Began 000.816.M41")
    gm.decide("Approve")
    expect(player.chat.locator("dd").first).to_have_text("684.816.M41")
    table.until(lambda: len(table.foundry.logs()), 1)
    gm.decide("Move the clock")
    table.until(lambda: table.foundry.world_time > 0, True)

    player.press("Ship’s record")
    page = player.page.locator(".journal-sheet").first
    expect(page.locator("tbody tr")).to_contain_text(["Safe harbour"])
    expect(page).to_contain_text("Hull 35 → 27")
    page.locator(".content-link").click()
    expect(player.page.locator(".journal-sheet").last).to_contain_text("Aetheric Breakers")

    def sail_again(change):
        logs = len(table.foundry.logs())
        gm.page.evaluate(f"async () => void (await {change})")
        gm.navigate(gm.page.evaluate("(id) => game.actors.get(id).name", ship))
        gm.submit({"route.destination": "accursed_demesne", "route.charts": "poor", "pace": "orders"})
        gm.page.locator(".voidhelm-voyage").get_by_role("button", name="Approve", exact=True).click()
        table.until(lambda: len(table.foundry.logs()), logs + 1)
        (folder,) = table.foundry.folders()
        assert {entry["folder"] for entry in table.foundry.journal()} == {folder["_id"]}
        return folder["name"]

    ship = gm.page.evaluate(f"game.actors.getName('{SHIP}').id")
    assert sail_again(f"game.actors.get('{ship}').update({{ name: '{ODD_NAME}' }})") == ODD_NAME
    expect(page).to_contain_text(f"Record of the {ODD_NAME}")
    expect(page.locator("tbody tr").last).to_contain_text("Began 684.816.M41")

    record = "game.journal.find(({ name }) => name.startsWith('Record'))"
    both = f"Promise.all([{record}.delete(), game.folders.find(Boolean).update({{ name: 'Ours' }})])"
    assert sail_again(both) == "Ours"
    player.page.evaluate("() => { for (const entry of game.journal) entry.sheet.close(); }")
    player.press("Ship’s record")
    expect(page.locator(".content-link:not(.broken)")).to_have_count(3)

    # A log with no folder, as 0.1.0 left them, stays there when it is rewritten.
    last = table.foundry.logs()[-1]["_id"]
    gm.page.evaluate("async (id) => void (await game.journal.get(id).update({ folder: null }))", last)
    gm.chat.get_by_role("button", name="Undo").last.click()
    table.until(lambda: "Undone" in table.foundry.logs()[-1]["pages"][0]["text"]["content"], True)
    assert table.foundry.logs()[-1]["folder"] is None

"""The star chart's own window, as a GM and a player use it."""

from playwright.sync_api import expect

from tests.browser.chart_window import ChartWindow
from tests.browser.table import SHIP

MARKUP = "<img src=x onerror=alert(1)>"
RING = "[data-layer=rings] [data-mark=selected]"


def name_it(chart, name):
    """As a GM does just after adding a place."""
    expect(chart.name).to_be_focused()
    chart.page.keyboard.insert_text(name)
    chart.keys("Enter")
    expect(chart.name).to_have_attribute("value", name)


def test_a_gm_draws_a_chart_and_a_player_sees_all_but_what_is_hidden(lay_table):
    table = lay_table()
    gm, player = table.join_paired(), table.join("Player")
    expect(player.page.locator("[data-tool=voidhelm-chart]")).to_have_count(0)
    ours = ChartWindow(gm)
    ours.press("Draw your own")
    for name, point in (("Tollgate", (200, 300)), (MARKUP, (400, 300))):
        gm.page.mouse.click(*ours.at(*point))
        name_it(ours, name)
    expect(player.page.locator("[data-tool=voidhelm-chart]")).to_be_visible()
    theirs = ChartWindow(player)
    theirs.find("toll")
    expect(theirs.panel.locator("h4")).to_have_text("Tollgate")
    expect(theirs.window.get_by_role("button", name="Undo")).to_have_count(0)

    ours.press("Lanes")
    ours.drag((200, 300), (400, 300))
    expect(theirs.panel).to_contain_text(MARKUP)
    ours.press("Places")
    ours.drag((200, 300), (250, 400))
    table.until(lambda: ours.middle_of(RING), (250, 400))
    ours.keys("Control+z")
    table.until(lambda: ours.middle_of(RING), (200, 300))
    ours.press("In orbit")
    expect(theirs.surface.locator("[data-ship]")).to_have_text(SHIP)

    # A secret place and its lane, by keyboard alone.
    ours.window.get_by_label("Add as hidden").check()
    ours.surface.press("n")
    name_it(ours, "Smugglers’ Rest")
    x, y = ours.middle_of(RING)
    ours.keys(*["Shift+ArrowDown"] * 5)
    table.until(lambda: ours.middle_of(RING), (x, y + 60))
    ours.press("Edit")
    gm.submit({"notes": "The toll-keeper owns it."})
    expect(ours.panel).to_contain_text("The toll-keeper owns it.")
    ours.press("Lanes")
    ours.find("smugglers' rest")
    ours.keys("ArrowLeft", "Enter")
    expect(ours.panel.locator("h4")).to_contain_text("Smugglers’ Rest –")
    ours.press("Look")

    # An assistant's tab is not paired, so whatever it is sent crosses Foundry's socket.
    assistants = ChartWindow(table.join("Assistant"))
    assistants.find("smug")
    expect(assistants.window).to_contain_text("No place has that name.")
    player.reload()
    theirs = ChartWindow(player)
    heard = table.foundry.received("Player")
    assert "Tollgate" in heard and "Smuggler" not in heard and "toll-keeper" not in heard

    ours.find("smug")
    ours.press("Reveal")
    table.until(lambda: "Smuggler" in table.foundry.received("Player"), True)
    theirs.find("smug")
    expect(theirs.panel.locator("h4")).to_have_text("Smugglers’ Rest")
    assert "toll-keeper" not in table.foundry.received("Player")
    ours.surface.press("Delete")
    expect(theirs.panel).not_to_contain_text("Smugglers’ Rest")
    expect(ours.panel.get_by_text("Pick a place or a lane")).to_have_count(1)


def test_a_starter_takes_one_click_and_a_player_catches_up_on_what_they_missed(lay_table):
    table = lay_table()
    gm, player = table.join_paired(), table.join("Player")
    ours = ChartWindow(gm)
    ours.press("The Koronus Expanse")
    expect(player.page.locator("[data-tool=voidhelm-chart]")).to_be_visible()
    theirs = ChartWindow(player)
    theirs.find("footfall")
    expect(theirs.panel).to_contain_text("Port Wander")

    rumours = {"name": "Rumours", "ownership": {"default": 2}, "pages": [{"name": "Whispers"}]}
    gm.page.evaluate("async (entry) => void (await JournalEntry.create(entry))", rumours)
    ours.find("footfall")
    gm.tab("Journal")
    x, y = ours.middle_of(RING)
    table.foundry.drop("Player", seconds=1)
    entry = gm.page.locator("#journal .directory-item")
    entry.drag_to(ours.surface, target_position={"x": x, "y": y})
    theirs.press("Read the journal entry")
    expect(player.page.locator(".journal-sheet")).to_contain_text("Whispers")

"""The GM's own encounters, from the first word typed to the card that the players read."""

import json

from playwright.sync_api import expect

from tests.bridge.tabs import CALM_SEED, ROUTE
from tests.bridge.writing import GHOST_SHIP
from tests.browser.chart_window import ChartWindow
from tests.browser.encounters import PICTURE, Encounters, world_with_wrecks

GHOST = "The <b>Mourning</b> Star"
# Stored HTML has its brackets broken up, and a picture's address must not.
ODD_PICTURE = f"{PICTURE}?[1]"


def sounds(*seats):
    return [seat.page.evaluate("soundsPlayed") for seat in seats]


def test_a_gm_writes_a_ghost_ship_queues_it_holds_for_it_and_sails_on(lay_table):
    table = lay_table(world=world_with_wrecks(), seed=CALM_SEED)
    gm, player = table.join_paired(), table.join("Player")
    player.page.evaluate(
        "window.heard = []; game.socket.on('module.voidhelm', (said) => heard.push(said)); 0"
    )
    encounters = Encounters(gm)
    encounters.open()
    encounters.press("New event")
    gm.fill({"name": GHOST, "text": GHOST_SHIP["text"]})
    gm.reload()
    gm.connected()
    encounters.open()
    encounters.press("New event")
    expect(gm.field("text")).to_have_value(GHOST_SHIP["text"])
    gm.fill(
        {key: GHOST_SHIP[key] for key in ("notes", "holds", "sound", "effects.0.track", "effects.0.amount")}
    )
    gm.press("Browse: Picture", gm.dialog)
    gm.page.get_by_label("Selected").fill(ODD_PICTURE)
    gm.page.keyboard.press("Enter")
    expect(gm.dialog.locator("img")).to_be_visible()
    gm.submit()
    encounters.press("Play next", GHOST)
    expect(encounters.queue).to_have_text([GHOST])
    gm.close(encounters.window)
    assert "Mourning" not in player.page.evaluate("JSON.stringify([heard, game.messages])")

    player.navigate()
    player.submit(ROUTE)
    expect(player.chat).to_contain_text("The voyage holds")
    expect(player.chat.get_by_role("heading", name=GHOST)).to_be_visible()
    assert player.chat.locator(".voidhelm-flavour", has_text="A hulk").inner_text() == GHOST_SHIP["text"]
    expect(player.chat.locator(".voidhelm-picture")).to_be_visible()
    expect(gm.window).to_contain_text(GHOST_SHIP["notes"])
    table.until(table.tracks, (35, 100, 97))

    gm.decide("Sail on")
    table.until(lambda: len(table.foundry.logs()), 1)
    assert sounds(gm, player) == [[GHOST_SHIP["sound"]]] * 2
    assert f'src="{ODD_PICTURE}"' in table.foundry.logs()[0]["pages"][0]["text"]["content"]
    everything = json.dumps(
        [player.page.evaluate("heard"), table.foundry.messages(), table.foundry.journal()]
    )
    assert GHOST_SHIP["notes"] not in everything
    player.reload()
    expect(player.chat.locator(".voidhelm-picture")).to_have_count(1)
    assert sounds(player) == [[]]


def test_a_roll_table_becomes_a_deck_that_is_exported_deleted_and_imported(lay_table):
    gm = lay_table(world=world_with_wrecks()).join_paired()
    encounters = Encounters(gm)
    encounters.open()
    encounters.drop_table()
    gm.submit({"kind": "region", "region": "The Maw", "chance": 50})
    expect(encounters.window).to_contain_text("In The Maw, 50% of voyages")
    names = encounters.window.locator(".voidhelm-event strong")
    expect(names).to_have_text(["Ice & iron, turning slowly.", "A pilgrim barge"])

    encounters.press("Edit", "A pilgrim barge")
    gm.fill({"notes": "A slip of the pen"})
    gm.close(gm.dialog)
    encounters.press("Edit", "A pilgrim barge")
    gm.press("Discard it", gm.dialog)
    gm.press("Yes", gm.page)
    expect(gm.field("notes")).to_have_value("A recording.")
    expect(gm.field("text")).to_have_value("Hymns on the vox, from the Saint.\n1d5 lamps burn.")
    expect(gm.field("picture")).to_have_value("")
    gm.close(gm.dialog)

    with gm.page.expect_download() as saved:
        encounters.press("Export")
    encounters.press("Delete", "A pilgrim barge")
    gm.press("Yes", gm.page)
    expect(names).to_have_count(1)
    with gm.page.expect_file_chooser() as chooser:
        encounters.press("Import")
    chooser.value.set_files(saved.value.path())
    gm.press("Yes", gm.page)
    expect(names).to_have_count(2)

    gm.close(encounters.window)

    chart = ChartWindow(gm)
    chart.window.locator("[data-chart=starter]").first.click()
    expect(chart.window.locator(".voidhelm-uncharted")).to_have_count(0)
    chart.find("Footfall")
    chart.press("Encounters")
    expect(encounters.window).to_contain_text("No deck plays here yet")
    encounters.press("New event")
    gm.submit({"name": "A customs cutter"})
    expect(encounters.window).to_contain_text("On nearing Footfall")
    expect(names).to_have_text(["A customs cutter"])

"""No window acts by accident, or on what it no longer shows."""

import pytest
from playwright.sync_api import expect

from tests.bridge.sheets.shapes import DARK_HERESY
from tests.bridge.tabs import CALM_SEED, ROUTE
from tests.browser.sheets.steps import open_from_fleet
from tests.browser.standin.worlds import OWNER, id_of
from tests.browser.stories import choose_rules, world_without_fate
from tests.browser.table import GM, SHIP


def test_navigate_and_the_ship_list_follow_the_world_and_enter_departs_nothing(lay_table):
    table = lay_table(seed=CALM_SEED)
    gm, player = table.join_paired(), table.join("Player")
    player.open_fleet()
    player.press("Navigate", player.fleet)
    player.fill(ROUTE | {"route.origin": "Footfall"})
    player.field("route.origin").press("Enter")

    # More edits than the server would take requests.
    for hull in (*range(4, 34), *range(4, 34), *range(4, 34), *range(4, 34), 3):
        table.foundry.edit_actor(SHIP, {"system.hull.integrity.value": hull})
    expect(player.field("ship.hull")).to_have_value("3")
    expect(player.field("route.origin")).to_have_value("Footfall")
    expect(player.dialog).to_contain_text("Warp Sextant")
    gm.page.evaluate(
        "([ship, item]) => void game.actors.get(ship).items.get(item).delete()",
        [id_of(SHIP), id_of("Warp Sextant")],
    )
    expect(player.dialog).not_to_contain_text("Warp Sextant")
    assert player.api("voyages") == []

    table.foundry.edit_actor(SHIP, {"name": "Late Return"})
    expect(player.fleet).to_contain_text("Late Return")
    expect(player.dialog.locator(".window-title")).to_contain_text("Late Return")
    owner = f"ownership.{table.world.user('Player').id}"
    table.foundry.edit_actor("Late Return", {owner: 0})
    expect(player.fleet).not_to_contain_text("Late Return")
    table.foundry.edit_actor("Late Return", {owner: OWNER})
    expect(player.fleet).to_contain_text("Late Return")
    gm.page.evaluate("(ship) => void game.actors.get(ship).delete()", id_of(SHIP))
    expect(player.fleet).not_to_contain_text("Late Return")


def test_a_redrawn_and_half_edited_telling_outlives_its_window(lay_table):
    table = lay_table(seed="seed-150", world=world_without_fate())
    gm = table.join_paired()
    choose_rules(gm, {"ruleset": "black-crusade"})
    gm.navigate()
    gm.submit({"route.destination": "Hethgard", "route.base_days": 20, "orders.ritual": "psyniscience"})
    quote, words = gm.window.locator("blockquote:visible"), gm.window.locator("textarea:visible")
    first = quote.inner_text()
    gm.decide("Redraw")
    expect(quote).not_to_have_text(first)
    second = quote.inner_text()
    gm.decide("Edit")
    expect(words).to_be_focused()
    expect(words).to_have_value(second)

    words.fill("The soup has")
    gm.window.locator("[data-entry=number]").fill("3")
    gm.press("Review")
    expect(words).to_have_value("The soup has")
    gm.close(gm.window)
    gm.press("Review")
    expect(words).to_have_value("The soup has")
    expect(gm.window.locator("[data-entry=number]")).to_have_value("3")
    gm.decide("Approve")
    expect(gm.chat).to_contain_text("The soup has")
    expect(gm.window).to_contain_text("What does the loss of 3 come off?")
    expect(gm.window.locator(":focus")).to_have_count(1)

    # A button that goes must not hand its focus to another that Enter would then press.
    gm.decide("Add a modifier")
    gm.submit({"label": "Storm", "value": -10})
    gm.decide("Clear modifiers")
    expect(gm.window.locator(".voidhelm-body")).to_be_focused()


def test_a_mistyped_address_costs_no_pairing(lay_table):
    table = lay_table()
    gm = table.join_paired()
    address = gm.connection.locator("[name=address]")
    gm.badge.click()
    for typed, told in (
        ("not an address", "is not a server address"),
        (table.foundry.origin(), "not Voidhelm"),
    ):
        address.fill(typed)
        address.press("Enter")
        expect(gm.connection).to_contain_text(told)
    address.fill(table.server.address)
    address.press("Enter")
    gm.connected()

    address.fill("not an address")
    address.press("Enter")
    gm.press(f"Go back to {table.server.address}", gm.connection)
    gm.connected()
    expect(address).to_have_value(table.server.address)
    address.fill("not an address")
    address.press("Enter")
    gm.reload()
    gm.connected()


def test_odds_come_to_two_dialogs_and_after_an_outage(lay_table):
    table = lay_table(odds=True)
    gm = table.join_paired()
    second, player = table.join(GM, beside=gm), table.join("Player")
    second.connected()
    for seat in (gm, second, player):
        seat.navigate()
    for seat in (gm, second):
        seat.fill({"route.destination": "accursed_demesne"})
    for seat in (gm, second):
        expect(seat.dialog.locator(".voidhelm-headline")).to_be_visible(timeout=60_000)
        seat.close(seat.dialog)

    table.server.kill()
    player.fill({"route.destination": "accursed_demesne"})
    expect(player.dialog).to_contain_text("not connected")
    table.server.start()
    expect(player.dialog.locator(".voidhelm-headline")).to_be_visible(timeout=60_000)
    expect(player.dialog).not_to_contain_text("not connected")


def test_a_kept_ships_sheet_and_the_rules_follow_another_tab_and_deleting_asks_first(lay_table):
    table = lay_table(world=DARK_HERESY.world())
    gm = table.join_paired()
    other = table.join(GM, beside=gm)
    other.connected()
    other.open_fleet()
    other.press("Rules", other.fleet)
    choose_rules(gm, {"pace": "rolls"})
    expect(other.field("pace")).to_have_value("rolls")
    other.close(other.dialog)

    open_from_fleet(gm, "New ship")
    gm.submit({"ship.name": "Unkept <b>Oath</b>", "ship.hull": 30})
    other.press("Sheet", other.fleet)
    open_from_fleet(gm, "Sheet")
    gm.submit({"ship.hull": 12})
    expect(other.field("ship.hull")).to_have_value("12")

    question = other.page.locator(".dialog")
    other.press("Delete this ship", other.dialog)
    expect(question).to_contain_text("Unkept <b>Oath</b>")
    other.page.keyboard.press("Enter")
    expect(question).to_have_count(0)
    other.press("Delete this ship", other.dialog)
    other.press("Yes", question)
    expect(other.dialog).to_have_count(0)
    expect(gm.fleet).to_contain_text("No ships yet")


@pytest.mark.parametrize(("answer", "voyages"), [("The same world as at", 1), ("A copy", 0)])
def test_pairing_a_second_address_asks_whether_it_is_the_same_world(lay_table, answer, voyages):
    table = lay_table(seed=CALM_SEED)
    first = table.join_paired()
    first.api("depart", f"Actor.{id_of(SHIP)}", ROUTE)
    table.until(table.server.chores_owed, 0)
    first.page.close()
    gm = table.join(GM, host="localhost")
    gm.connect(table.server.address, table.server.take_code())
    expect(gm.connection).to_contain_text(f"The same world as at {table.foundry.origin()}")
    gm.connection.get_by_role("button", name=answer).click()
    gm.connected()
    assert len(gm.api("voyages")) == voyages
    # The profile is lent again, and is tidied only at its usual address.
    gm.page.evaluate("localStorage.clear()")

"""A rival that the player never sees, until the GM reveals it."""

from playwright.sync_api import expect

from tests.bridge.tabs import CALM_SEED
from tests.browser.chart_window import ChartWindow
from tests.browser.koronus import moor_at_port_wander
from tests.browser.sheets.steps import open_from_fleet, skills_of
from tests.browser.stories import world_without_fate

RIVAL, GOAL, DAY = "Gilded Spite", "Lucin’s Breath", 86_400


def send_out_a_rival(gm):
    """It is a kept ship, with a Navigator of its own."""
    open_from_fleet(gm, "New ship")
    gm.fill({"secret": True, "ship.name": RIVAL, "ship.hull": 60, "ship.crew_rating": 50})
    expect(gm.field("officers.0.name")).to_have_count(0)
    row = gm.dialog.locator("[name^=officers][name$='.name']").first.get_attribute("name").split(".")[1]
    gm.fill({f"officers.{row}.name": "Vane"})
    gm.fill(
        {f"officers.{row}.role": "navigator"} | skills_of(row, {"navigation_warp": 90, "psyniscience": 90})
    )
    gm.submit()
    expect(gm.fleet).to_contain_text(RIVAL)
    ship = gm.fleet.locator(".voidhelm-berth", has_text=RIVAL).get_attribute("data-key")
    gm.close(gm.fleet)
    gm.api("navigate", ship, {"chart.from": "Port Wander", "chart.to": GOAL})
    expect(gm.dialog.get_by_label("Sail in secret")).to_be_checked()
    gm.submit()
    return ship


def advance(gm, days):
    gm.page.evaluate("(seconds) => game.time.advance(seconds)", days * DAY)


def test_a_rival_reaches_its_goal_unseen_and_is_then_revealed(lay_table, tmp_path):
    world = moor_at_port_wander(tmp_path / "data", world_without_fate())
    table = lay_table(world=world, seed=CALM_SEED)
    gm, player = table.join_paired(), table.join("Player")
    theirs = ChartWindow(player)
    ship = send_out_a_rival(gm)
    expect(gm.window).to_contain_text(f"In secret, {RIVAL} reaches {GOAL} in")
    expect(gm.window).to_contain_text("Leg 2 of 2")
    voyages = [row["voyage"] for row in gm.api("voyages")]
    gm.close(gm.window)

    advance(gm, 2)
    mine = ChartWindow(gm)
    expect(mine.panel).to_contain_text("From Port Wander to Footfall")
    expect(mine.surface.locator("[data-ship][data-secret]")).to_have_count(1)
    table.until(lambda: gm.api("position", ship)["share"] > 0, True)
    gm.close(mine.window)

    table.server.kill()
    advance(gm, 400)
    table.server.start()
    expect(gm.window).to_contain_text(f"{RIVAL} has reached {GOAL}")
    assert (player.api("voyages"), player.api("position", ship)) == ([], None)
    assert not table.foundry.messages() and not table.foundry.journal()
    heard = table.foundry.received("Player")
    assert len(voyages) == 2 and "Port Wander" in heard
    assert [each for each in (RIVAL, "Vane", ship, *voyages) if each in heard] == []

    gm.decide("Reveal the log")
    gm.page.get_by_role("button", name="Yes").click()
    expect(player.chat).to_contain_text(RIVAL)
    expect(theirs.panel.locator("li", has_text=RIVAL)).to_contain_text(f"At {GOAL}")
    table.until(lambda: len(table.foundry.logs()), 2)

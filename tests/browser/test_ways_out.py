"""What a crew is offered when its voyage ends in the void."""

from playwright.sync_api import expect

from tests.bridge.tabs import CALM_SEED
from tests.browser.chart_pictures import play_until
from tests.browser.koronus import Course, moor_at_port_wander
from tests.browser.stories import choose_rules, world_without_fate


def test_a_haunted_ship_that_is_abandoned_on_its_way_limps_to_port(lay_table, tmp_path):
    table = lay_table(world=moor_at_port_wander(tmp_path / "data", world_without_fate()), seed=CALM_SEED)
    gm, player = table.join_paired(), table.join("Player")
    choose_rules(gm, {"rulings.lasting_conditions": True, "rulings.supplies": True})
    Course(gm).find("Naduesh")
    gm.fill({"pace": "rolls", "chart.uncharted": True, "ship.conditions.haunted": True})
    gm.fill({"ship.conditions.days_since_supplies": 120})
    expect(gm.dialog).to_contain_text("Supplies may not last")
    gm.submit()
    gm.api("open", gm.state()["voyage"])
    play_until(gm, gm.window, lambda view: view["done"])
    gm.decide("Abandon")
    gm.press("Yes", gm.page)

    expect(player.chat).to_contain_text("The ship last took on supplies")
    expect(player.chat.get_by_role("button", name="Say where it ended up")).to_have_count(0)
    player.press("Repair in the void")
    expect(player.dialog).to_contain_text("void")
    player.dialog.get_by_role("button", name="Close").click()
    expect(player.dialog).to_have_count(0)
    player.press("Limp to the nearest port")
    expect(player.field("chart.limp")).to_be_checked()
    expect(player.dialog).to_contain_text("The dead walk the decks")
    player.submit()
    expect(player.chat.get_by_role("button", name="Limp to the nearest port")).to_have_count(0)

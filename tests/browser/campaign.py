"""Out through the Maw with an escort, a refit at Footfall, and home. For a test, and for the pictures."""

from copy import deepcopy

from playwright.sync_api import expect

from tests.browser.koronus import Course, moor_at_port_wander
from tests.browser.stories import assert_each_loss_landed_once, world_without_fate
from tests.browser.table import SHIP
from tests.browser.test_rivals import RIVAL, send_out_a_rival

SEED = "seed-565"
"""The ship reaches Burnscour with its hull damaged, and comes home again."""
ESCORT, ESCORT_ID = "Sword of Drusus", "sword00000000000"


def world_with_an_escort(data_dir):
    world = world_without_fate()
    escort = deepcopy(world.actor(SHIP)) | {"_id": ESCORT_ID, "name": ESCORT}
    escort["system"]["crew"]["namedCrew"] = {}
    world.actors.append(escort)
    return moor_at_port_wander(data_dir, world)


def _latest(seat):
    voyage = next(row["voyage"] for row in seat.api("voyages") if row["ship"] == SHIP)
    return voyage, seat.page.locator(f'.voidhelm-voyage:has([data-voyage="{voyage}"])')


def _play_out(gm):
    """The GM gives each question its usual answer, and then moves the clock."""
    voyage, window = _latest(gm)
    gm.api("open", voyage)
    while not gm.api("state", voyage)["ending"]:
        number = window.locator("[data-prompt]:not([data-prompt=halt])").get_attribute("data-prompt")
        question = window.locator(f'[data-prompt="{number}"]')
        question.locator(".voidhelm-main").click()
        expect(question).to_have_count(0)
    window.get_by_role("button", name="Move the clock").click()
    expect(window.get_by_role("button", name="Move the clock")).to_have_count(0)
    gm.close(window)


def _set_course(player, goal, fields):
    course = Course(player)
    course.find(goal)
    course.ways.filter(has_text="Fewest legs").click()
    player.submit(fields | {"pace": "orders"})


def there_and_back(table, gm, player, shoot):
    ships = [f"Actor.{table.world.actor(name)['_id']}" for name in (SHIP, ESCORT)]
    rival = send_out_a_rival(gm)
    gm.close(gm.window)

    _set_course(player, "Burnscour", {"escorts.0.ship": ships[1]})
    _play_out(gm)
    player.press("Sail on")
    expect(player.chat).to_contain_text("Leg 2 of 2")
    _play_out(gm)
    table.until(lambda: table.tracks()[0] < 35, True)

    _set_course(player, "Port Wander", {})
    _play_out(gm)
    expect(player.chat).to_contain_text("The ship lies at Footfall. The next leg leads to Port Wander.")
    player.press("Make port")
    player.fill({"port.profit_factor": 90, "port.repairs": True, "port.paid_leave": True, "pace": "rolls"})
    expect(player.dialog.locator("[data-key='port.repairs']")).to_contain_text("80% chance")
    shoot("port", player.dialog)
    player.submit()
    player.press("Roll")
    expect(player.chat).to_contain_text("Acquisition")
    _play_out(gm)
    table.until(lambda: table.tracks()[0], 35)
    expect(player.chat).to_contain_text("Ready to sail")
    shoot("refit", player.page)

    player.press("Sail on")
    table.until(lambda: len(player.api("voyages")), 5)
    _play_out(gm)
    assert [player.api("position", ship)["place"]["name"] for ship in ships] == ["Port Wander"] * 2
    expect(gm.window).to_contain_text(f"{RIVAL} has reached")
    assert [each for each in (RIVAL, rival) if each in table.foundry.received("Player")] == []
    assert_each_loss_landed_once(table, (35, 100, 100))

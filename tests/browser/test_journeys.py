"""Finding a way in Navigate, and sailing it across the chart."""

import re

import pytest
from playwright.sync_api import Error, expect

from tests.bridge.tabs import CALM_SEED
from tests.browser.koronus import THREE_LEGS_AWAY, Course, moor_at_port_wander
from tests.browser.stories import choose_rules, world_without_fate
from tests.browser.table import SHIP
from tests.test_docs import blocks
from voidhelm_bridge.charts.starters import starter


@pytest.fixture
def koronus(tmp_path):
    return moor_at_port_wander(tmp_path / "data", world_without_fate())


def assert_nothing_hidden_reached(table, user):
    heard, chart = table.foundry.received(user), starter("koronus")
    hidden = [place for place in chart.places.values() if place.hidden]
    secrets = [word for place in hidden for word in (place.name, f'"{place.id}"', place.text)]
    secrets += [place.notes for place in chart.places.values() if place.notes]
    secrets += [f'"{lane.id}"' for lane in chart.lanes.values() if lane.hidden]
    assert hidden and "Lucin’s Breath" in heard
    assert [secret for secret in secrets if secret in heard] == []


def test_a_player_sails_the_safest_way_to_a_world_three_legs_off_and_next_starts_from_there(
    lay_table, koronus
):
    table = lay_table(world=koronus, seed=CALM_SEED, odds=True)
    table.join_paired()
    player = table.join("Player")
    course = Course(player)
    expect(course.start).to_contain_text("Port Wander")
    expect(player.field("route.destination")).to_have_count(0)

    # A hidden lane is the short way here, and a hidden place is on the way to Naduesh.
    for goal in ("Hemelshot", "Naduesh"):
        course.find(goal)
        expect(course.chosen).to_have_attribute("title", re.compile(f"{goal}$"))
        expect(course.chosen).to_contain_text("%", timeout=60_000)
    course.find("Footfall", "Avoid a place")
    expect(course.dialog.locator(".voidhelm-course > [role=status]")).to_contain_text("is to be avoided")
    course.dialog.get_by_role("button", name="Avoiding Footfall").click()
    expect(course.chosen).to_contain_text("Safest")

    course.surface.press("0")
    course.click(THREE_LEGS_AWAY)
    course.ways.filter(has_text="Fewest legs").click()
    expect(course.chosen).not_to_contain_text("Safest")
    player.page.keyboard.press("Enter")
    player.field("chart.uncharted").press("Enter")
    course.ways.filter(has_text="Safest").click()
    expect(course.chosen).to_contain_text("3 legs")
    for way in course.ways.all():
        expect(way).to_contain_text("%", timeout=60_000)
    _, *places = course.chosen.get_attribute("title").split(" → ")
    assert player.api("voyages") == [], "Enter in a field must not depart."
    player.submit()

    player.press("Star chart")
    panel = player.page.locator("#voidhelm-chart .voidhelm-panel")
    for place in places[:-1]:
        expect(player.chat).to_contain_text(f"The ship lies at {place}.")
        expect(panel).to_contain_text(f"At {place}")
        player.press("Sail on")
    expect(panel).to_contain_text(f"At {THREE_LEGS_AWAY}")
    expect(player.chat.get_by_role("button", name="Sail on")).to_have_count(0)
    assert len(player.api("voyages")) == 3

    player.reload()
    expect(Course(player).start).to_contain_text(THREE_LEGS_AWAY)
    assert_nothing_hidden_reached(table, "Player")


def test_a_macros_journey_waits_for_approval_then_takes_a_new_route_and_stops(lay_table, koronus):
    table = lay_table(world=koronus, seed=CALM_SEED)
    gm, player = table.join_paired(), table.join("Player")
    choose_rules(gm, {"approve_departures": True})
    ship = f"Actor.{koronus.actor(SHIP)['_id']}"
    with pytest.raises(Error, match="is to be avoided"):
        player.api("journey", ship, "Damaris", {"avoid": ["Footfall"]})
    _, macro = blocks("module-api.md", "js")
    assert player.page.evaluate(f"async () => {{ {macro} return place.name; }}") == "Port Wander"
    gm.decide("Let it depart")

    expect(gm.window).to_contain_text("The ship lies at Footfall.")
    player.press("New route")
    expect(player.dialog.locator(".voidhelm-end[data-role=to]")).to_contain_text("Damaris")
    player.close(player.dialog)
    second = player.api("sailOn", player.api("voyages")[0]["voyage"])
    expect(gm.window).to_contain_text("Leg 2 of")
    expect(gm.window).to_have_count(1)
    player.press("Stop here")
    expect(gm.window.get_by_role("button", name="Sail on")).to_have_count(0)
    assert player.api("position", ship)["place"]["name"] == "Lucin’s Breath"
    with pytest.raises(Error, match="already"):
        player.api("stop", second["voyage"])

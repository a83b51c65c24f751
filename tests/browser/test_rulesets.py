"""Each ruleset in the browser, and one that the bridge and the module have never heard of."""

import os
import re

from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED, ROUTE
from tests.browser.stories import add_navigator, choose_rules, world_without_fate
from tests.server_process import ROOT, ServerProcess


def test_black_crusade_with_a_ritual_a_secret_stage_and_the_gms_own_event(lay_table):
    table = lay_table(seed="seed-150", world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    choose_rules(gm, {"ruleset": "black-crusade"})
    player.navigate()
    expect(player.field("route.distance")).to_have_count(0)
    player.submit({"route.destination": "Hethgard", "route.base_days": 20, "orders.ritual": "psyniscience"})

    expect(gm.window).to_contain_text("Coming up: Misfortune")
    expect(gm.window.locator(".voidhelm-secrets")).to_contain_text("Charting the course")
    expect(gm.window.locator(".voidhelm-secrets")).to_contain_text("read the route truly")
    expect(gm.window.locator(".voidhelm-secrets .voidhelm-test")).to_be_hidden()
    table.until(lambda: table.stored("Navigator", "corruption.value"), 4)
    assert "Misfortune" not in table.foundry.received("Player")

    gm.decide("Edit")
    gm.window.locator("textarea:visible").fill("The soup has opinions.")
    gm.decide("Approve")
    expect(gm.window).not_to_contain_text("Coming up")
    gm.window.locator("[data-entry=number]").fill("3")
    gm.decide("From Crew")
    table.until(table.tracks, (35, 97, 100))
    expect(player.chat).to_contain_text("The soup has opinions.")

    player.press("Spend a re-roll")
    table.until(lambda: len(table.foundry.logs()), 1)
    assert table.events("ending")[0]["ending"] == "arrived"
    for secret in ("black-crusade.test.charting", "read the route truly"):
        assert secret not in table.foundry.received("Player")


def test_star_wars_with_character_points_and_a_close_call(lay_table):
    table = lay_table(seed="seed-399", world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    choose_rules(gm, {"ruleset": "star-wars-d6"})
    player.navigate()
    player.fill({"route.base_hours": 16, "route.hours_saved": 3, "ship.hyperdrive": 2})
    add_navigator(player, "Smuggler", {"skills.astrogation": "4d + 2", "character_points": 2})
    player.submit()

    expect(player.chat.locator(".voidhelm-pool .voidhelm-die")).to_have_count(4)
    player.press("Spend a Character Point")
    expect(player.chat).to_contain_text("Missed by 5")
    player.press("Spend a Character Point")
    expect(gm.window).to_contain_text(re.compile("Coming up: Close call", re.IGNORECASE))
    gm.decide("Approve")
    gm.decide("Nav computer")
    expect(player.chat).to_contain_text("Undamaged → Lightly damaged")
    table.until(lambda: [event["ending"] for event in table.events("ending")], ["arrived"])

    player.navigate()
    expect(player.field("ship.damage")).to_have_value("light")
    expect(player.field("ship.damaged.0")).to_have_value("Nav computer")


def test_a_route_charted_through_the_maw_is_offered_next_time(lay_table):
    table = lay_table(seed="seed-8", world=world_without_fate())
    table.join_paired()
    player = table.join("Player")
    player.navigate()
    player.submit({"route.destination": "maw", "route.origin": "Port Wander", "orders.chart_route": True})
    player.press("The Hermitage")
    expect(player.chat).to_contain_text("Entered in the route book: Port Wander → The Maw")

    player.navigate()
    player.field("book").select_option(label="Port Wander → The Maw (Good charts)")
    expect(player.field("route.destination")).to_have_value("maw")
    expect(player.field("route.charts")).to_have_value("good")


def test_a_fourth_ruleset_plays_with_no_change_to_the_bridge_or_the_module(lay_table, tmp_path):
    # What pip leaves behind for a package that offers a ruleset.
    package = tmp_path / "site" / "sky_barge-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: sky-barge\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[voidhelm.rulesets]\nsky-barge = tests.sky_barge:SkyBarge\n")
    path = {"PYTHONPATH": os.pathsep.join(map(str, (package.parent, ROOT)))}
    table = lay_table(server=ServerProcess(tmp_path / "data", seed=BREAKERS_SEED, env=path))
    gm, player = table.join_paired(), table.join("Player")
    choose_rules(gm, {"ruleset": "sky-barge"})

    player.navigate()
    player.fill({"route.legs": 6})
    add_navigator(player, "Smuggler", {})
    expect(player.dialog.locator(".voidhelm-headline")).to_contain_text("Arrived", timeout=60_000)
    player.submit()
    expect(gm.window).to_contain_text("Coming up: Gale")
    gm.decide("Approve")
    player.press("Run, and tear a sail")
    expect(player.chat).to_contain_text("Sails 3 → 2")
    expect(player.cards.last).to_contain_text("Arrived")


def chance_to_arrive(seat):
    odds = seat.dialog.locator(".voidhelm-odds[aria-busy=false] .voidhelm-headline strong")
    return float(odds.inner_text(timeout=60_000).strip("<>%"))


def test_the_dialog_shows_a_prepared_ship_and_a_reckless_one_how_different_their_chances_are(lay_table):
    table = lay_table(odds=True)
    table.join_paired()
    player = table.join("Player")
    player.navigate()
    player.fill({"route.destination": "accursed_demesne", "route.charts": "good"})
    assert chance_to_arrive(player) > 96
    expect(player.dialog.locator(".voidhelm-worths")).to_contain_text("Runecaster", timeout=90_000)

    reckless = {"route.destination": "cauldron", "route.distance": "adjacent", "route.charts": "poor"}
    player.fill(reckless | {"orders.bad_omens": "press-on", "ship.components.0": "", "ship.components.1": ""})
    expect(player.dialog).to_contain_text("None that affects the voyage")
    assert chance_to_arrive(player) < 10


def test_the_gm_can_hide_the_odds_from_players(lay_table):
    table = lay_table(odds=True)
    gm, player = table.join_paired(), table.join("Player")
    choose_rules(gm, {"show_odds": False})
    for seat in (player, gm):
        seat.navigate()
        seat.fill(ROUTE)
    assert 70 < chance_to_arrive(gm) < 95
    expect(player.dialog).to_contain_text("keeps the odds to themselves")
    assert "forecast" not in table.foundry.received("Player")

"""Plays a voyage of each ruleset in the stand-in and takes its pictures, for `scripts/screenshots`."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect, sync_playwright

from tests.bridge.tabs import BREAKERS_SEED, CALM_SEED, ROUTE
from tests.browser import campaign, chart_pictures
from tests.browser.by_the_book import by_the_book, world_by_the_book
from tests.browser.chromium import launch
from tests.browser.encounter_pictures import ghost_ship
from tests.browser.encounters import world_with_wrecks
from tests.browser.koronus import moor_at_port_wander
from tests.browser.stories import STRUCK, add_navigator, choose_rules
from tests.browser.table import Table
from tests.server_process import ROOT

IN_THE_MANUAL = {
    "table",
    "dialog",
    "approval",
    "roll",
    "black-crusade",
    "star-wars",
    "course",
    "journey",
    "encounters",
    "port",
    "record",
    "book-terms",
}


def rogue_trader(table, gm, player, shoot):
    player.navigate()
    player.fill(ROUTE)
    expect(player.dialog.locator(".voidhelm-worth").first).to_be_visible(timeout=90_000)
    shoot("dialog", player.dialog)
    player.fill({"ship.crew": "lots", "ship.components.4": "markov II"})
    expect(player.dialog).to_contain_text("Taken for: Markov 2")
    player.field("ship.components.4").scroll_into_view_if_needed()
    shoot("dialog-unfolded", player.dialog)
    player.submit({"ship.crew": 100, "ship.components.4": ""})

    expect(gm.window).to_contain_text("Coming up")
    shoot("approval", gm.window)
    for button, name in (
        ("Add a modifier", "modifier"),
        ("Add a loss", "loss"),
        ("Rewind", "rewind"),
        ("Rules", "rules"),
    ):
        gm.decide(button)
        shoot(name, gm.dialog)
        gm.close(gm.dialog)
    gm.decide("Roll every test")
    gm.decide("Approve")
    expect(player.chat).to_contain_text("Keeping watch")
    shoot("roll", player.page.locator("#chat .chat-message").last)
    player.press("Roll")
    expect(gm.window).to_contain_text("Evading")
    table.foundry.refuse_updates(lambda update: True)
    gm.decide("Roll")
    expect(gm.window.get_by_role("alert")).to_be_visible()
    shoot("trouble", gm.page)
    table.foundry.refuse_updates(None)
    gm.decide("Try again")
    table.until(table.tracks, STRUCK)
    player.press("Voyage window")
    expect(player.window).to_be_visible()
    expect(player.chat.get_by_text("Not on the sheet")).to_have_count(0)
    player.window.evaluate("({ id }) => foundry.applications.instances.get(id).setPosition({ left: 660 })")
    shoot("table", player.page)

    gm.decide("Standing orders")
    expect(gm.window).to_contain_text("Move the clock")
    gm.open_fleet()
    shoot("arrival", gm.page)
    player.tab("Journal")
    player.page.locator("#journal .directory-item", has_text="Log of").click()
    shoot("journal", player.page.locator(".journal-sheet"))
    player.close(player.page.locator(".journal-sheet"))
    gm.close(gm.fleet)
    choose_rules(gm, {"imperial_date": "816.M41"})
    player.page.locator("#journal .directory-item", has_text="Record of").click()
    expect(player.page.locator(".voidhelm-record")).to_contain_text("816.M41")
    shoot("record", player.page.locator(".voidhelm-record"))


def black_crusade(table, gm, player, shoot):
    choose_rules(gm, {"ruleset": "black-crusade"})
    player.navigate()
    player.fill({"route.destination": "Hethgard", "route.base_days": 20, "orders.ritual": "psyniscience"})
    expect(player.dialog.locator(".voidhelm-headline")).to_be_visible(timeout=60_000)
    shoot("black-crusade-dialog", player.dialog)
    player.submit()
    gm.decide("Redraw")
    shoot("black-crusade", gm.page)


def star_wars(table, gm, player, shoot):
    choose_rules(gm, {"ruleset": "star-wars-d6"})
    player.navigate()
    player.fill({"route.destination": "Market world", "route.base_hours": 16, "route.hours_saved": 3})
    player.fill({"ship.hyperdrive": 2})
    add_navigator(player, "Smuggler", {"skills.astrogation": "4D+2", "character_points": 2})
    expect(player.dialog.locator(".voidhelm-headline")).to_be_visible(timeout=60_000)
    shoot("star-wars-dialog", player.dialog)
    player.submit()
    for missed in (6, 5):
        expect(player.chat).to_contain_text(f"Missed by {missed}")
        player.press("Spend a Character Point")
    gm.decide("Approve")
    gm.decide("Nav computer")
    expect(gm.window).to_contain_text("Move the clock")
    shoot("star-wars", gm.page)


def _with_no_chart(data_dir):
    return world_with_wrecks()


def _charted(data_dir):
    return moor_at_port_wander(data_dir, world_with_wrecks())


class Scene(NamedTuple):
    play: Callable
    seed: str
    world: Callable = _with_no_chart
    new_world: bool = False


SCENES = (
    Scene(rogue_trader, BREAKERS_SEED),
    Scene(black_crusade, "seed-150"),
    Scene(star_wars, "seed-399"),
    Scene(chart_pictures.journey, CALM_SEED, _charted),
    Scene(ghost_ship, CALM_SEED),
    Scene(campaign.there_and_back, campaign.SEED, campaign.world_with_an_escort, new_world=True),
    Scene(by_the_book, CALM_SEED, world_by_the_book, new_world=True),
)
GALLERY_SCENES = (
    Scene(chart_pictures.editing, CALM_SEED),
    Scene(chart_pictures.going_astray, CALM_SEED, _charted),
)


def main(gallery):
    folder = gallery or ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    scenes = SCENES + GALLERY_SCENES if gallery else SCENES
    with sync_playwright() as playwright, launch(playwright) as browser:
        for theme in ("dark", "light") if gallery else ("dark",):

            def shoot(name, target, suffix=f"-{theme}" if gallery else ""):
                if gallery or name in IN_THE_MANUAL:
                    getattr(target, "page", target).wait_for_timeout(400)
                    target.screenshot(path=folder / f"{name}{suffix}.png")

            for play, seed, world, is_new in scenes:
                with (
                    tempfile.TemporaryDirectory() as data,
                    Table(
                        browser, Path(data), world(Path(data) / "data"), seed, odds=True, new_world=is_new
                    ) as table,
                ):
                    play(table, table.join_paired(theme=theme), table.join("Player", theme=theme), shoot)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)

"""Evenings of play on the download, with the module that it installed. Its dice are not seeded."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser.by_the_book import by_the_book, world_by_the_book
from tests.browser.stories import assert_each_loss_landed_once, world_without_fate
from tests.download.launcher import Commands, Launcher, foundry_on
from tests.download.wine import VERSION

ROUTE = {"route.destination": "accursed_demesne", "pace": "rolls"}
BACKUP = "Freitag für Łukasz.sqlite3"
# Each answer takes several requests, and a long voyage at full speed would meet the rate limit.
BETWEEN_ANSWERS = 0.5


@pytest.fixture
def module(computer):
    return foundry_on(computer)


@pytest.fixture
def launcher(computer, download, module):
    with Launcher(computer, download) as made:
        yield made


def first_start(launcher, module, lay_table, world):
    launcher.start(agreeing_to="Install the Foundry module")
    table = lay_table(world=world, server=launcher, module=module, new_world=True)
    return table, table.join_and_pair(), table.join("Player")


def question(gm):
    """The number and the words of what the GM's window asks."""
    gm.api("open", gm.api("voyages")[0]["voyage"])
    shown = gm.window.locator("[data-prompt]")
    return shown.get_attribute("data-prompt"), shown.inner_text()


def answer(gm):
    """The GM gives it the usual answer."""
    shown = gm.window.locator(f'[data-prompt="{question(gm)[0]}"]')
    shown.locator(".voidhelm-main").click()
    expect(shown).to_have_count(0)
    time.sleep(BETWEEN_ANSWERS)


def finish(table, gm):
    while not gm.state()["ending"]:
        answer(gm)
    table.until(lambda: len(table.events("ending")), 1, 60)
    return table.events("ending")[0]


def restart(launcher, gm, **options):
    expect(gm.badge).to_have_attribute("data-online", "false")
    launcher.start(**options)
    expect(gm.badge).to_have_attribute("data-online", "true", timeout=60_000)


def test_a_voyage_has_odds_outlives_a_kill_and_is_backed_up_verified_and_restored(
    computer, launcher, module, lay_table
):
    table, gm, player = first_start(launcher, module, lay_table, world_without_fate())
    at_first = table.tracks()
    player.navigate()
    player.fill(ROUTE)
    expect(player.dialog.locator(".voidhelm-headline")).to_contain_text("%", timeout=120_000)
    assert len(launcher.pythons("--multiprocessing-fork")) == 1
    player.submit()
    answer(gm)
    waiting = question(gm)

    with Commands(computer, launcher.folder) as prompt:
        assert prompt.run(f'voidhelm backup "{BACKUP}"') == f"Backed up to {BACKUP}"
        assert "already using" in prompt.run(f'voidhelm restore "{BACKUP}"')

        (server,) = launcher.pythons("launch")
        server.kill()
        launcher.window.until(lambda: not launcher.window.processes("python.exe"), "the worker to end")
        restart(launcher, gm)
        gm.reload()
        gm.connected()
        assert question(gm) == waiting
        ending = finish(table, gm)
        assert_each_loss_landed_once(table, at_first, seconds=60)

        prompt.run("voidhelm log last --json > log.json")
        verdict = prompt.run(f"voidhelm verify log.json --fingerprint {ending['fingerprint']}")
        assert "dice agree with the seed" in verdict

        launcher.kill()
        assert prompt.run(f'voidhelm restore "{BACKUP}"').startswith(f"Restored {BACKUP}.")
    restart(launcher, gm)
    table.until(lambda: question(gm), waiting)
    assert not gm.state()["ending"]


def test_a_newer_download_keeps_the_voyage_and_the_pairing_and_updates_the_module(
    computer, launcher, module, lay_table
):
    table, gm, player = first_start(launcher, module, lay_table, world_without_fate())
    at_first = table.tracks()
    player.navigate()
    player.submit(ROUTE)
    answer(gm)
    waiting = question(gm)
    launcher.kill()
    manifest = module / "module.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"version": "0.1.0"}))

    launcher.folder = computer.unzip("Das nächste Voidhelm")
    restart(launcher, gm, agreeing_to=f"Update the Foundry module .* from 0.1.0 to {VERSION}")
    assert json.loads(manifest.read_bytes())["version"] == VERSION
    gm.reload()
    gm.connected()
    assert question(gm) == waiting
    finish(table, gm)
    assert_each_loss_landed_once(table, at_first, seconds=60)


def test_a_player_makes_a_journey_by_the_book(launcher, module, lay_table):
    by_the_book(*first_start(launcher, module, lay_table, world_by_the_book(launcher.data_dir)))

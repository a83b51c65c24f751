"""A GM who has updated the server, and not yet the module, can still play.

Each release's module is kept as source: `git archive -o tests/releases/modules/VERSION.tar.gz COMMIT
foundry-module`. It is built here by its own build script, with the libraries that are installed now.
"""

import json
import shutil
import subprocess
import tarfile
from importlib.metadata import version

import pytest
from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED, ROUTE
from tests.browser.stories import assert_struck_once, world_without_fate
from tests.server_process import ROOT

ARCHIVES = {path.name.removesuffix(".tar.gz"): path for path in ROOT.glob("tests/releases/modules/*.tar.gz")}


def built(archive, folder):
    with tarfile.open(archive) as source:
        source.extractall(folder, filter="data")
    try:
        (folder / "node_modules").symlink_to(ROOT / "node_modules", target_is_directory=True)
    except OSError:  # Windows lets only some users make links.
        shutil.copytree(ROOT / "node_modules", folder / "node_modules")
    subprocess.run(["node", "foundry-module/build.mjs", "built"], cwd=folder, check=True)
    return folder / "built"


def test_every_releases_module_is_kept():
    assert {"0.1.0", version("voidhelm")} <= ARCHIVES.keys()


@pytest.mark.parametrize("release", sorted(ARCHIVES))
def test_a_released_module_plays_against_this_server(lay_table, tmp_path, release):
    module = built(ARCHIVES[release], tmp_path)
    assert json.loads((module / "module.json").read_bytes())["version"] == release
    table = lay_table(module=module, seed=BREAKERS_SEED, world=world_without_fate(), odds=True)
    gm, player = table.join_and_pair(), table.join("Player")

    player.navigate()
    player.fill(ROUTE)
    expect(player.dialog).to_contain_text("Hull 35")
    expect(player.dialog.locator(".voidhelm-headline")).to_contain_text("%", timeout=90_000)
    player.submit()
    expect(gm.window).to_contain_text("Coming up: Aetheric Breakers")
    expect(player.chat).to_contain_text("Waiting for the GM")

    gm.decide("Approve")
    assert_struck_once(table)
    for seat in (gm, player):
        expect(seat.chat).to_contain_text("Hull 35 → 27")

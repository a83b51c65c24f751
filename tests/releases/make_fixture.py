"""Writes this release's fixture: a database with a voyage half played in each ruleset, and a campaign.

Run `python -m tests.releases.make_fixture` just before a release, and commit the new folder.
Never remake the folder of a release that has shipped: every later one must open it as it is.
"""

import json
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.bridge.tabs import GM, ROUTE, SHIP, Foundry, Server
from tests.releases import campaign
from voidhelm_bridge.store.database import FILE_NAME, copy_database

RELEASES = Path(__file__).parent
WORLDS, CAMPAIGN = "worlds.json", "campaign.json"
MYNOCKS_SEED = "seed-1"
FREIGHTER = {
    "ship.name": "Late Delivery",
    "ship.hyperdrive": "2",
    "officers.0.name": "Smuggler",
    "officers.0.role": "navigator",
    "officers.0.skills.astrogation": "3D",
    "officers.0.skills.repair": "3D",
}


def token_for(world):
    return f"fixture-{world}"


def _pairing(world):
    return patch("secrets.token_urlsafe", return_value=token_for(world))


def _open_world(server, foundry, ruleset):
    with _pairing(foundry.world):
        gm = server.paired_tab(foundry)
    gm.form("settings", {"ruleset": ruleset, "pace": "rolls"})
    return gm


def _play_until_approval(gm):
    while gm.prompt["kind"] != "approval":
        gm.answer()


def _owing_a_write(server):
    gm = _open_world(server, Foundry("koronus"), "rogue-trader")
    gm.depart(ROUTE)
    _play_until_approval(gm)
    gm.idle = True
    while not any(chore["task"]["do"] == "write" for chore in gm.chores):
        gm.answer()
    return gm


def _waiting_for_approval(server):
    gm = _open_world(server, Foundry("vortex"), "black-crusade")
    gm.depart({"route.destination": "Hethgard", "route.base_days": "40"})
    _play_until_approval(gm)
    return gm


def _in_a_ship_with_no_sheet(server):
    server.seed = MYNOCKS_SEED
    gm = _open_world(server, Foundry("outer-rim", "od6s", {}), "star-wars-d6")
    gm.form("ship", FREIGHTER)
    (berth,) = gm.ask({"do": "look"})["fleet"]
    gm.depart({"route.base_hours": "16", "route.difficulty": "16"}, GM, berth["subject"])
    _play_until_approval(gm)
    return gm


def _by_the_book(server):
    gm = _open_world(server, Foundry("calixis"), "rogue-trader-core")
    gm.depart({"route.destination": "Footfall", "route.base_days": "40"})
    _play_until_approval(gm)
    return gm


def _in_port(server):
    gm = _open_world(server, Foundry("footfall"), "rogue-trader")
    gm.foundry.edit("hull.integrity.value", 27)
    gm.form("port", {"port.profit_factor": "90", "port.repairs": True, "pace": "rolls"}, subject=SHIP)
    return gm


def make(folder):
    """The JSON files are Foundry's side of it: each world's sheets, and what it had been told."""
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        server = Server(Path(scratch))
        with server.store:
            stops = (_owing_a_write, _waiting_for_approval, _by_the_book, _in_a_ship_with_no_sheet, _in_port)
            tabs = [stop(server) for stop in stops]
            assert all(gm.prompt for gm in tabs), "a voyage has ended, so its seed or route needs changing"
            with _pairing(campaign.WORLD):
                so_far = campaign.half_sailed(server)
            copy_database(server.store.path, folder / FILE_NAME)
    worlds = [
        {
            "world": gm.foundry.world,
            "system": gm.foundry.system,
            "actors": gm.foundry.actors,
            "told": [line["event"]["text"]["en"] for line in gm.foundry.lines()],
            "waiting_for": gm.prompt["key"],
        }
        for gm in tabs
    ]
    for name, content in {WORLDS: worlds, CAMPAIGN: so_far}.items():
        (folder / name).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    make(RELEASES / version("voidhelm"))

"""Ships that 0.1.0 stored, in copies of that release's database."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.bridge.sheets.worlds import values
from tests.bridge.tabs import Foundry, GmTab, Server
from tests.releases.make_fixture import RELEASES, token_for
from voidhelm_bridge.state.ships import Officer, Ship, Ships
from voidhelm_bridge.store.database import FILE_NAME

WORLD = "outer-rim"


@pytest.fixture
def upgraded(tmp_path):
    """Runs statements on the old database, and then starts a server on it."""
    folder, servers = shutil.copytree(RELEASES / "0.1.0", tmp_path / "data"), []

    def start(*statements):
        with closing(sqlite3.connect(folder / FILE_NAME)) as old, old:
            for statement in statements:
                old.execute(*statement)
        servers.append(Server(folder))
        return servers[0]

    yield start
    servers[0].store.close()


def notes(ship, body):
    return "INSERT INTO documents VALUES (?, 'ship_notes', ?, ?)", (WORLD, ship, body)


def test_every_part_of_a_ships_notes_is_in_its_record(upgraded):
    old = {
        "damaged": ["Augur Array"],
        "ship": {"name": "Unkept Oath", "hull": 24, "components": ["Runecaster"], "hyperdrive": 0.5},
        "officers": [
            {"sheet": "Actor.pilot", "picked": True, "role": None, "skills": {"charm": 40}},
            {"name": "Armsman", "role": "navigator", "player": False, "skills": {}, "wounds": 6},
        ],
        "owners": ["User.player"],
        "ashore": ["Actor.seneschal"],
    }
    server = upgraded(notes("Ship.oath", json.dumps(old)))
    assert Ships(server.store.documents(WORLD))["Ship.oath"] == Ship(
        id="Ship.oath",
        name="Unkept Oath",
        damaged=["Augur Array"],
        values={"hull": 24, "components": ["Runecaster"], "hyperdrive": 0.5},
        officers=[
            Officer(id="Actor.pilot", sheet="Actor.pilot", picked=True, skills={"charm": 40}),
            Officer(id="Officer.1", name="Armsman", role="navigator", player=False, values={"wounds": 6}),
        ],
        owners=["User.player"],
        ashore=["Actor.seneschal"],
    )


def test_a_voyage_under_way_keeps_its_officer_through_a_rename(upgraded):
    server = upgraded()
    gm = GmTab(server, Foundry(WORLD, "od6s", {}), token=token_for(WORLD))
    ship = gm.view["subject"]
    gm.form("ship", {"officers.0.name": "Honest Trader"}, subject=ship)
    gm.form("loss", {"track": "character_points@0", "amount": "-3"}, voyage=gm.voyage)
    sheet = gm.form("ship", submit=False, subject=ship)
    assert values(sheet, "officers.0.name", "officers.0.character_points") == ("Honest Trader", "3")


def test_damaged_notes_are_left_as_they_are_and_stop_no_upgrade(upgraded):
    server = upgraded(notes("Ship.torn", '{"ship": {"na'))
    rows = server.store.connection.execute("SELECT body FROM documents WHERE id = 'Ship.torn'")
    assert rows.fetchall() == [('{"ship": {"na',)]

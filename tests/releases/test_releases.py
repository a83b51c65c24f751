import json
import shutil
from importlib.metadata import version

import pytest

from tests.bridge.tabs import CALM_SEED, PLAYER, SHIP, Foundry, GmTab, Server, refusal
from tests.bridge.terminal_user import voidhelm
from tests.bridge.writing import GHOST_SHIP
from tests.releases import campaign
from tests.releases.make_fixture import CAMPAIGN, RELEASES, WORLDS, make, token_for

SHIPPED = sorted(path.parent.name for path in RELEASES.glob(f"*/{WORLDS}"))
WITH_A_CAMPAIGN = [release for release in SHIPPED if release != "0.1.0"]
FRESH = "freshly made"


def test_this_release_has_its_fixture():
    assert version("voidhelm") in SHIPPED, "run: python -m tests.releases.make_fixture"


def finish(server, world):
    """Play a world's voyage to its end, and return its whole log."""
    foundry = Foundry(world["world"], world["system"], world["actors"])
    start = foundry.tracks() if foundry.actors else None
    gm = GmTab(server, foundry, token=token_for(foundry.world))
    assert gm.prompt["key"] == world["waiting_for"]
    gm.work()
    gm.finish()
    (record,) = foundry.records.values()
    assert record["rows"][-1]["log"] in foundry.journal
    assert server.store.outbox.owed(foundry.world) == []

    log = voidhelm("log", gm.voyage, "--json", "--data-dir", server.folder).json
    told = [event["text"]["en"] for event in log["log"] if not event["secret"]]
    assert told[: len(world["told"])] == world["told"]
    if "port_call" in log:
        assert (start, foundry.tracks()) == ((27, 100, 100), (35, 100, 100))
    elif start:
        lost = [log["figures"][f"{track}_lost"] for track in ("hull", "crew", "morale")]
        assert [before - after for before, after in zip(start, foundry.tracks(), strict=True)] == lost
    return log


def copy_of(release, folder):
    if release == FRESH:
        make(folder)
    else:
        shutil.copytree(RELEASES / release, folder)
    return folder


def assert_verifies(log, folder):
    (folder / "log.json").write_text(json.dumps(log))
    assert "dice agree with the seed" in voidhelm("verify", folder / "log.json").out


@pytest.mark.parametrize("release", [*SHIPPED, FRESH])
def test_every_half_played_voyage_is_finished_and_passes_its_audit(release, tmp_path):
    folder = copy_of(release, tmp_path / "data")
    worlds = json.loads((folder / WORLDS).read_text(encoding="utf-8"))
    server = Server(folder)
    with server.store:
        assert any(owed.about.startswith("write") for owed in server.store.outbox.owed("koronus"))
        assert any(world["waiting_for"].startswith("approval") for world in worlds)
        logs = [finish(server, world) for world in worlds]

    assert {log["ruleset"] for log in logs} >= {"rogue-trader", "black-crusade", "star-wars-d6"}
    for log in logs:
        assert_verifies(log, tmp_path)


@pytest.mark.parametrize("release", [*WITH_A_CAMPAIGN, FRESH])
def test_a_campaign_opens_whole_and_its_journey_is_sailed_to_the_end(release, tmp_path):
    folder = copy_of(release, tmp_path / "data")
    stored = json.loads((folder / CAMPAIGN).read_text(encoding="utf-8"))
    server = Server(folder, seed=CALM_SEED)
    with server.store:
        foundry = campaign.its_foundry(stored["actors"])
        gm = campaign.Campaigner.returning(server, foundry, token_for(campaign.WORLD))
        assert gm.belongings == stored["belongings"]
        assert refusal(gm.order("look", PLAYER, voyage=stored["rival"])) == "no_such_voyage"
        assert gm.order("look", voyage=stored["rival"])["view"]["ship"] == "Gilded Spite"

        gm.voyage = stored["voyage"]
        assert gm.prompt["key"] == stored["waiting_for"]
        gm.finish()
        assert gm.steer()["view"]["journey"]["leg"] == 2
        gm.finish()
        with gm.world() as world:
            assert [world.ships[ship].position.place for ship in (SHIP, campaign.ESCORT)] == ["lantern"] * 2
        assert gm.queued == [] and GHOST_SHIP["name"] in str(foundry.cards)
        assert sorted(len(record["rows"]) for record in foundry.records.values()) == [3, 4]
        voyages = [each.id for each in server.store.voyages.every() if each.world == campaign.WORLD]

    logs = [voidhelm("log", voyage, "--json", "--data-dir", folder).json for voyage in voyages]
    assert (len(logs), sum("port_call" in log for log in logs)) == (5, 1)
    for log in logs:
        assert_verifies(log, tmp_path)

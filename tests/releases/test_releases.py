import json
import shutil
from importlib.metadata import version

import pytest

from tests.bridge.tabs import Foundry, GmTab, Server
from tests.bridge.terminal_user import voidhelm
from tests.releases.make_fixture import RELEASES, WORLDS, make, token_for

SHIPPED = sorted(path.parent.name for path in RELEASES.glob(f"*/{WORLDS}"))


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
    if start:
        lost = [log["figures"][f"{track}_lost"] for track in ("hull", "crew", "morale")]
        assert [before - after for before, after in zip(start, foundry.tracks(), strict=True)] == lost
    return log


@pytest.mark.parametrize("release", [*SHIPPED, "freshly made"])
def test_every_half_played_voyage_is_finished_and_passes_its_audit(release, tmp_path):
    folder = tmp_path / "data"
    if release in SHIPPED:
        shutil.copytree(RELEASES / release, folder)
    else:
        make(folder)
    worlds = json.loads((folder / WORLDS).read_text(encoding="utf-8"))
    server = Server(folder)
    with server.store:
        assert any(owed.about.startswith("write") for owed in server.store.outbox.owed("koronus"))
        assert any(world["waiting_for"].startswith("approval") for world in worlds)
        logs = [finish(server, world) for world in worlds]

    assert {log["ruleset"] for log in logs} >= {"rogue-trader", "black-crusade", "star-wars-d6"}
    for log in logs:
        (tmp_path / "log.json").write_text(json.dumps(log))
        assert "dice agree with the seed" in voidhelm("verify", tmp_path / "log.json").out

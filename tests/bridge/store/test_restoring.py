import errno
import shutil
from pathlib import Path

import pytest

from tests.bridge.sockets import SocketTab
from tests.bridge.tabs import BREAKERS_SEED, Foundry, GmTab
from tests.bridge.terminal_user import voidhelm
from tests.server_process import ServerProcess
from voidhelm_bridge.store.database import FILE_NAME


def endings(folder):
    return [voyage["ending"] for voyage in voidhelm("log", "--json", "--data-dir", folder).json["voyages"]]


def test_a_backup_taken_in_mid_voyage_from_a_running_server_is_restored_and_finished(tmp_path):
    folder, copy = tmp_path / "data", tmp_path / "Friday’s copy.sqlite3"
    with ServerProcess(folder, seed=BREAKERS_SEED) as process:
        with SocketTab(process, code=process.take_code()) as gm:
            gm.depart()
            assert voidhelm("backup", copy, "--data-dir", folder).status == 0
            gm.finish()
        assert "Another Voidhelm server" in voidhelm("restore", copy, "--data-dir", folder).err

    # The server was killed, so its last commits are still in the write-ahead log.
    assert voidhelm("restore", copy, "--data-dir", folder).status == 0
    (replaced,) = folder.glob("replaced-*")
    assert (endings(folder), endings(replaced)) == ([None], ["arrived"])

    with process, SocketTab(process, Foundry(), token=gm.token) as again:
        again.finish()
    assert again.foundry.tracks() == (27, 92, 92)


def test_restoring_a_database_that_has_a_write_ahead_log_keeps_its_last_commits(server, gm, tmp_path):
    gm.depart()
    crashed = shutil.copytree(server.folder, tmp_path / "crashed")
    assert voidhelm("restore", crashed / FILE_NAME, "--data-dir", tmp_path / "new").status == 0
    assert endings(tmp_path / "new") == [None]


def test_a_damaged_database_is_replaced_by_a_backup_that_lies_beside_it(server, gm):
    gm.depart()
    copy = server.folder / f"{FILE_NAME}.bak"
    voidhelm("backup", copy, "--data-dir", server.folder)
    server.store.close()
    server.store.path.write_bytes(b"wreckage" * 1000)

    assert voidhelm("restore", copy, "--data-dir", server.folder).status == 0
    assert copy.exists()
    server.start()
    GmTab(server, gm.foundry, token=gm.token).finish()
    assert gm.foundry.tracks() == (27, 92, 92)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "There is no Voidhelm database at"),
        (b"", "not a Voidhelm database"),
        (b"x" * 5000, "is damaged"),
    ],
    ids=["absent", "empty", "damaged"],
)
def test_a_bad_backup_replaces_nothing(server, gm, tmp_path, content, message):
    gm.depart()
    server.store.close()
    if content is not None:
        (tmp_path / "copy").write_bytes(content)
    ran = voidhelm("restore", tmp_path / "copy", "--data-dir", server.folder)
    assert (ran.status, message in ran.err, str(tmp_path / "copy") in ran.err) == (1, True, True)
    assert endings(server.folder) == [None]


def test_a_backup_overwrites_nothing_and_names_a_place_that_it_cannot_write(server, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert voidhelm("backup", tmp_path / "notes", "--data-dir", server.folder).status == 2
    assert (tmp_path / "notes").read_text() == "mine"
    nowhere = tmp_path / "unplugged" / "copy"
    assert f"{nowhere} cannot be written" in voidhelm("backup", nowhere, "--data-dir", server.folder).err


def test_cards_after_a_restore_replace_those_that_were_posted_since_the_backup(server, gm, tmp_path):
    gm.depart()
    assert voidhelm("backup", tmp_path / "copy", "--data-dir", server.folder).status == 0
    gm.finish()
    posted = max(frame["revision"] for frame in gm.frames if frame["type"] == "chore")
    server.store.close()
    assert voidhelm("restore", tmp_path / "copy", "--data-dir", server.folder).status == 0
    server.start()
    again = GmTab(server, gm.foundry, token=gm.token)
    again.answer("?veto")
    assert [frame for frame in again.frames if frame["type"] == "chore"][-1]["revision"] > posted


@pytest.mark.parametrize("held", [FILE_NAME, f"{FILE_NAME}-wal", "restoring.sqlite3"])
def test_a_file_that_windows_will_not_move_leaves_the_database_whole(server, gm, tmp_path, monkeypatch, held):
    voidhelm("backup", tmp_path / "copy", "--data-dir", server.folder)
    gm.depart()
    crashed, rename = shutil.copytree(server.folder, tmp_path / "crashed"), Path.rename
    before = {path.name: path.read_bytes() for path in crashed.iterdir()}

    def rename_unless_open(path, target):
        if path == crashed / held:
            raise PermissionError(errno.EACCES, "It is being used by another process", str(path))
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", rename_unless_open)
    ran = voidhelm("restore", tmp_path / "copy", "--data-dir", crashed)
    assert (ran.status, f"Another program has {crashed / held} locked" in ran.err) == (1, True)
    (crashed / "server.lock").unlink()
    assert {path.name: path.read_bytes() for path in crashed.iterdir()} == before

import os
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from tests.bridge.tabs import Foundry, GmTab, refusal
from tests.bridge.terminal_user import voidhelm
from voidhelm_bridge.store import Store, schema
from voidhelm_bridge.store.database import FILE_NAME, sole_use
from voidhelm_bridge.store.errors import StoreError

NOW = len(schema.MIGRATIONS)
ADD_A_COLUMN = "ALTER TABLE voyages ADD COLUMN flag TEXT DEFAULT 'blue'"


@pytest.fixture
def stopped(server, gm):
    """The database of a server that was stopped with Breakers waiting for approval."""
    gm.depart()
    server.store.close()
    return server.folder / FILE_NAME


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


def next_release(monkeypatch, *migrations):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, *migrations))


def test_commits_are_durable(server):
    connection = server.store.connection
    assert connection.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous").fetchone() == (
        "wal",
        2,
    )


def test_on_macos_commits_checkpoints_and_copies_are_flushed_past_the_drives_cache(tmp_path, monkeypatch):
    flushed = []

    class Watched(sqlite3.Connection):
        def close(self):
            settings = [self.execute(f"PRAGMA {each}fullfsync").fetchone() for each in ("", "checkpoint_")]
            flushed.append(settings == [(1,), (1,)])
            super().close()

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    Store(tmp_path).close()
    assert voidhelm("backup", tmp_path / "copy", "--data-dir", tmp_path).status == 0
    assert len(flushed) > 2 and all(flushed)


def test_a_full_disk_refuses_the_click_and_the_same_click_works_once_there_is_room(server, gm, caplog):
    gm.depart()
    before, connection = dump(server.store.path), server.store.connection
    connection.execute("VACUUM")
    connection.execute("PRAGMA max_page_count = 1")
    cards = dict(gm.foundry.cards)

    assert refusal(gm.answer()) == "full"
    assert "is full. Free some space" in caplog.text
    assert (dump(server.store.path), gm.foundry.cards) == (before, cards)
    assert gm.foundry.tracks() == (35, 100, 100)

    connection.execute("PRAGMA max_page_count = 1000000")
    gm.finish()
    assert gm.foundry.tracks() == (27, 92, 92)


def test_a_commit_that_fails_sends_nothing_and_loses_nothing(server, gm, monkeypatch):
    gm.depart()
    failure = sqlite3.OperationalError("disk I/O error")
    failure.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC

    def fail():
        raise failure

    heard = len(gm.frames)
    with monkeypatch.context() as failing:
        failing.setattr(server.store, "commit", fail)
        assert refusal(gm.answer()) == "unwritable"
    assert [frame["type"] for frame in gm.frames[heard:]] == ["reply"]
    gm.finish()
    assert gm.foundry.tracks() == (27, 92, 92)


def test_a_locked_database_refuses_the_click_until_it_is_let_go(server, gm, caplog):
    gm.depart()
    with closing(sqlite3.connect(server.store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert refusal(gm.answer()) == "locked"
    assert "Another program has" in caplog.text
    gm.finish()
    assert gm.foundry.tracks() == (27, 92, 92)


def test_a_write_acknowledged_while_the_database_is_locked_is_not_made_twice(server, gm):
    gm.depart()
    gm.idle = True
    gm.answer()
    gm.chores = [chore for chore in gm.chores if chore["task"]["do"] == "write"]
    with closing(sqlite3.connect(server.store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        gm.work()
    server.hub.tick()
    server.hub.tick()
    assert "write" in [chore["task"]["do"] for chore in gm.chores]
    gm.work()
    assert gm.foundry.tracks() == (27, 92, 92)
    assert server.store.outbox.owed("koronus") == []


def test_a_code_is_not_spent_by_a_pairing_that_could_not_be_stored(server):
    server.hub.code.offer()
    with closing(sqlite3.connect(server.store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert GmTab(server, Foundry(new=True), code=server.codes[-1]).frames[0]["reason"] == "storage"
    assert GmTab(server, Foundry(), code=server.codes[0]).token


DAMAGE = {
    "header": lambda content: b"\xff" * 100 + content[100:],
    "schema": lambda content: content[:100] + b"\xff" * 3000 + content[3100:],
    "pages": lambda content: content[:8192] + b"\xff" * 20_000 + content[28_192:],
    "cut short": lambda content: content[: len(content) // 2],
    "cut to nothing": lambda content: b"",
    "cut to a byte": lambda content: content[:1],
    "cut to a page": lambda content: content[:4096],
    "a byte short": lambda content: content[:-1],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_named_and_left_as_it_is(stopped, damage):
    stopped.write_bytes(damaged := DAMAGE[damage](stopped.read_bytes()))
    for command in (["serve", "--port", 0], ["log"], ["backup", stopped.with_name("copy")]):
        ran = voidhelm(*command, "--data-dir", stopped.parent)
        assert (ran.status, ran.out) == (1, "")
        assert f"{stopped} is damaged" in ran.err
    assert stopped.read_bytes() == damaged
    assert not stopped.with_name("copy").exists()


@pytest.mark.parametrize("length", [None, 0, 1, 600, 4096, 20_000])
def test_a_database_that_is_lost_beside_its_wal_file_is_named_and_both_are_left(server, gm, tmp_path, length):
    gm.depart()
    server.restart()
    server.paired_tab()
    crashed = shutil.copytree(server.folder, tmp_path / "crashed")
    database = crashed / FILE_NAME
    database.unlink() if length is None else os.truncate(database, length)

    def files():
        return {
            path.name: path.read_bytes() for path in crashed.glob(f"{FILE_NAME}*") if "-shm" not in path.name
        }

    before = files()
    for command in (["serve", "--port", 0], ["log"], ["backup", tmp_path / "copy"]):
        ran = voidhelm(*command, "--data-dir", crashed)
        assert (ran.status, f"{database} is {'missing' if length is None else 'damaged'}" in ran.err) == (
            1,
            True,
        )
    assert files() == before

    voidhelm("backup", tmp_path / "copy", "--data-dir", server.folder)
    assert voidhelm("restore", tmp_path / "copy", "--data-dir", crashed).status == 0
    assert "Patient" in voidhelm("log", "--data-dir", crashed).out


def test_a_crash_during_the_first_start_does_not_stop_the_second(tmp_path, monkeypatch):
    def die(_):
        shutil.copytree(tmp_path / "data", tmp_path / "crashed")
        raise KeyboardInterrupt

    with monkeypatch.context() as dying, pytest.raises(KeyboardInterrupt):
        next_release(dying, (die,))
        Store(tmp_path / "data")
    for folder in ("data", "crashed"):
        with Store(tmp_path / folder) as store:
            assert store.voyages.every() == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (f"PRAGMA user_version = {NOW + 1}", "written by a newer Voidhelm"),
        ("PRAGMA application_id = 7", "not a Voidhelm database"),
    ],
)
def test_a_database_that_is_not_for_this_release_is_refused_untouched(stopped, change, message):
    sql(stopped, change)
    before = stopped.read_bytes()
    for command in (["serve", "--port", 0], ["log"], ["unpair", "--all"]):
        ran = voidhelm(*command, "--data-dir", stopped.parent)
        assert (ran.status, message in ran.err) == (1, True)
    assert stopped.read_bytes() == before


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    ran = voidhelm("serve", "--port", 0, "--data-dir", tmp_path / "file")
    assert (ran.status, f"{tmp_path / 'file'} cannot be written" in ran.err) == (1, True)


def test_an_upgrade_backs_up_first_and_the_voyage_goes_on(server, gm, stopped, monkeypatch):
    before = dump(stopped)
    next_release(monkeypatch, (ADD_A_COLUMN,), ("UPDATE voyages SET flag = flag || ' ensign'",))
    server.start()
    assert dump(stopped.with_name(f"before-upgrade-from-{NOW}.sqlite3")) == before
    assert sql(stopped, "SELECT flag, user_version FROM voyages, pragma_user_version") == [
        ("blue ensign", NOW + 2)
    ]
    GmTab(server, gm.foundry, token=gm.token).finish()
    assert gm.foundry.tracks() == (27, 92, 92)


def test_an_upgrade_that_fails_halfway_changes_nothing(stopped, monkeypatch):
    before = dump(stopped)
    next_release(monkeypatch, (ADD_A_COLUMN, "DELETE FROM lines"), ("UPDATE nowhere SET flag = 1",))
    with pytest.raises(StoreError, match="could not be upgraded, and has been left as it is"):
        Store(stopped.parent)
    assert dump(stopped) == before


def test_there_is_no_upgrade_without_its_backup(stopped, monkeypatch):
    before = dump(stopped)
    stopped.with_name(f"before-upgrade-from-{NOW}.sqlite3").mkdir()
    next_release(monkeypatch, (ADD_A_COLUMN,))
    with pytest.raises(StoreError, match="cannot be written"):
        Store(stopped.parent)
    assert dump(stopped) == before
    assert not list(stopped.parent.glob("*.partial"))


def test_a_newer_command_line_does_not_upgrade_under_a_running_server(stopped, monkeypatch):
    before, copy = dump(stopped), stopped.with_name("copy")
    next_release(monkeypatch, (ADD_A_COLUMN,))
    with sole_use(stopped.parent):
        assert "Another Voidhelm server" in voidhelm("log", "--data-dir", stopped.parent).err
        assert voidhelm("backup", copy, "--data-dir", stopped.parent).status == 0
    assert dump(stopped) == dump(copy) == before
    assert "Patient" in voidhelm("log", "--data-dir", stopped.parent).out

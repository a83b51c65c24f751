import re
import runpy
import shutil
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.server_process import ROOT
from voidhelm_bridge import cli
from voidhelm_bridge.cli import whereabouts
from voidhelm_bridge.cli.launch import HAS_WAITED
from voidhelm_bridge.install import module_files
from voidhelm_bridge.server.sockets import Server
from voidhelm_bridge.store import Store
from voidhelm_bridge.store.database import FILE_NAME, sole_use

A_COMMAND = re.compile(r"voidhelm (?:module|restore|backup|rules)|scripts/|\s--\w")


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def installed(run, folder):
    run("module", "install")


@pytest.fixture
def fail(run, data):
    """All that the window says, once it has been seen to wait."""

    def fail(*arguments, typing=""):
        code, said = run("launch", "--data-dir", data, *arguments, typing=f"{typing}\nleft over")
        assert (code, sys.stdin.read()) == (HAS_WAITED, "left over"), said
        assert "Press Enter to close this window." in said
        return said

    return fail


def plain(said):
    return not (A_COMMAND.search(said) or "Traceback" in said)


def test_launch_takes_what_serve_takes():
    commands = cli.typer.main.get_command(cli.app).commands
    assert [each.opts for each in commands["launch"].params] == [
        each.opts for each in commands["serve"].params
    ]


def test_with_nobody_to_ask_it_starts_and_names_no_command(start, folder):
    shutil.rmtree(folder)
    said = start(None, "launch")
    assert plain(said) and "1. Install the module" in said and "Closing it stops Voidhelm" in said


def test_missing_module_files_name_no_command(start, tmp_path, monkeypatch):
    monkeypatch.setattr(module_files, "BUILT", tmp_path / "gone")
    said = start("", "launch")
    assert plain(said) and "Unzip the download again" in said


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield other_program.getsockname()[1]


def test_a_port_that_is_taken_is_named(fail, taken, data):
    said = fail("--port", taken, typing="\n")
    assert plain(said) and f"another program is using port {taken}" in said
    assert not (data / "port.txt").exists()


def test_another_port_is_offered_and_kept(run, taken, data, monkeypatch):
    def greet_and_stop(*arguments):
        greet(*arguments)
        raise KeyboardInterrupt

    greet = whereabouts.note
    monkeypatch.setattr(whereabouts, "note", greet_and_stop)
    code, said = run("launch", "--data-dir", data, "--port", taken, typing="y\n")
    (free,) = re.findall(r"Use port (\d+) from now on", said)
    assert code == 0 and int(free) > taken
    (data / whereabouts.NOTE).unlink()
    assert run("launch", "--data-dir", data, typing="")[0] == 0
    assert whereabouts.already_running(data).count(f"ws://127.0.0.1:{free}") == 1


@pytest.mark.parametrize(("kept", "port"), [("30400\r\n", 30400), ("", 30303), ("99999", 30303)])
def test_the_gm_is_told_to_give_foundry_an_unusual_address(start, data, kept, port):
    (data / "port.txt").write_text(kept)
    said = start("", "launch")
    assert f"running at ws://127.0.0.1:{port}" in said
    assert (f"set the server address to ws://127.0.0.1:{port}" in said) == (port != 30303)


def test_bad_house_rules_are_named(fail, data):
    (data / "house-rules").mkdir()
    (data / "house-rules/mine.toml").write_text('ruleset = "rouge-trader"')
    said = fail()
    assert plain(said) and "mine.toml: ruleset" in said and "move it out of its folder" in said


def test_a_newer_database_is_left_for_the_newer_voidhelm(fail, data):
    Store(data).close()
    with closing(sqlite3.connect(data / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 999")
    before = (data / FILE_NAME).read_bytes()
    said = fail()
    assert plain(said) and "Start the newer one" in said
    assert (data / FILE_NAME).read_bytes() == before


DAMAGE = {
    "damaged": (FILE_NAME, b"x" * 5000),
    "cut short": (FILE_NAME, b""),
    "missing": (f"{FILE_NAME}-wal", b"x"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_left_alone_unless_the_gm_says(fail, data, damage):
    name, content = DAMAGE[damage]
    (data / name).write_bytes(content)
    said = fail(typing="\n")
    assert plain(said) and damage in said and "Nothing has been changed" in said
    assert (data / name).read_bytes() == content


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_gm_can_start_afresh_and_the_damaged_file_is_kept(start, data, damage):
    name, content = DAMAGE[damage]
    (data / name).write_bytes(content)
    assert plain(start("New\n", "launch"))
    assert [kept.read_bytes() for kept in data.glob(f"replaced-*/{name}")] == [content]


def test_a_backup_can_be_dragged_in(start, data, tmp_path):
    (data / FILE_NAME).write_bytes(b"x" * 5000)
    (tmp_path / "notes.txt").write_text("Not a backup")
    backup = shutil.copy(ROOT / "tests/releases/0.1.0" / FILE_NAME, tmp_path / "last friday.sqlite3")
    said = start(f'{tmp_path / "notes.txt"}\n{tmp_path}\nnwe\n"{backup}"\n', "launch")
    assert plain(said) and "Try another" in said
    with Store(data) as store:
        assert store.voyages.every() and store.tokens.every()


def test_a_data_folder_that_cannot_be_made_is_named(fail, data):
    data.rmdir()
    data.write_text("in the way")
    said = fail()
    assert plain(said) and f"{data} cannot be written" in said


def test_a_wrong_option_in_a_shortcut_can_be_read(fail):
    assert "--prot" in fail("--prot", "1")


def test_a_fault_of_our_own_can_be_read_and_copied(fail, monkeypatch):
    monkeypatch.setattr(Server, "run", lambda *_: 1 / 0)
    said = fail()
    assert "ZeroDivisionError" in said and "bug report" in said


def test_a_download_that_has_lost_a_file_says_so(monkeypatch, capsys):
    waits = []
    monkeypatch.setitem(sys.modules, "voidhelm_bridge.cli", None)
    monkeypatch.setattr(sys, "argv", ["voidhelm", "launch"])
    monkeypatch.setattr("builtins.input", waits.append)
    with pytest.raises(SystemExit) as stopped:
        runpy.run_module("voidhelm_bridge", run_name="__main__")
    assert (stopped.value.code, len(waits)) == (HAS_WAITED, 1)
    assert "Unzip the download again" in capsys.readouterr().out


def test_a_second_double_click_says_where_the_first_is(start, fail, data):
    start("", "launch")
    with sole_use(data):
        said = fail()
    assert plain(said) and "already running, in another window, at ws://127.0.0.1:30303" in said
    assert "The pairing code is in that window" in said


@pytest.mark.parametrize(
    ("note", "expected"),
    [("0.0.1 ws://127.0.0.1:30303", "Voidhelm 0.0.1 is already"), ("", "waiting for an answer")],
)
def test_the_first_may_be_older_or_still_asking(fail, data, note, expected):
    (data / whereabouts.NOTE).write_text(note)
    with sole_use(data):
        said = fail()
    assert expected in said and "close that window" in said

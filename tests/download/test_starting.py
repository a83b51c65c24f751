"""What a double-click does, when all is well and when it is not."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.download.launcher import Commands, Launcher, foundry_on
from tests.download.window import CTRL_C, Window
from tests.download.wine import DOWNLOAD, PROGRAM, VERSION
from voidhelm_bridge.store.database import FILE_NAME

PAUSE = "Press any key"
WAITING = "Press Enter to close this window"


def assert_waits_once(window, words):
    window.shows(words)
    assert window.stays_open()
    window.type("\n")
    assert window.closes() != 0
    assert window.text.count(PAUSE) + window.text.count(WAITING) == 1


@pytest.fixture
def launcher(computer, download):
    foundry_on(computer)
    with Launcher(computer, download) as made:
        yield made


def test_a_second_start_says_that_it_is_running_and_ctrl_c_stops_the_first(launcher):
    first = launcher.start(agreeing_to="Install the Foundry module").window
    second = launcher.open()
    assert_waits_once(second, WAITING)
    assert "already running" in second.text
    assert first.stays_open()
    first.type(CTRL_C)
    assert first.closes() == 0
    assert "Traceback" not in first.text


def test_another_python_on_the_computer_does_not_disturb_it_and_its_folder_is_not_written_to(
    computer, launcher
):
    theirs = computer.home / "AppData/Roaming/Python/Python312/site-packages"
    theirs.mkdir(parents=True)
    for name in ("typer", "json", "sitecustomize", "usercustomize"):
        (theirs / f"{name}.py").write_text("raise SystemExit('another Python')")
    (theirs / "theirs.pth").write_text("import os; os._exit(7)")
    variables = dict.fromkeys(("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE"), computer.spelt(theirs))
    launcher.start(agreeing_to="Install", env=variables | {"PYTHONIOENCODING": "no-such-encoding"})
    shutil.rmtree(theirs)
    files = filter(Path.is_file, launcher.folder.rglob("*"))
    with ZipFile(DOWNLOAD) as archive:
        assert {file.relative_to(launcher.folder).as_posix() for file in files} == set(archive.namelist())


def test_a_start_that_fails_says_why_and_keeps_its_window(launcher):
    rules = launcher.data_dir / "house-rules/Łódź.toml"
    rules.parent.mkdir(parents=True)
    rules.write_text("this is not TOML")
    window = launcher.open()
    assert_waits_once(window, WAITING)
    assert "Łódź.toml" in window.text
    assert "Traceback" not in window.text


@pytest.mark.parametrize(
    ("lost", "waiting"),
    [("python312.dll", PAUSE), ("python312.zip", PAUSE), ("sqlite3.dll", WAITING)],
    ids=["python cannot load", "python cannot start", "voidhelm cannot be imported"],
)
def test_a_download_that_has_lost_a_file_keeps_its_window(launcher, tmp_path, lost, waiting):
    file = launcher.folder / PROGRAM / lost
    quarantined = shutil.move(file, tmp_path)
    try:
        window = launcher.open()
        assert_waits_once(window, waiting)
    finally:
        shutil.move(quarantined, file)
    assert "antivirus" in window.text


@pytest.mark.parametrize("name", ["Voidhelm.cmd", "Commands.cmd"])
def test_a_double_click_inside_the_zip_says_to_unzip_first(computer, download, name):
    # Explorer unpacks only the file that was clicked.
    alone = computer.local / f"Temp/Temp1_{name}.zip"
    alone.mkdir(parents=True)
    shutil.copy(download / name, alone)
    with Window(computer, alone / name) as window:
        assert_waits_once(window, PAUSE)
        assert "Unzip Voidhelm first" in window.text


def test_commands_run_in_the_home_folder_and_give_their_status(computer, download):
    with Commands(computer, download) as prompt:
        assert prompt.run("voidhelm --version") == f"voidhelm {VERSION}"
        assert "restore" in prompt.run("voidhelm --help")
        assert FILE_NAME in prompt.run("voidhelm log")
        assert prompt.run("echo %errorlevel%") == "1"
        prompt.run("voidhelm init star-wars-d6")
        assert prompt.run("echo %errorlevel%") == "0"
    assert (computer.home / "voyage.toml").is_file()

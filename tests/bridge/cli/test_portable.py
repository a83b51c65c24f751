import json
import sys
from pathlib import Path
from threading import Event

import pytest

from tests.bridge.cli.computer import foundry_at, portable_at
from voidhelm_bridge.install import portable
from voidhelm_bridge.install.installation import Installation

pytestmark = pytest.mark.usefixtures("usual")


def found():
    return [each.user_data for each in Installation.every()]


def point(place, at):
    (place / "Config").mkdir()
    (place / "Config/options.json").write_text(json.dumps({"dataPath": str(at)}))


def test_it_looks_where_people_unzip_things(tmp_path, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "Games/Voidhelm/program"))
    places = portable.unzipping_places("win32")
    assert {tmp_path / "Games", tmp_path / "Games/Voidhelm", Path.home(), Path("C:/"), Path("E:/")} <= set(
        places
    )
    assert {
        portable.user_desktop_path(),
        portable.user_downloads_path(),
        portable.user_documents_path(),
    } <= set(places)
    assert portable.unzipping_places("darwin") == []


@pytest.mark.parametrize("where", ["", "Table", "Games/Table", "Games/FoundryVTT-13/FoundryVTT-13/Table"])
def test_portable_foundry_is_found(home, where):
    point(portable_at(home / where), "..")
    assert found() == [home / where]


@pytest.mark.parametrize("where", ["Games/Old/Table", ".Trash/Foundry", "$RECYCLE.BIN/Foundry"])
def test_it_goes_neither_deep_nor_through_the_bin(home, where):
    portable_at(home / where)
    assert found() == []


def test_a_backup_and_another_program_are_not_taken_for_it(home):
    foundry_at(home / "Foundry backup")
    for part in ("App", "Data/settings"):
        (home / "BrowserPortable" / part).mkdir(parents=True)
    assert found() == []


def test_a_folder_is_listed_once_and_the_copy_that_a_move_left_is_not(usual, home, tmp_path):
    moved = foundry_at(tmp_path / "moved")
    point(foundry_at(usual), moved)
    point(portable_at(home / "Portable"), moved)
    assert found() == [moved]


def test_a_drive_that_does_not_answer_holds_nothing_up(home, monkeypatch):
    theirs, answered, search = portable_at(home / "Foundry"), Event(), portable._search

    def search_or_hang(place, deadline):
        return search(place, float("inf")) if place == home else iter([answered.wait()])

    monkeypatch.setattr(portable, "_search", search_or_hang)
    monkeypatch.setattr(portable, "PATIENCE_SECONDS", 1)
    try:
        assert portable.with_an_app_folder([home / "lost", home]) == [theirs]
    finally:
        answered.set()

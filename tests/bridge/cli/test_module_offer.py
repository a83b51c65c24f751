import json
import shlex

import pytest

from tests.bridge.cli.computer import contents, foundry_at, install_an_old_one, portable_at, unzipped
from voidhelm_bridge.cli import module_offer
from voidhelm_bridge.install.module_files import shipped
from voidhelm_bridge.store import Store

MODULE = "Data/modules/voidhelm"
ASKS_NOTHING = "must not be read\n"


def test_the_first_start_offers_to_install_and_then_lists_what_is_left(start, folder):
    said = start(typing="\n")
    assert "Install the Foundry module in" in said
    assert "1. In your Foundry world, switch Voidhelm on" in said
    assert contents(folder) == shipped()
    assert "[Y/n]" not in start(typing="\n")


def test_it_offers_to_update_an_old_module(start, folder):
    install_an_old_one(folder)
    assert "1. Update the module" in start()
    assert "Update the Foundry module in" in start(typing="y\n")
    assert contents(folder) == shipped()


def test_a_no_is_remembered(start, folder):
    assert "1. Install the module" in start(typing="n\n")
    assert "[Y/n]" not in start(typing="y\n")
    assert not folder.exists()


@pytest.mark.parametrize("typing", [None, ""], ids=["no terminal", "input ends"])
def test_with_nobody_to_answer_it_starts_and_installs_nothing(start, folder, typing):
    said = start(typing)
    assert ("[Y/n]" in said) == (typing is not None)
    assert "1. Install the module" in said and "3. Type the pairing code" in said
    assert not folder.exists()


def test_an_install_that_fails_does_not_stop_the_server(start, folder):
    folder.write_text("in the way")
    assert "left as it is" in start(typing="y\n")


def test_a_gm_who_has_paired_has_one_step_left(start, tmp_path):
    with Store(tmp_path / "data") as store, store.transaction():
        store.tokens.issue("world", "https://foundry.test", "Gamemaster")
    said = start()
    assert "1. Open your world" in said and "  2. " not in said


@pytest.fixture
def launch(start):
    def launch(typing):
        said = start(typing, "launch")
        assert "voidhelm module" not in said
        return said

    return launch


@pytest.fixture
def three(usual, folder, home):
    (usual / "Data/worlds/koronus").mkdir(parents=True)
    (usual / "Data/worlds/koronus/world.json").write_text("{}")
    return [usual, portable_at(home / "Desktop/Foundry 13"), portable_at(home / "Downloads/Foundry 14")]


def having(folders):
    return [contents(each / MODULE) == shipped() for each in folders]


def test_an_unclear_answer_is_not_taken_for_a_no(start, folder):
    assert "Type Y for yes" in start("yy\ny\n")
    assert contents(folder) == shipped()


@pytest.mark.parametrize(
    ("typing", "expected"),
    [
        ("2\n", [False, True, False]),
        ("1, 3\n", [True, False, True]),
        ("4\n0\n,\n²\n3.\n", [False, False, True]),
        ("\n", [True] * 3),
        ("n\n\n", [False] * 3),
    ],
)
def test_several_folders_are_shown_and_asked_about_once(launch, three, typing, expected):
    said = launch(typing)
    assert f"1. {three[0]} (worlds: koronus)" in said and f"3. {three[2]} (no worlds)" in said
    assert having(three) == expected
    assert "?" not in launch(ASKS_NOTHING)


def test_a_newer_voidhelm_offers_to_update_each_that_has_the_module_and_no_other(launch, three, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(module_offer, "version", lambda _: "0.0.1")
        launch("1 3\n")
    for each in three[::2]:
        install_an_old_one(each / MODULE)
    assert launch("\n\n").count("[Y/n]") == 2
    assert having(three) == [True, False, True]


def test_a_foundry_that_turns_up_later_is_asked_about_once(launch, folder, home):
    launch("\n")
    later = portable_at(home / "Documents/Foundry")
    assert f"{later / MODULE} too?" in launch("n\n")
    assert "?" not in launch(ASKS_NOTHING)


def test_a_newer_module_is_never_replaced(launch, folder):
    newer = install_an_old_one(folder, version="0.100.0")
    assert "is 0.100.0, newer than this Voidhelm" in launch("y\n")
    assert contents(folder) == newer


def test_a_gm_who_said_no_is_told_how_to_be_asked_again(launch, folder, tmp_path):
    install_an_old_one(folder)
    answers = tmp_path / "data" / module_offer.ANSWERS
    assert f"to be asked again, delete {answers}" in launch("n\n")
    answers.unlink()
    launch("\n")
    assert contents(folder) == shipped()


@pytest.mark.parametrize("answers", [b"", b"[]", b'{"chosen": 3}', b"\xff", b'{"chosen": ["\\u0000"]}'])
def test_answers_that_cannot_be_read_are_asked_for_again(launch, folder, tmp_path, answers):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / module_offer.ANSWERS).write_bytes(answers)
    launch("\n")
    assert contents(folder) == shipped()


@pytest.mark.parametrize(
    "dropped",
    [
        str,
        '"{}" '.format,
        "& '{}'".format,
        lambda path: shlex.quote(str(path)),
        lambda path: "".join(f"\\{letter}" if letter in " '\\" else letter for letter in str(path)),
        lambda path: path.as_uri(),
        lambda path: path / "Data/modules",
        lambda path: path / "App",
        lambda path: path.parent,
    ],
    ids=["bare", "Windows", "PowerShell", "Linux", "macOS", "URI", "inside", "App", "around"],
)
def test_with_none_found_a_folder_can_be_dragged_in(launch, tmp_path, dropped):
    theirs = portable_at(tmp_path / "far away/Zoë's games")
    said = launch(f"{tmp_path / 'nowhere'}\n{dropped(theirs)}\n")
    assert said.count("is not Foundry’s data folder") == 1
    assert having([theirs]) == [True]


def test_a_folder_that_was_dragged_in_is_kept_up_to_date(launch, tmp_path):
    theirs = foundry_at(tmp_path / "far away")
    launch(f"{theirs}\n")
    install_an_old_one(theirs / MODULE)
    assert "Update the Foundry module" in launch("\n")
    assert having([theirs]) == [True]


def test_a_host_gets_a_zip_and_another_with_each_version(launch, home, monkeypatch):
    (home / "Downloads").mkdir()
    ours = json.loads(shipped()["module.json"])["version"]
    (taken := home / f"Downloads/voidhelm-{ours}-module.zip").write_bytes(b"theirs")
    with monkeypatch.context() as earlier:
        earlier.setattr(module_offer, "version", lambda _: "0.0.1")
        assert "1. Upload the module’s zip" in launch("zip\n")
        assert "Enter" not in launch(ASKS_NOTHING)
    assert "You last took the module 0.0.1 as a zip" in launch("\n")
    assert unzipped((home / f"Downloads/voidhelm-{ours}-module-2.zip").read_bytes()) == shipped()
    assert taken.read_bytes() == b"theirs"
    assert "?" not in launch(ASKS_NOTHING)


def test_serve_does_not_wait_to_be_told_where_foundry_is(start):
    assert "Enter" not in start(ASKS_NOTHING)

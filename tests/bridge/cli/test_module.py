import errno
import json
from http.client import HTTPConnection
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.bridge.cli.computer import contents, foundry_at, install_an_old_one, portable_at, unzipped
from tests.server_process import ServerProcess
from voidhelm_bridge.install import module_files
from voidhelm_bridge.install.installation import Installation, usual_places
from voidhelm_bridge.install.module_files import shipped


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("win32", "Local/FoundryVTT"),
        ("darwin", "Library/Application Support/FoundryVTT"),
        ("linux", ".local/share/FoundryVTT"),
        ("linux", "FoundryVTT"),
    ],
)
def test_it_looks_where_foundry_documents(tmp_path, monkeypatch, platform, place):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Local"))
    # From foundryvtt.com/article/user-data. These are Foundry's names, and no rename of ours changes them.
    assert tmp_path / place in usual_places(platform)


def test_it_installs_and_then_has_nothing_to_do(run, folder):
    assert run("module", "install")[0] == 0
    assert contents(folder) == shipped()
    assert list(folder.parent.iterdir()) == [folder]
    assert "up to date" in run("module", "install")[1]


def test_the_environment_comes_before_the_options_and_those_before_the_default(usual, tmp_path, monkeypatch):
    (foundry_at(usual) / "Config").mkdir()
    (usual / "Config/options.json").write_text(json.dumps({"dataPath": str(foundry_at(tmp_path / "moved"))}))
    assert Installation.find().folder == tmp_path / "moved/Data/modules/voidhelm"
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(foundry_at(tmp_path / "chosen")))
    assert Installation.find().folder == tmp_path / "chosen/Data/modules/voidhelm"


@pytest.mark.parametrize("options", ["{", "[]", '{"dataPath": null}', '{"dataPath": "gone"}'])
def test_options_that_lead_nowhere_leave_the_default(usual, folder, options):
    (usual / "Config").mkdir()
    (usual / "Config/options.json").write_text(options)
    assert Installation.find().folder == folder


@pytest.mark.parametrize("inside", ["", "Data", "Data/modules"])
def test_the_folder_can_be_given(run, tmp_path, inside):
    run("module", "install", foundry_at(tmp_path / "My Games") / inside)
    assert contents(tmp_path / "My Games/Data/modules/voidhelm") == shipped()


def test_without_foundry_it_says_what_to_do_and_makes_nothing(run, tmp_path):
    code, said = run("module", "install")
    assert code == 1
    assert "User Data Path" in said and "voidhelm module zip" in said
    code, said = run("module", "install", tmp_path)
    assert code == 2
    assert "is not Foundry’s data folder" in said
    assert [path.name for path in tmp_path.rglob("*")] == ["home"]


def test_an_update_removes_only_what_an_earlier_one_put_there(run, folder):
    install_an_old_one(folder, "../neighbour.txt")
    (folder / "templates/mine.hbs").write_bytes(b"mine")
    (folder.parent / "neighbour.txt").write_bytes(b"theirs")
    assert "in place of 0.0.1" in run("module", "install")[1]
    assert contents(folder) == {**shipped(), "templates/mine.hbs": b"mine"}
    assert (folder.parent / "neighbour.txt").exists()


@pytest.mark.parametrize("typing", [None, ""], ids=["no terminal", "input ends"])
def test_a_script_gets_the_usual_folder_alone_whatever_is_in_it(run, folder, home, typing):
    other = portable_at(home / "Desktop/Foundry")
    install_an_old_one(folder, version="99.0.0")
    code, said = run("module", "install", typing=typing)
    assert (code, "in place of 99.0.0" in said) == (0, True)
    assert (contents(folder), contents(other)) == (shipped(), {})


def test_a_script_is_not_given_a_portable_foundry(run, home):
    portable_at(home / "Desktop/Foundry")
    assert run("module", "install")[0] == 1


def test_at_a_terminal_it_asks_which_folder(run, folder, home):
    other = portable_at(home / "Desktop/Foundry")
    assert run("module", "install", typing="2\n")[0] == 0
    assert (contents(folder), contents(other / "Data/modules/voidhelm")) == ({}, shipped())


def test_at_a_terminal_a_newer_module_goes_only_with_a_yes(run, folder):
    newer = install_an_old_one(folder, version="0.100.0")
    assert "newer than this Voidhelm" in run("module", "install", typing="\n")[1]
    assert contents(folder) == newer
    run("module", "install", typing="y\n")
    assert contents(folder) == shipped()


def test_a_damaged_copy_is_mended(run, folder):
    run("module", "install")
    (folder / "voidhelm.js").write_bytes(b"")
    run("module", "install")
    assert contents(folder) == shipped()


@pytest.mark.parametrize("theirs", [{"notes.txt": b"mine"}, {"module.json": b'{"id": "another"}'}])
def test_a_folder_that_is_not_ours_is_left_alone(run, folder, theirs):
    folder.mkdir()
    for name, content in theirs.items():
        (folder / name).write_bytes(content)
    code, said = run("module", "install")
    assert code == 1
    assert "left as it is" in said
    assert contents(folder) == theirs


def test_a_link_is_not_written_through(run, folder, tmp_path):
    before = install_an_old_one(folder)
    folder.symlink_to(folder.rename(tmp_path / "checkout"), target_is_directory=True)
    assert "is a link" in run("module", "install")[1]
    assert contents(tmp_path / "checkout") == before


def test_a_folder_that_is_not_there_yet_is_not_taken_for_a_link(run, folder, monkeypatch):
    monkeypatch.setattr(Path, "resolve", lambda path: path if path.exists() else Path("spelt another way"))
    run("module", "install")
    assert contents(folder) == shipped()


def test_a_full_disk_leaves_the_old_module_whole(run, folder, monkeypatch):
    before = install_an_old_one(folder)
    room, write = iter(range(3)), Path.write_bytes

    def write_until_full(path, content):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    assert "No space left" in run("module", "install")[1]
    assert contents(folder) == before
    assert list(folder.parent.iterdir()) == [folder]


def test_a_checkout_that_is_not_built_says_so(run, folder, monkeypatch, tmp_path):
    monkeypatch.setattr(module_files, "BUILT", tmp_path / "unbuilt")
    assert "has not been built" in run("module", "install")[1]


def test_the_zip_replaces_its_own_kind_and_nothing_else(run, tmp_path):
    for _ in range(2):
        assert run("module", "zip", tmp_path / "voidhelm.zip")[0] == 0
    assert unzipped((tmp_path / "voidhelm.zip").read_bytes()) == shipped()
    with ZipFile(tmp_path / "world.zip", "w") as backup:
        backup.writestr("world.json", "{}")
    assert run("module", "zip", tmp_path / "world.zip")[0] == 2
    assert unzipped((tmp_path / "world.zip").read_bytes()) == {"world.json": b"{}"}
    assert "cannot be written" in run("module", "zip", tmp_path / "nowhere/voidhelm.zip")[1]


def test_the_licences_of_what_is_bundled_go_with_it():
    notices = shipped()["THIRD-PARTY-NOTICES.txt"].decode()
    assert all(f"\n{name} " in notices for name in ("@msgpack/msgpack", "morphdom", "partysocket"))
    assert notices.count("Copyright") >= 3


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("served") / "data") as server:
        yield server


def get(server, path, headers=()):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=15)
    connection.request("GET", path, headers=dict(headers))
    with connection.getresponse() as response:
        return response.status, response.read()


def test_the_manifest_url_leads_to_the_module(running):
    base = f"http://127.0.0.1:{running.port}"
    manifest = json.loads(get(running, "/module.json")[1])
    assert manifest["manifest"] == f"{base}/module.json"
    assert manifest["manifest"] in "".join(running.output)
    files = unzipped(get(running, manifest["download"].removeprefix(base))[1])
    assert json.loads(files["module.json"]) == manifest
    assert files | {"module.json": shipped()["module.json"]} == shipped()


@pytest.mark.parametrize(
    ("path", "stripped"), [("/helm/module.json", {}), ("/module.json", {"X-Forwarded-Prefix": "/helm/"})]
)
def test_behind_a_proxy_the_manifest_gives_the_public_address(running, path, stripped):
    _, body = get(running, path, {"Host": "games.test", "X-Forwarded-Proto": "https", **stripped})
    assert json.loads(body)["download"] == "https://games.test/helm/voidhelm.zip"


def test_nothing_else_is_served(running):
    assert get(running, "/module.json", {"Host": 'not "a" host'})[0] == 400
    assert get(running, "/voidhelm.js")[0] == 404
    assert get(running, "/../voidhelm.sqlite3")[0] == 404

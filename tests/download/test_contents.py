"""What is in the release, and what makes its build stop."""

import json
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZipFile

import pytest

from scripts.release.dlls import add_dlls
from scripts.release.download import check_size
from scripts.release.licences import licences
from scripts.release.tools import DIST, ROOT, CannotBuild
from tests.download.wine import DOWNLOAD, PROGRAM, VERSION
from voidhelm_bridge.install.module_files import shipped


def test_a_gm_sees_four_files_and_a_folder(download):
    names = {path.name for path in download.iterdir()}
    assert names == {"Voidhelm.cmd", "Commands.cmd", "Read me.txt", "Licences.txt", PROGRAM}
    for name in names - {PROGRAM}:
        written = (download / name).read_bytes()
        assert written.count(b"\n") == written.count(b"\r\n")


def test_its_names_suit_windows():
    with ZipFile(DOWNLOAD) as archive:
        names = archive.namelist()
    assert len({name.lower() for name in names}) == len(names)
    # Explorer cannot unzip to a path of more than 260 characters, and the GM's own folder needs some.
    assert max(map(len, names)) <= 140


def test_it_holds_no_path_of_the_machine_that_built_it(download):
    places = (str(ROOT), "voidhelm-release-", "voidhelm-build-", "/mamba/")
    spellings = [place.encode(encoding) for place in places for encoding in ("utf-8", "utf-16-le")]
    for path in filter(Path.is_file, download.rglob("*")):
        content = path.read_bytes()
        assert not [each for each in spellings if each in content], path


def test_every_dll_and_wheel_has_its_licence_and_so_has_what_the_module_bundles(download):
    text = (download / "Licences.txt").read_text("utf-8")
    wheels = list(distributions(path=[str(download / PROGRAM / "packages")]))
    assert "colorama" in [each.name for each in wheels], "only Windows needs it"
    expected = [
        *(path.name for path in download.rglob("*.dll")),
        *(f"\n{each.name} {each.version}\n" for each in wheels if each.name != "voidhelm"),
        *("PYTHON SOFTWARE FOUNDATION LICENSE", "MICROSOFT VISUAL C++", "disclaims copyright", "morphdom"),
    ]
    assert [each for each in expected if each not in text] == []


def test_the_modules_zip_is_this_checkouts_module():
    with ZipFile(DIST / f"voidhelm-{VERSION}-module.zip") as archive:
        files = {name.removeprefix("voidhelm/"): archive.read(name) for name in archive.namelist()}
    assert json.loads(files["module.json"])["version"] == VERSION
    assert files == shipped()


def test_the_build_stops_above_35_million_bytes(tmp_path):
    archive = tmp_path / "download.zip"
    archive.write_bytes(bytes(35_000_000))
    check_size(archive)
    archive.write_bytes(bytes(35_000_001))
    with pytest.raises(CannotBuild, match="35,000,001 bytes"):
        check_size(archive)


def test_the_build_stops_at_a_dll_that_windows_may_lack(download, tmp_path):
    assert add_dlls(download / PROGRAM, []) == {}
    for name in ("python.exe", "python312.dll", "zlib.dll"):
        (tmp_path / name).write_bytes((download / PROGRAM / name).read_bytes())
    with pytest.raises(CannotBuild, match=r"needs vcruntime140\.dll"):
        add_dlls(tmp_path, [])


def test_the_build_stops_at_a_wheel_with_no_licence(tmp_path):
    (info := tmp_path / "bare-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bare\nVersion: 1.0\n")
    with pytest.raises(CannotBuild, match=r"bare 1\.0 .* no licence"):
        licences(tmp_path, {})

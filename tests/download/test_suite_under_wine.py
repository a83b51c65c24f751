"""The store's and the command line's own tests, run by the download's Python."""

import re
import shutil

import pytest

from scripts.release.tools import ROOT, install_for_windows
from tests.download.wine import PROGRAM


@pytest.fixture(scope="module")
def workshop(booted):
    """A folder with the tests and pytest, and none of Voidhelm's source."""
    folder = booted.home / "Prüfstand"
    shutil.copytree(ROOT / "tests", folder / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "foundry-module").mkdir()
    for name in ("pyproject.toml", "foundry-module/module.json"):
        shutil.copy(ROOT / name, folder / name)
    install_for_windows(folder / "tools", "pytest", "pytest-asyncio")
    return folder


@pytest.fixture(scope="module")
def python(booted, workshop):
    """That of another copy of the download, which is told to look in the workshop too."""
    program = booted.unzip("Für die Tests") / PROGRAM
    (search_path,) = program.glob("*._pth")
    with search_path.open("a", encoding="utf-8") as lines:
        lines.write(f"{booted.spelt(workshop)}\n{booted.spelt(workshop / 'tools')}\n")
    return booted.spelt(program / "python.exe")


@pytest.mark.parametrize("part", ["store", "cli"])
def test_every_test_passes_and_none_is_skipped(computer, workshop, python, part):
    options = ["-q", "--tb=short", "-p", "tests.download.wine_gaps"]
    ran = computer.run(python, "-m", "pytest", *options, f"tests/bridge/{part}", cwd=workshop)
    print(ran.stdout)
    assert ran.returncode == 0
    assert re.fullmatch(r"\d+ passed in .*", ran.stdout.splitlines()[-1])

"""Installs Voidhelm as a GM would, into new environments outside the checkout, and plays with it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from uv import find_uv_bin

from tests import server_process
from tests.bridge.tabs import BREAKERS_SEED
from tests.browser.stories import assert_struck_once, sail_to_the_breakers, world_without_fate
from tests.server_process import ROOT, ServerProcess

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
PIP = (sys.executable, "-m", "pip")


def run(*command, check=True, **options):
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", **options
    )
    assert (done.returncode == 0) == check, done.stdout
    return done.stdout


def needed(requirements):
    """The installed packages that these requirements lead to."""
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield (package := distribution(requirement.name))
            yield from needed(package.requires or ())


class Environment:
    """A new virtual environment. Its commands run with nothing else on PATH, so with no Node."""

    def __init__(self, folder):
        venv.create(folder / "venv", symlinks=os.name != "nt")
        self.folder = folder
        self.bin = folder / "venv" / SCRIPTS
        self.python = shutil.which("python", path=self.bin)
        self.env = {"PATH": str(self.bin), "PYTHONPATH": ""}

    def with_dependencies(self):
        """Copy in those that Voidhelm declares, and no others. A registry would take ten times as long."""
        site = sysconfig.get_path("purelib", "venv", {"base": self.bin.parent})
        for package in {each.name: each for each in needed(PROJECT["project"]["dependencies"])}.values():
            for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                source = package.locate_file(name)
                (shutil.copytree if source.is_dir() else shutil.copy2)(source, f"{site}/{name}")
        return self

    def install(self, *what, node=False, check=True, tools=None):
        """With `tools`, pip builds with those, and does not fetch its own."""
        pip = (*PIP, "--python", self.python, "install", *(["--no-build-isolation"] if tools else []))
        # As a variable, this also reaches the pip that installs the build's own tools.
        env = os.environ | {"PIP_COMPILE": "0"} | ({} if node else self.env) | (tools or {})
        return run(*pip, *what, cwd=self.folder, env=env, check=check)

    def voidhelm(self, *arguments):
        command = shutil.which("voidhelm", path=self.bin)
        return run(command, *arguments, cwd=self.folder, env=os.environ | self.env)


class UvTool(Environment):
    """What `uv tool install` makes, with no Python or Node on PATH. It is handed a Python to use."""

    def __init__(self, folder, wheel):
        self.folder, self.bin = folder, folder / "bin"
        self.env = {"PATH": str(self.bin), "PYTHONPATH": ""}
        places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(self.bin)}
        install = (find_uv_bin(), "tool", "install", "--no-python-downloads", "--python", sys.executable)
        run(*install, wheel, cwd=folder, env=os.environ | self.env | places)
        self.python = shutil.which("python", path=folder / "tools/voidhelm" / SCRIPTS)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's files, committed to a new repository."""
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false")
    for command in (["init"], ["add", "."], ["commit", "-m", "The working tree"]):
        run(*git, *command, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    """The variable that puts the build's tools within reach. `editables` is for an editable install."""
    folder = tmp_path_factory.mktemp("tools")
    run(
        *PIP, "install", "--no-compile", "--target", folder, *PROJECT["build-system"]["requires"], "editables"
    )
    return {"PYTHONPATH": str(folder)}


def play_with(installed, lay_table):
    modules = installed.folder / "foundry/Data/modules"
    modules.mkdir(parents=True)
    installed.voidhelm("module", "install", "foundry")
    installed.voidhelm("init", "black-crusade")
    assert json.loads(installed.voidhelm("play", "voyage.toml", "--auto", "--json"))["ending"]

    # The script only fixes the dice. All that it imports is the installed package.
    seeded = [installed.python, "-I", server_process.__file__]
    server = ServerProcess(installed.folder / "data", seed=BREAKERS_SEED, command=seeded, env=installed.env)
    table = lay_table(world=world_without_fate(), server=server, module=modules / "voidhelm")
    gm = table.join_and_pair()
    sail_to_the_breakers(gm, table.join("Player"))
    gm.decide("Approve")
    assert_struck_once(table)


def test_uv_installs_the_wheel_made_from_the_source_archive_and_it_plays(
    repository, tools, tmp_path, lay_table
):
    build = (sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist")
    run(*build, repository, env=os.environ | tools)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    with ZipFile(wheel) as opened:
        assert {
            "voidhelm_bridge/built_module/voidhelm.js",
            "voidhelm_bridge/built_module/THIRD-PARTY-NOTICES.txt",
            "voidhelm_bridge/examples/prepared.toml",
            "voidhelm_rules/rogue_trader/tables.toml",
        } <= set(opened.namelist())
    play_with(UvTool(tmp_path, wheel), lay_table)


def test_a_git_url_builds_the_module_and_plays(repository, tmp_path, lay_table):
    installed = Environment(tmp_path).with_dependencies()
    installed.install(f"git+{repository.as_uri()}", node=True)
    play_with(installed, lay_table)


def test_building_in_a_checkout_leaves_it_alone_and_ships_a_fresh_module(repository, tools, tmp_path):
    checkout = shutil.copytree(repository, tmp_path / "checkout")
    theirs = [checkout / "node_modules/tool.js", checkout / "bridge/voidhelm_bridge/built_module/stale.js"]
    for file in theirs:
        file.parent.mkdir()
        file.touch()
    installed = Environment(tmp_path)
    installed.install("--no-deps", checkout, node=True, tools=tools)
    assert all(list(file.parent.iterdir()) == [file] for file in theirs)
    (built,) = (tmp_path / "venv").rglob("built_module")
    assert (built / "voidhelm.js").exists() and not (built / "stale.js").exists()


def test_without_node_the_source_says_so_and_an_editable_install_does_not_mind(repository, tools, tmp_path):
    installed = Environment(tmp_path)
    said = installed.install("--no-deps", repository, check=False, tools=tools)
    assert "needs Node.js 20 or later" in said
    assert "Traceback" not in said
    installed.install("--no-deps", "--editable", repository, tools=tools)

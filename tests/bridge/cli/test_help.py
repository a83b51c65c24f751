import json
import subprocess
import sys

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from tests.server_process import ROOT
from voidhelm_bridge.cli import app
from voidhelm_bridge.cli.strings import graft
from voidhelm_bridge.config.phrases import SAY
from voidhelm_bridge.config.rulesets import phrasebooks
from voidhelm_bridge.install.module_files import shipped
from voidhelm_rules.errors import VoidhelmError


def every_command(command, path=()):
    yield path, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from every_command(inner, (*path, name))


COMMANDS = {" ".join(("voidhelm", *path)): command for path, command in every_command(get_command(app))}


def voidhelm(*arguments):
    return subprocess.check_output([sys.executable, "-m", "voidhelm_bridge", *arguments], encoding="utf-8")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_explains_the_command_and_everything_that_it_takes(name):
    command = COMMANDS[name]
    result = CliRunner().invoke(app, [*name.split()[1:], "--help"])
    shown = "".join(result.output.split())
    assert result.exit_code == 0
    assert command.help
    for parameter in command.params:
        assert parameter.help, parameter.name
        assert "".join(parameter.help.split()) in shown
    for inner in getattr(command, "commands", {}):
        assert f"\n  {inner} " in result.output


def test_the_version_is_the_manifests():
    source = json.loads((ROOT / "foundry-module/module.json").read_bytes())
    assert voidhelm("--version") == f"voidhelm {source['version']}\n"
    assert json.loads(shipped()["module.json"]) == source


def leaves(tree, prefix=""):
    for key, branch in tree.items():
        yield from leaves(branch, f"{prefix}{key}.") if isinstance(branch, dict) else [(prefix + key, branch)]


def test_strings_holds_every_phrase_of_the_module_and_of_the_server():
    expected = dict(leaves(json.loads(shipped()["lang/en.json"])))
    for phrasebook in (SAY, *phrasebooks()):
        expected |= {f"VOIDHELM.{key}": template for key, template in phrasebook.templates().items()}
    assert dict(leaves(json.loads(voidhelm("strings")))) == expected
    branches = {key[:place] for key in expected for place, letter in enumerate(key) if letter == "."}
    assert not branches & expected.keys()


@pytest.mark.parametrize("key", ["storm", "storm.name", "storm.name.short"])
def test_a_phrase_cannot_take_the_place_of_another(key):
    with pytest.raises(VoidhelmError, match=key):
        graft({"storm": {"name": "Warp storm"}}, key, "Squall")

import json
import re

import pytest

from tests.bridge.terminal_user import voidhelm
from voidhelm_bridge.config.rulesets import Rulebooks
from voidhelm_rules.catalogue import BUILT_IN

each_ruleset = pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return voidhelm


@each_ruleset
def test_the_file_plays_as_it_stands(run, tmp_path, ruleset):
    assert "voidhelm play voyage.toml" in run("init", ruleset.key).out
    played = run("play", "voyage.toml", "--auto", "--seed", "1", "--json")
    assert played.status == 0, played.err
    assert json.loads(played.out)["ending"] in ruleset.endings
    _, plan = Rulebooks().read_voyage(tmp_path / "voyage.toml")
    assert plan.ruleset == ruleset.key
    assert not list(plan.warnings(ruleset.phrasebook))


@each_ruleset
def test_each_setting_that_is_commented_out_works(run, tmp_path, ruleset):
    run("init", ruleset.key, "trip.toml")
    file = tmp_path / "trip.toml"
    switched_on, count = re.subn(r"(?m)^# (?=\w+ = )", "", file.read_text(encoding="utf-8"))
    file.write_text(switched_on, encoding="utf-8")
    assert count
    Rulebooks().read_voyage(file)


def test_it_never_overwrites(run, tmp_path):
    (tmp_path / "voyage.toml").write_text("An evening's work")
    result = run("init", "rogue-trader")
    assert result.status == 2
    assert "already exists" in result.err
    assert (tmp_path / "voyage.toml").read_text() == "An evening's work"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["rouge-trader"], "rogue-trader"), (["rogue-trader", "nowhere/voyage.toml"], "cannot be written")],
)
def test_a_mistake_is_explained_and_writes_nothing(run, tmp_path, arguments, said):
    result = run("init", *arguments)
    assert result.status == 2
    assert said in result.err
    assert not list(tmp_path.iterdir())

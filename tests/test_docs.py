"""The manual's examples work, and what it lists is what there is."""

import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from tests.bridge.terminal_user import EXAMPLES, voidhelm
from tests.rules.scripted import RULESETS, plan_of
from tests.server_process import ROOT
from voidhelm_bridge.cli import app
from voidhelm_bridge.protocol.schema import schema
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.rogue_trader.voyage_file import Orders

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def with_blocks(*languages):
    found = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@with_blocks("toml", "console")
def test_files_load_and_commands_succeed(page, tmp_path, monkeypatch):
    folder = shutil.copytree(EXAMPLES, tmp_path / "work")
    monkeypatch.chdir(folder)
    monkeypatch.setenv(
        "VOIDHELM_DATA_DIR", str(shutil.copytree(ROOT / "tests/releases/0.1.0", tmp_path / "data"))
    )

    commands = []
    for number, block in enumerate(blocks(page, "toml")):
        name = found[1] if (found := re.match(r"# (\S+\.toml)", block)) else f"{number}.toml"
        Path(name).write_text(block, "utf-8")
        uses = {"ship": f"play {name} --auto", "places": f"chart check {name}"}
        keys = tomllib.loads(block)
        commands.append(next((uses[key] for key in uses if key in keys), f"rules --house-rules {name}"))
    commands += re.findall(r"^\$ voidhelm (.*)", "".join(blocks(page, "console")), re.MULTILINE)
    assert commands
    for command in commands:
        arguments, _, target = command.partition(" > ")
        ran = voidhelm(*shlex.split(arguments))
        assert (ran.status, bool(ran.out)) == (0, True), (command, ran.err)
        if target:
            Path(target).write_text(ran.out, "utf-8")


def test_the_dice_formula_runs():
    (code,) = blocks("dice.md", "python")
    names = {}
    exec(code, names)
    assert names["die"]("seed-257", 3, 100) == 75


def test_the_ruleset_shown_is_the_one_that_is_played():
    assert blocks("writing-a-ruleset.md", "python") == [(ROOT / "tests/sky_barge.py").read_text("utf-8")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                link
            )


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(
        re.findall(r"docs/[\w-]+\.md", text_of(PAGES[0]))
    )


def test_every_command_is_listed():
    names = {command.name or command.callback.__name__ for command in app.registered_commands}
    assert names <= set(re.findall(r"`(\w+)", text_of("command-line.md")))


def test_every_frame_order_chore_and_event_is_listed():
    models = [model.get("properties", {}) for model in schema()["$defs"].values()]
    tags = {fields[tag].get("const") for fields in models for tag in ("type", "do", "kind") if tag in fields}
    assert tags - {None} <= set(re.findall(r"`(\w+)`", text_of("protocol.md")))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_each_ruling_is_listed_as_the_settings_word_it(ruleset):
    say, page = ruleset.phrasebook, text_of(f"{ruleset.key}.md")
    for key, default in Rules.of(ruleset).rulings.model_dump().items():
        name, reason = say(f"ruling.{key}.name"), say(f"ruling.{key}.reason")
        assert f"| {name} | `{key}` | `{json.dumps(default)}` | {reason} |" in page


def test_each_rogue_trader_order_is_listed_with_its_default():
    for key, default in Orders().model_dump().items():
        assert f"| `{key}` | `{json.dumps(default)}` |" in text_of("rogue-trader.md")


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_rulesets_example_draws_no_warning_under_its_example_house_rules(ruleset):
    plan = plan_of(*map(tomllib.loads, blocks(f"{ruleset.key}.md", "toml")))
    assert list(plan.warnings(ruleset.phrasebook)) == []

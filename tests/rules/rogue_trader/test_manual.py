"""Holds `docs/rogue-trader.md` to the code."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tests.rules.scripted import RULESETS, plan_of
from voidhelm_rules.rogue_trader.plan import Orders, Rulings

MANUAL = (Path(__file__).parents[3] / "docs/rogue-trader.md").read_text(encoding="utf-8")
SAY = RULESETS["rogue-trader"].phrasebook


@pytest.mark.parametrize(("key", "default"), Rulings().model_dump().items())
def test_each_ruling_is_listed_as_the_settings_word_it(key, default):
    name, reason = SAY(f"ruling.{key}.name"), SAY(f"ruling.{key}.reason")
    assert f"| {name} | `{key}` | `{json.dumps(default)}` | {reason} |" in MANUAL


@pytest.mark.parametrize(("key", "default"), Orders().model_dump().items())
def test_each_order_is_listed_with_its_default(key, default):
    assert f"| `{key}` | `{json.dumps(default)}` |" in MANUAL


def test_the_example_is_a_voyage_that_draws_no_warning():
    [example] = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert list(plan_of(tomllib.loads(example)).warnings(SAY)) == []

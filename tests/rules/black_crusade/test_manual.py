"""Holds `docs/black-crusade.md` to the code."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tests.rules.scripted import RULESETS, plan_of
from voidhelm_rules.black_crusade.plan import Rulings

MANUAL = (Path(__file__).parents[3] / "docs/black-crusade.md").read_text(encoding="utf-8")
SAY = RULESETS["black-crusade"].phrasebook


@pytest.mark.parametrize(("key", "default"), Rulings().model_dump().items())
def test_each_ruling_is_listed_as_the_settings_word_it(key, default):
    name, reason = SAY(f"ruling.{key}.name"), SAY(f"ruling.{key}.reason")
    assert f"| {name} | `{key}` | `{json.dumps(default)}` | {reason} |" in MANUAL


def test_the_example_voyage_draws_no_warning_under_the_example_house_rules():
    voyage, house_rules = map(tomllib.loads, re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
    assert list(plan_of(voyage, house_rules).warnings(SAY)) == []

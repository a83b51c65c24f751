"""The charts that ship with Voidhelm. Each is an ordinary chart file in this folder."""

from voidhelm_rules.chart.file import read_chart
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.places import Chart
from voidhelm_rules.text import packaged

from ...config.phrases import SAY
from ...config.rulesets import rulesets
from ...protocol.chart import Starter

STARTERS = {"koronus": "rogue-trader", "jericho": "black-crusade", "galaxy": "star-wars-d6"}
"""The ruleset that each is for."""


def starters(ruleset: str) -> list[Starter]:
    """Those whose lanes mean something in that ruleset."""
    return [Starter(key=key, name=SAY(f"starter.{key}")) for key in STARTERS if STARTERS[key] == ruleset]


def starter(key: str) -> Chart:
    return read_chart(packaged(__package__, f"{key}.toml"), Rules.of(rulesets()[STARTERS[key]]))

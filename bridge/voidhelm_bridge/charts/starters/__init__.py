"""The charts that ship with Voidhelm. Each is a chart file in this folder, and may serve two rulesets."""

from dataclasses import replace

from voidhelm_rules.chart.file import read_chart
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.places import Chart
from voidhelm_rules.text import packaged

from ...config.phrases import SAY
from ...config.rulesets import rulesets
from ...protocol.chart import Starter

STARTERS = {
    "koronus": "rogue-trader",
    "koronus-core": "rogue-trader-core",
    "jericho": "black-crusade",
    "galaxy": "star-wars-d6",
}
"""The ruleset that each is for."""
SAME_FILE = {"koronus-core": "koronus"}


def starters(ruleset: str) -> list[Starter]:
    """Those whose lanes mean something in that ruleset."""
    return [Starter(key=key, name=SAY(f"starter.{key}")) for key in STARTERS if STARTERS[key] == ruleset]


def starter(key: str) -> Chart:
    """Its lanes keep the keys of every ruleset that the file serves, so a world can change between those."""
    raw, rules = packaged(__package__, f"{SAME_FILE.get(key, key)}.toml"), Rules.of(rulesets()[STARTERS[key]])
    rows = raw["lanes"]
    chart = read_chart(
        raw | {"ruleset": rules.ruleset.key, "lanes": [row | {"route": {}} for row in rows]}, rules
    )
    lanes = {
        lane.id: lane.model_copy(update={"route": row["route"]})
        for lane, row in zip(chart.lanes.values(), rows, strict=True)
    }
    return replace(chart, lanes=lanes)

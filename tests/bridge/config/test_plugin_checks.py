"""The manual's lists of a ruleset's phrases are whole."""

import re
from dataclasses import replace

import pytest

from tests.server_process import ROOT
from tests.sky_barge import SkyBarge
from voidhelm_bridge.config.plugin_checks import Unusable, checked
from voidhelm_bridge.protocol.inbound import Actor
from voidhelm_bridge.sheets.mapped import declared_ship
from voidhelm_rules.catalogue import BUILT_IN
from voidhelm_rules.rogue_trader import RogueTrader
from voidhelm_rules.sheet_map import ShipMap
from voidhelm_rules.text import COMMON

MANUAL = (ROOT / "docs/writing-a-ruleset.md").read_text("utf-8").split("## Phrases")[1].split("\n## ")[0]
OWN_PHRASES = sorted(SkyBarge.phrasebook.phrases.keys() - COMMON.phrases.keys())


def listed(heading):
    table = MANUAL.split(f"| {heading} |")[1].split("\n\n")[0]
    return [key for cell in re.findall(r"^\| (.*?) \|", table, re.M) for key in re.findall("`(.*?)`", cell)]


def is_listed(key, heading):
    return any(re.fullmatch(re.sub(r"<\w+>", ".+", re.escape(each)), key) for each in listed(heading))


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_the_built_in_rulesets_would_pass(ruleset):
    assert checked(ruleset) is ruleset


@pytest.mark.parametrize("key", OWN_PHRASES)
def test_a_phrase_is_required_at_loading_just_when_the_manual_says_so(key):
    rest = {other: phrase for other, phrase in SkyBarge.phrasebook.phrases.items() if other != key}
    lacking = type("Lacking", (SkyBarge,), {"phrasebook": replace(COMMON, phrases=rest)})()
    if is_listed(key, "Required at loading"):
        with pytest.raises(Unusable, match=key.removeprefix("skill.")):
            checked(lacking)
    else:
        assert checked(lacking) is lacking


def test_every_phrase_that_the_engine_asks_of_a_ruleset_is_in_the_manual():
    rules = ROOT / "rules/voidhelm_rules"
    files = [rules / "form.py", *rules.glob("engine/*.py"), *rules.glob("forecast/*.py")]
    source = "".join(file.read_text("utf-8") for file in files).replace("{under}", "ask.{key}")
    said = {re.sub(r"\{.*?\}", "x", key) for key in re.findall(r'\bsay\(\s*f"(.*?)"', source)}
    # `COMMON` has every verdict of an approval or a test, and the line for each kind of record that is kept.
    said -= {"ask.approval.x", "line.x", "result.x"}
    optional = {"flavour.x", "gist.x"}
    assert {"chapter.x", "ask.x.text", *optional} <= said
    for key in said - optional:
        assert is_listed(key, "Required in play") or is_listed(key, "Required at loading"), key
    for group in re.findall(r'\bsay\.name\(\s*f?"(\w+)', source):
        assert re.search(rf"`{group}[.`]", MANUAL), group


def test_a_map_may_invert_only_a_track_that_it_gives_a_maximum():
    sheet = ShipMap(system="any", actor_types=("ship",), paths={"hull": "damage"}, inverted=("hull", "crew"))
    with pytest.raises(Unusable, match=r"“hull” without mapping “hull_max”.*“crew”, which is not"):
        checked(type("Inverted", (RogueTrader,), {"sheet_maps": (sheet,)})())
    sound = replace(sheet, paths={"hull": "damage", "hull_max": "35"}, inverted=("hull",))
    ruleset = checked(type("Inverted", (RogueTrader,), {"sheet_maps": (sound,)})())
    ship = Actor(uuid="Actor.ship", name="Ship", type="ship", source={"damage": 10})
    assert declared_ship(sound, ruleset).cells(ship)["hull"].move(ship.source, -4) == {"damage": 14}

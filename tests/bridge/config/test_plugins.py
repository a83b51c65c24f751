"""A broken plug-in is named and skipped, and takes nothing else with it."""

import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from tests.bridge.config.installed import BARGE, WHOLE
from tests.bridge.terminal_user import EXAMPLES
from tests.server_process import ServerProcess
from voidhelm_bridge.config.rulesets import ruleset_named, rulesets
from voidhelm_rules.catalogue import BUILT_IN

OURS = {ruleset.key: ruleset for ruleset in BUILT_IN}


def barge_with(line):
    return f"{BARGE}class Rules(SkyBarge):\n    key = 'other'\n    {line}\n"


def ship_map(fields):
    return barge_with(f"sheet_maps = [ShipMap(system='s', actor_types=('barge',), {fields})]")


BROKEN = [
    ("import not_installed", "ModuleNotFoundError: No module named 'not_installed'"),
    ("def (", "SyntaxError"),
    ("raise SystemExit(3)", "SystemExit: 3"),
    ("raise ValueError('two\\nlines\\x1b[2J')", "ValueError: two lines[2J"),
    ("", "has no attribute 'Rules'"),
    ("Rules = dict", "it gives dict, not a Ruleset"),
    (BARGE + "class Rules(Ruleset): pass", "abstract"),
    (barge_with("def __init__(self): 1 / 0"), "ZeroDivisionError"),
    (barge_with("outlook = property(lambda self: self.nothing)"), "it has no “outlook”"),
    (barge_with("key = 7"), "“key” should be text"),
    (barge_with("key = 'a.b'"), "no dots"),
    (barge_with("endings = 'arrived'"), "“endings” should be a tuple"),
    (barge_with("beats = {}"), "“beats” is empty"),
    (barge_with("plan_type = Ship"), "subclass of Plan"),
    (barge_with("tables = {'winds': {'gale': {'low': 1, 'high': 2}}}"), "there is a gap at 3–6"),
    (barge_with("phrasebook = type(COMMON)().extended(key, PHRASES)"), "should extend COMMON"),
    (barge_with("sheet_maps = [{}]"), "should be a ShipMap or a CharacterMap"),
    (ship_map("paths={'sales': 'a'}"), "maps “sales”"),
    (ship_map("paths={'sails': 3}"), "should hold only text"),
    (ship_map("paths={'sails': 'a.-=b'}"), "cannot be written to"),
    (ship_map("paths={}, posts={'cook': 'a'}"), "unknown role “cook”"),
    (barge_with("key = 'rogue-trader'"), "“rogue-trader” is taken by a built-in ruleset"),
    (barge_with("key = 'Rogue_Trader'"), "“Rogue_Trader” is taken by a built-in ruleset"),
    (barge_with("key = 'Sky Barge'"), "is taken by the ruleset plug-in “sky-barge”"),
]


@pytest.mark.parametrize(("source", "cause"), BROKEN, ids=[cause for _, cause in BROKEN])
def test_a_broken_one_is_named_once_and_the_rest_load(site, caplog, source, cause):
    site.install("sky-barge", WHOLE)
    site.install("wreck", source)
    assert list(rulesets()) == [*OURS, "sky-barge"]
    assert all(rulesets()[key] is OURS[key] for key in OURS)
    (said,) = caplog.messages
    assert said.startswith("Skipped the ruleset plug-in “wreck” of the package plugin_wreck: ")
    assert cause in said


def test_json_stays_clean_of_the_warning_and_of_what_a_plug_in_prints(site):
    site.install("wreck", "print('Ahoy'); raise SystemExit")
    ran = site.run("forecast", EXAMPLES / "maw.toml", "--runs", "50", "--json")
    assert json.loads(ran.stdout)["runs"] == 50
    assert (ran.stderr.count("Skipped"), ran.stderr.count("Ahoy")) == (1, 1)


def test_a_worker_process_loads_the_same_rulesets_in_silence(site, capfd):
    site.install("sky-barge", WHOLE)
    site.install("wreck", "print('Ahoy'); raise SystemExit")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(ruleset_named, "sky-barge").result().key == "sky-barge"
    assert capfd.readouterr() == ("", "")


def test_the_server_names_it_and_starts_despite_its_house_rules(site, tmp_path):
    site.install("wreck", "raise OSError('no mast')")
    (folder := tmp_path / "house-rules").mkdir()
    (folder / "wreck.toml").write_text('ruleset = "wreck"')
    with ServerProcess(tmp_path, env=site.env) as server:
        assert "".join(server.output).count("“wreck” of the package plugin_wreck: OSError: no mast") == 1

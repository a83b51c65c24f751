"""A program written against 0.1.0 finds every name where it was."""

import json
import pickle
import subprocess
import sys
from importlib import import_module

import pytest

import voidhelm_rules
from tests.rules.release_0_1_0.record import HERE, parameters
from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules import engine, forecast
from voidhelm_rules.dice import seeded_die
from voidhelm_rules.prompts import Answer, Controls

RECORDED = json.loads((HERE / "names.json").read_text())


@pytest.mark.parametrize("module", RECORDED)
def test_every_name_imports_from_its_old_path_and_takes_its_old_arguments(module):
    for name, _, taken in (entry.partition(":") for entry in RECORDED[module].split()):
        thing = getattr(import_module(module), name)
        if taken:
            old = taken.replace("chronicle", "builder").split(",")
            now = next(filter(None, map(parameters, getattr(thing, "__mro__", [thing]))))
            assert now[: len(old)] == old, name


def test_each_way_of_importing_works_as_a_programs_first_line():
    program = """
import voidhelm_rules.chronicle
from voidhelm_rules import wording
from voidhelm_rules.forecast import Forecasting, CLEAR
from voidhelm_rules.game import *
from voidhelm_rules.chronicle import *
print(voidhelm_rules.chronicle.Chronicle.__name__, Chronicle.__name__, wording.ROLL, ABANDON)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.split() == ["EventBuilder", "EventBuilder", "roll", "abandon"], run.stderr


def test_a_name_that_never_existed_is_still_an_import_error():
    with pytest.raises(ImportError):
        from voidhelm_rules.game import Gaem  # noqa: F401


def test_a_pickle_that_names_an_old_path_loads():
    tally = forecast.Tally(runs=3)
    pickled = pickle.dumps(tally, protocol=0).replace(b"forecast.sampling", b"sampling")
    assert b"voidhelm_rules.sampling" in pickled
    assert pickle.loads(pickled) == tally


def test_a_live_table_can_still_be_made_and_driven_through_its_attributes():
    game = engine.Game.board(RULESETS["rogue-trader"], plan_of(example("prepared")), "seed", Controls())
    table = engine.LiveTable(save=game.save, chronicle=game.chronicle, draw=seeded_die, events=[])
    acted = []
    table.answer, table.by, table.action, table.act = Answer(option="go_on"), "Ada", "pray", acted.append
    assert table.choose(voidhelm_rules.rogue_trader.damage.CRIPPLED) == "go_on"
    assert (acted, table.chronicle) == (["pray"], game.builder)
    assert table.events[0].text.en.endswith("Ada answered “Go on”.")


def public_modules(package):
    yield package
    for name in package.__all__:
        member = getattr(package, name, None)
        if member is None and hasattr(package, "__path__"):
            member = import_module(f"{package.__name__}.{name}")
        assert member is not None, f"{package.__name__} has no {name}"
        if isinstance(member, type(sys)):
            yield from public_modules(member)


def test_every_public_module_declares_names_that_it_has():
    modules = {module.__name__ for module in public_modules(voidhelm_rules)}
    assert {"voidhelm_rules.table", "voidhelm_rules.engine.audit", "voidhelm_rules.voidship.plan"} <= modules

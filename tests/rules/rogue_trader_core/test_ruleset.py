"""What the ruleset gives the dialog, the star chart and `verify`, and what it takes from Voidhelm."""

import ast
from importlib import import_module
from importlib.resources import files
from importlib.util import resolve_name
from inspect import ismodule

import pytest

import voidhelm_rules
from tests.rules.release_0_1_0.test_same_names import public_modules
from tests.rules.rogue_trader_core.ship import RULESET, voyage
from tests.rules.scripted import plan_of
from voidhelm_rules.engine import Game, Rules
from voidhelm_rules.engine.audit import Discrepancy, audit
from voidhelm_rules.errors import BadInput
from voidhelm_rules.form import Form
from voidhelm_rules.prompts import Controls

PACKAGE = "voidhelm_rules.rogue_trader_core"
RULES, SAY = Rules.of(RULESET), RULESET.all_phrases


def borrowed(source):
    """Each (module, name) that it takes from outside its own package, by import or as `module.name`."""
    nodes, modules = list(ast.walk(ast.parse(source))), {}
    assert not [node for node in nodes if isinstance(node, ast.Import)]
    for node in (node for node in nodes if isinstance(node, ast.ImportFrom)):
        module = resolve_name("." * node.level + (node.module or ""), PACKAGE)
        if module.startswith("voidhelm") and not module.startswith(PACKAGE):
            for each in node.names:
                yield module, each.name
                if ismodule(thing := getattr(import_module(module), each.name)):
                    modules[each.asname or each.name] = thing.__name__
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in modules:
            yield modules[node.value.id], node.attr


def test_it_uses_only_what_is_public_to_a_plug_in():
    public = {(module.__name__, name) for module in public_modules(voidhelm_rules) for name in module.__all__}
    sources = [file.read_text("utf-8") for file in files(PACKAGE).iterdir() if file.name.endswith(".py")]
    used = {each for source in sources for each in borrowed(source)}
    assert ("voidhelm_rules.voidship.stages", "Route") in used
    assert used - public == set()


def fields(draft):
    form = Form(SAY, draft, RULESET.plan_type)
    RULESET.form(form, RULES.tables)
    return {field.path: field for section in form.sections for field in section.fields}


@pytest.mark.parametrize(
    ("route", "note"),
    [
        ({}, "Open warp: +20 to steering"),
        ({"charts": "none"}, "Unknown passage: −10 to steering"),
        ({"charts": "none", "passage": "familiar"}, "Very familiar route: +30 to steering"),
        ({"charts": "go", "base_days": "1e"}, None),
    ],
)
def test_the_dialog_says_which_passage_counts(route, note):
    shown = fields({"route": route})["route.passage"].note
    assert (shown and shown.en) == note


def test_the_dialog_asks_for_every_skill_that_an_event_tests():
    tested = {event.test.skill for event in RULES.tables.events.values() if event.test}
    assert {f"officers.0.skills.{skill}" for skill in tested} <= set(fields({}))


@pytest.mark.parametrize(
    ("route", "look"),
    [
        ({"base_days": 7, "charts": "best"}, (0, 3, "A short haul · Established route · Best charts")),
        ({"base_days": 43, "charts": "none"}, (3, 0, "Across a sector · Unknown passage · Uncharted")),
        ({"distance": "within", "passage": "gone"}, (0, 1, "Open warp · Common charts")),
    ],
)
def test_the_map_keeps_a_lanes_base_days_from_players(route, look):
    danger, charted, text = RULES.lanes.look(route, None, None)
    assert (danger, charted, text.en) == look


def test_a_lanes_passage_is_checked():
    assert RULES.lanes.check({"passage": "Adverse"}) == {"passage": "adverse"}
    with pytest.raises(BadInput, match=r"route\.passage"):
        RULES.lanes.check({"passage": "bumpy"})


@pytest.mark.parametrize(("base", "warnings"), [(90, 0), (91, 1)])
def test_the_warning_about_supplies_keeps_the_base_days_too(base, warnings):
    plan = plan_of(voyage({"base_days": base}, rulings={"supplies": True}))
    said = [text.en for text in RULESET.route_warnings([plan], SAY)]
    assert said == ["Supplies may not last the way. The ship has enough for 180 days."] * warnings


@pytest.mark.parametrize("figure", ["off_target", "alls_well", "warp_storm", "morale_lost"])
def test_verify_finds_a_changed_figure(figure):
    game = Game.board(
        RULESET, plan_of(voyage()), "1", Controls(pace="orders", waved_through=[*RULES.tables.encounters])
    )
    game.proceed()
    audit(game.events, ruleset=RULESET)
    figures = game.events[-1].figures
    figures[figure] = figures.get(figure, 0) + 1
    with pytest.raises(Discrepancy, match=figure):
        audit(game.events, ruleset=RULESET)

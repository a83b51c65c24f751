import pytest

from tests.rules.scripted import RULESETS, example
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.form import Form

RULESET = RULESETS["black-crusade"]


def fields(draft):
    form = Form(RULESET.phrasebook, draft, RULESET.plan_type)
    RULESET.form(form, Rules.of(RULESET).tables)
    return {field.path: field for section in form.sections for field in section.fields}


def test_the_dialog_names_the_chart_that_counts_and_suggests_charted_systems():
    shown = fields(example("charted-lanes"))
    assert shown["route.charts"].note.en == "The Xylan run covers both ends: Best charts."
    assert "Hethgard" in shown["route.destination"].suggestions
    assert [shown[f"ship.charts.1.systems.{row}"].value for row in range(3)] == ["Castobel", "Xylan", ""]
    assert shown["ship.charts.2.name"].value == ""


@pytest.mark.parametrize(("orders", "shown"), [({}, False), ({"ritual": "willpower"}, True)])
def test_a_clan_ritual_needs_a_ritual(orders, shown):
    assert ("orders.clan_ritual" in fields({"orders": orders})) is shown


def test_a_half_typed_draft_is_shown_as_it_stands():
    charts = [{"name": "{La"}, {"name": "B", "quality": "go", "systems": ["", "X"]}]
    shown = fields({"ship": {"charts": charts}, "route": {"base_days": "1e", "origin": "X"}})
    assert (shown["route.base_days"].value, shown["route.charts"].note) == ("1e", None)

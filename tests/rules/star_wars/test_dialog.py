import pytest

from tests.rules.scripted import RULESETS, example
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.form import Form

RULESET = RULESETS["star-wars-d6"]


def fields(draft):
    form = Form(RULESET.phrasebook, draft, RULESET.plan_type)
    RULESET.form(form, Rules.of(RULESET).tables)
    return {field.path: field for section in form.sections for field in section.fields}


def test_the_dialog_shows_die_codes_and_each_officer_s_points():
    shown = fields(example("star-wars"))
    assert shown["officers.0.skills.astrogation"].value == "4D+2"
    assert shown["officers.0.force_points"].label.en == "Smuggler’s Force Points"
    assert "officers.1.force_points" not in shown


@pytest.mark.parametrize(
    ("draft", "familiarity", "astromech"),
    [({}, True, False), ({"route": {"hasty": True}, "ship": {"nav_computer": False}}, False, True)],
)
def test_fields_that_do_not_apply_are_left_out(draft, familiarity, astromech):
    shown = fields(draft)
    assert ("route.familiarity" in shown, "ship.astromech" in shown) == (familiarity, astromech)


def test_a_half_typed_draft_is_shown_as_it_stands():
    draft = {"ship": {"hyperdrive": "x1/", "damage": "li"}, "officers": [{"skills": {"repair": "4D+"}}]}
    shown = fields(draft)
    assert (shown["ship.hyperdrive"].value, shown["officers.0.skills.repair"].value) == ("x1/", "4D+")

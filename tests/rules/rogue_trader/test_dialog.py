import pytest

from tests.rules.rogue_trader.ship import voyage
from tests.rules.scripted import RULESETS, plan_of
from voidhelm_rules.form import Form

RULESET = RULESETS["rogue-trader"]
TABLES = plan_of(voyage()).tables


def fields(draft):
    form = Form(RULESET.speaking(TABLES), draft, RULESET.plan_type)
    RULESET.form(form, TABLES)
    return {field.path: field for section in form.sections for field in section.fields}


@pytest.mark.parametrize(
    ("draft", "shown"),
    [
        ({}, {"route.distance"}),
        ({"route": {"destination": "maw"}}, set()),
        ({"route": {"destination": "cauldron", "distance": "across"}}, {"route.distance", "route.crossed"}),
        ({"orders": {"chart_route": True}}, {"route.distance", "orders.date_class"}),
    ],
)
def test_a_field_is_shown_only_when_it_counts(draft, shown):
    assert set(fields(draft)) & {"route.distance", "route.crossed", "orders.date_class"} == shown


def test_the_dialog_says_what_it_makes_of_the_region_and_the_components():
    found = fields(voyage(route={"destination": "cauldron"}, components=["markov II", "Barracks"]))
    assert found["route.destination"].note.en == "Surly route; Astronomican Shrouded"
    assert found["ship.components.0"].note.en == "Taken for: Markov 2 Warp Engine"
    assert found["ship.components.1"].note.en == "No effect on the voyage"

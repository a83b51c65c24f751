from tests.rules.rogue_trader.ship import voyage
from tests.rules.scripted import RULESETS, plan_of

RULESET = RULESETS["rogue-trader"]


def precautions(**changes):
    found = RULESET.precautions(plan_of(voyage(**changes)), RULESET.phrasebook)
    return {precaution.label.en: precaution.changes for precaution in found}


def test_only_better_charts_are_suggested():
    changes = precautions(route={"charts": "good"}).values()
    assert [each["route.charts"] for each in changes if "route.charts" in each] == ["best"]


def test_a_field_or_an_engine_replaces_the_old_one_and_anything_else_is_added():
    found = precautions(components=["Gellar Field", "warp sextant"])
    assert found["Warpsbane Hull in place of Gellar Field"] == {
        "ship.components": ["warp sextant", "Warpsbane Hull"]
    }
    assert found["Add: Runecaster"] == {"ship.components": ["Gellar Field", "warp sextant", "Runecaster"]}
    assert "Add: Warp Sextant" not in found


def test_only_orders_that_are_not_in_force_are_suggested():
    orders = {"Wait out bad omens", "Press on past bad omens", "House rituals"}
    assert orders & set(precautions()) == {"Press on past bad omens", "House rituals"}
    assert orders & set(precautions(orders={"bad_omens": "press-on", "house_rituals": True})) == {
        "Wait out bad omens"
    }


def test_the_sickness_ruling_is_blamed_only_while_it_is_on():
    def blamed(spreads):
        plan = plan_of(voyage(rulings={"sickness_spreads_after_exit": spreads}))
        return [each.changes for each in RULESET.blamed_rulings(plan, RULESET.phrasebook)]

    assert (blamed(True), blamed(False)) == ([{"rulings.sickness_spreads_after_exit": False}], [])

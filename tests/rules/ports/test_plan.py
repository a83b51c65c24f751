"""What a place offers, what it quotes, and what it refuses."""

import pytest

from tests.rules.ports.calling import LANES, WRECK, freighter, voidship
from tests.rules.scripted import plan_of, rules_for
from tests.sky_barge import SkyBarge
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput
from voidhelm_rules.form import Form

ASHORE = "physicians exorcism paid_leave shore_leave supplies"


def form_of(call, house_rules=None):
    rules = rules_for(call, house_rules)
    form = Form(rules.ruleset.speaking(rules.tables), call, rules.ruleset.plan_type)
    rules.ruleset.form(form, rules.tables)
    return {section.key: section for section in form.sections}


def quotes(call, house_rules=None):
    fields = form_of(call, house_rules)["services"].fields
    return {field.path.removeprefix("port."): field.note and field.note.en for field in fields}


@pytest.mark.parametrize(
    ("kind", "offered"),
    [
        ("port", f"repairs own_repairs {ASHORE} hire press_gang prison charts"),
        ("settled", f"own_repairs {ASHORE} forage hire press_gang prison"),
        ("empty", "own_repairs camp forage"),
        ("void", "own_repairs"),
    ],
)
@pytest.mark.parametrize("ruleset", ["rogue-trader", "black-crusade", "rogue-trader-core"])
def test_each_kind_of_place_has_its_services(ruleset, kind, offered):
    assert list(quotes(voidship(WRECK, ruleset, kind=kind, lanes=LANES))) == offered.split()


def test_a_sound_ship_is_offered_nothing():
    services = form_of(voidship())["services"]
    assert not services.fields
    assert "needs nothing" in services.summary[0].en


def test_time_cost_and_chance_are_shown_before_anything_is_ticked():
    shown = quotes(voidship(WRECK | {"hull": 18}, weeks=1))
    assert shown["repairs"] == "12 days. Acquisition at −10 for each 5 Hull, so 3 tests. 30% chance each."
    assert shown["own_repairs"].endswith(" 50% chance.")
    assert shown["press_gang"].endswith(" 9% chance.")
    assert (shown["shore_leave"], shown["prison"]) == ("14 days. Free.", "7 days. Costs 10 Morale.")
    assert quotes(voidship(WRECK, profit_factor=None))["hire"] == "7 days. Acquisition at +20."
    assert quotes(voidship(WRECK, profit_factor=90))["hire"] == "7 days. Acquisition at +20. It cannot fail."


def test_the_chance_of_the_crews_repairs_is_exact():
    plan = plan_of(voidship(WRECK, own_repairs=True, weeks=2))
    week = [(1 + abs(50 - face) // 10) * (1 if face <= 50 else -1) for face in range(1, 101)]
    exact = sum(first + second >= 0 for first in week for second in week) / 10_000
    assert plan.quote("own_repairs", rules_for(voidship()).ruleset.phrasebook).chance == exact


def test_a_freighter_is_quoted_each_repair():
    shown = quotes(freighter({"damage": "heavy"}, price=100_000, berths=8, days=60))
    assert "Heavy damage (Moderate, 31% a try): 15,000 credits" in shown["repairs"]
    assert (shown["restock"], shown["docking"]) == (
        "No delay. 4,800 credits.",
        "For the whole stay. 50 credits a day.",
    )
    assert list(quotes(freighter({"damage": "heavy"}, kind="void"))) == ["repairs"]


def test_a_field_with_a_fault_stays_on_the_form():
    form = form_of(voidship(WRECK, profit_factor="lots", own_repairs=True, weeks=99))
    assert {"port.profit_factor", "port.weeks"} <= {f.path for each in form.values() for f in each.fields}


def test_house_rules_can_take_a_service_away():
    assert "prison" not in quotes(voidship(WRECK), {"services": {"prison": False}})


def test_what_cannot_be_had_is_left_out_with_a_warning():
    call = voidship({"hull": 3}, kind="void", own_repairs=True, repairs=True)
    (warning,) = plan_of(call).warnings(rules_for(call).ruleset.phrasebook)
    assert warning.en == "Repairs in the yard is left out, as this place does not offer it."


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (voidship(repairs=True), "port"),
        (voidship(WRECK, repairs=True, profit_factor=None), "port.profit_factor"),
        (voidship(WRECK, kind="moon"), "port.kind"),
        (voidship(WRECK, hire=True, population="teeming"), "port.population"),
        (voidship(WRECK, own_repairs=True, weeks=27), "port.weeks"),
        (voidship(charts="Home run", lanes=LANES), "port.charts"),
        (voidship({"hull": 31}, repairs=True), "ship.hull"),
        (freighter(restock=True, berths=4), "port.days"),
    ],
)
def test_a_call_that_cannot_be_played_names_its_fault(call, key):
    with pytest.raises(BadInput) as refused:
        plan_of(call)
    assert [problem.key for problem in refused.value.problems] == [key]


def test_a_ruleset_need_have_no_port():
    assert Rules.of(SkyBarge()).port is None

"""Each known ability, and each kind that people can make."""

import pytest

from tests.rules.black_crusade import ship as raider
from tests.rules.rogue_trader.ship import CAPTAIN, DAYS, NAVIGATOR, asked, meet, play, rolled, targets, voyage
from tests.rules.scripted import RULESETS, Scripted, plan_of
from tests.rules.star_wars import ship as freighter
from voidhelm_rules.errors import BadInput
from voidhelm_rules.forecast.odds import report
from voidhelm_rules.forecast.sampling import sample

CHECK = [(100, 55), *DAYS]
"""A steering check that passes at the usual 60."""
LUCK = {"name": "Luck", "reroll": True}


def crew(*abilities, captain=(), **navigator):
    return [NAVIGATOR | {"abilities": abilities} | navigator, CAPTAIN | {"abilities": captain}]


def steer(dice, officers, answers=None, **changes):
    return play("steering_check", dice, answers, officers=officers, **changes)


def terms(test):
    return {term.label.en: term.value for term in test.modifiers}


@pytest.mark.parametrize(
    ("typed", "name", "bonus"),
    [
        ("nomadic house", "Nomadic House", 10),
        ("Talented (Navigation [Warp])", "Nomadic House", 10),
        ("Foreshadowing (Master)", "Foreshadowing", 10),
        ("Warp Guide/Navigator Primaris", "Warp Guide", 5),
        ("Inward View (Adept)", "Inward View", 5),
        ("Inward View - master", "Inward View (Master)", 10),
        ("Good Navis Prima", "Navis Prima (good)", 10),
        ("Navis Prima (Best)", "Navis Prima (best)", 20),
    ],
)
def test_a_known_ability_adds_to_every_steering_check_under_its_own_name(typed, name, bonus):
    checks = rolled(steer(CHECK * 2, crew(typed)), "steering")
    assert [(each.target, terms(each)[name]) for each in checks] == [(60 + bonus, bonus)] * 2


@pytest.mark.parametrize("typed", ["Inward View (Novice)", "Navis Prima", "Foreshadow", "Talented (Charm)"])
def test_a_name_that_gives_nothing_draws_a_warning(typed):
    run = steer(CHECK, crew(typed))
    assert targets(run, "steering") == [60]
    assert typed in run.told("ability.idle")[0].text.en


def test_an_ability_is_its_owners_alone_and_counts_once():
    assert targets(steer(CHECK, crew(captain=["Nomadic House"])), "steering") == [60]
    assert targets(steer(CHECK, crew("Nomadic", on_sheet={"nomadic": True})), "steering") == [70]
    assert targets(steer(CHECK, crew(on_sheet={"nomadic": False})), "steering") == [60]


def test_exceptional_leader_helps_someone_else_once_a_round():
    run = meet("breakers", [40, 10, *CHECK, *CHECK], officers=crew(captain=["Exceptional Leader"]))
    assert terms(rolled(run, "lookout")[0]) == {"Exceptional Leader (Captain)": 10}
    assert targets(run, "steering") == [60, 70]
    assert targets(steer(CHECK, crew("Exceptional Leader")), "steering") == [60]


def test_a_carto_artifex_helps_the_navigators_watch():
    run = meet("breakers", [40, 10, *CHECK], officers=crew(captain=["Carto-Artifex"]))
    assert (targets(run, "lookout"), targets(run, "steering")) == ([50], [60])


def test_a_scarce_ability_is_not_spent_on_the_auguries():
    assert targets(play("auguries", [10], officers=crew("Foreshadowing")), "auguries") == [55]


def test_a_bonus_for_once_a_voyage_can_be_saved_and_is_then_gone():
    charm = {"name": "Saint’s finger", "bonus": 20, "once_a": "Voyage", "tests": "Navigation (Warp)"}
    run = steer(CHECK * 3, crew(charm), {"ability": ["save", "use"]})
    assert targets(run, "steering") == [60, 80, 60]
    assert [prompt.seat for prompt in asked(run, "ability")] == [0, 0]


def test_a_reroll_comes_before_fate_is_offered_and_only_after_a_failure():
    run = steer([*CHECK, 90, 20, *DAYS], crew(LUCK, fate=1))
    told = [(each.total, each.again and each.again.en) for each in rolled(run, "steering")]
    assert told == [(55, None), (90, None), (20, "Luck: rolled again")]
    assert not asked(run, "fate_failure")


def test_the_least_scarce_reroll_goes_first_and_a_test_gets_only_one():
    officers = crew(LUCK | {"once_a": "voyage"}, {"name": "Habit", "reroll": True, "once_a": "round"})
    run = steer([75, 75, *DAYS, 90, 90], officers)
    assert [each.again.en for each in run.of_kind("test") if each.again] == ["Habit: rolled again"] * 2
    assert rolled(run, "lookout")[-1].again


def test_a_reroll_for_once_a_voyage_is_kept_until_a_failure():
    run = steer([*CHECK, 90, 20, *DAYS, 65, *DAYS], crew(LUCK | {"once_a": "voyage"}))
    assert [each.total for each in rolled(run, "steering")] == [55, 90, 20, 65]


def test_a_steady_bonus_can_make_a_ship_steerable():
    route = {"charts": "none", "destination": "Ragged Worlds"}
    assert play("astronomican", [45], route=route).save.ending == "abandoned"
    hand = NAVIGATOR["skills"] | {"navigation_warp": 45}
    run = play("astronomican", [45], route=route, officers=crew("Navis Prima (best)", skills=hand))
    assert run.beat == "steering_check"


def test_house_rules_add_change_and_remove_abilities():
    rows = {"star_born": {"name": "Star-born", "bonus": 7}, "Warp Guide": {"bonus": 1}, "nomadic": False}
    run = steer(CHECK, crew("starborn", "Warp Guide", "Nomadic House"), house_rules={"abilities": rows})
    assert targets(run, "steering") == [68]


def test_black_crusade_counts_an_ability_once_on_the_rituals_reroll():
    file = raider.voyage()
    file["officers"][0]["abilities"] = ["Nomadic House"]
    assert raider.targets(Scripted(file, [98, 10], beat="steering", state={"rerolls": 1})) == [60, 60]


def test_in_star_wars_a_bonus_lowers_the_difficulty_and_a_reroll_throws_every_die():
    droid = {"name": "Old charts", "bonus": 1, "reroll": True, "tests": ["astrogation"]}
    run = freighter.fly([2, 2, 2, *freighter.MISS], pilot={"abilities": [droid]})
    assert (freighter.targets(run), freighter.totals(run), run.save.ending) == ([12, 12], [6, 12], "arrived")


@pytest.mark.parametrize(
    ("ability", "key", "cause"),
    [
        ({"bonus": 5, "tests": "stearing"}, "tests.0", "did you mean “steering”"),
        ({"bonus": 500}, "bonus", "at most 60"),
        ({"bonus": 5, "once_a": "week"}, "once_a", "round, voyage"),
    ],
)
def test_a_faulty_ability_is_refused_by_its_key(ability, key, cause):
    with pytest.raises(BadInput) as bad:
        plan_of(voyage(crew({"name": "Knack"} | ability)))
    (problem,) = bad.value.problems
    assert (problem.key, cause in problem.cause) == (f"officers.0.abilities.0.{key}", True)


def test_the_odds_name_each_ability_and_count_it():
    ruleset, route = RULESETS["rogue-trader"], {"charts": "poor"}
    plain, able = (
        report(ruleset, plan := plan_of(voyage(officers, route)), sample(ruleset, plan, 300, "1"))
        for officers in (crew(), crew("Navis Prima (best)", captain=["Exceptional Leader"]))
    )
    assert [text.en for text in able.assumptions[-2:]] == [
        "Navigator has Navis Prima (best). +20 to Navigation (Warp).",
        "Captain has Exceptional Leader. +10 to any test by someone else, once a round.",
    ]
    assert able.mean["checks"] < 0.8 * plain.mean["checks"]


def test_nobody_helps_the_crew_to_see_through_faked_omens():
    officers, orders = crew(captain=[{"name": "Zeal", "bonus": 9, "helps": "anyone"}]), {"augury": "deceive"}
    run = play("auguries", [1, 99], officers=officers, orders=orders)
    assert (targets(run, "auguries"), targets(run, "doubt")) == ([59], [30])


def test_each_trial_counts_as_the_test_of_the_soul():
    officers = crew({"name": "Faith", "bonus": 9, "tests": "Test of the Soul"})
    run = meet("incursion", [1, 1], officers=officers, rulings={"soul_trials": True})
    assert terms(run.of_kind("test")[0])["Faith"] == 9

"""When officers are called to their duties, and what each duty brings."""

import pytest

from tests.rules.black_crusade import ship as raider
from tests.rules.engine.at_table import answer, of_kind, waiting
from tests.rules.rogue_trader.ship import CAPTAIN, DAYS, NAVIGATOR, asked, play, rolled, said, targets, voyage
from tests.rules.scripted import RULESETS, example, plan_of
from tests.rules.star_wars import ship as freighter
from voidhelm_rules.errors import BadInput
from voidhelm_rules.forecast.sampling import sample

ON = {"duties": True}
EXTRA = NAVIGATOR | {"player": False}


@pytest.mark.parametrize(
    ("state", "rulings", "is_called"),
    [
        ({"checks": 3, "met": {"storm": 1}}, ON, False),
        ({"checks": 4}, ON, True),
        ({"checks": 2, "met": {"storm": 1, "current": 1}}, ON, True),
        ({"checks": 9, "duties_called": True}, ON, False),
        ({"checks": 9}, {}, False),
    ],
)
def test_a_long_or_troubled_voyage_calls_for_duties_once(state, rulings, is_called):
    assert bool(asked(play("steering_check", [], state=state, rulings=rulings), "duty")) == is_called


@pytest.mark.parametrize(
    ("skill", "duty"),
    [
        ("charm", "crew"),
        ("tech_use", "geller"),
        ("trade_astrographer", "navigator"),
        ("pilot", "helm"),
        ("medicae", "sick_bay"),
        ("scrutiny", "watch"),
    ],
)
def test_the_usual_duty_is_what_an_officer_is_best_at_and_only_a_pass_counts(skill, duty):
    officers = [EXTRA, {"name": "Mate", "skills": {skill: 50}}]
    passed = play("duties", [50, *[3] * (duty == "crew")], officers=officers, tracks={"morale": 90})
    assert (passed.state["duties_done"], passed.tracks["morale"]) == ([duty], 93 if duty == "crew" else 90)
    failed = play("duties", [51], officers=officers)
    assert (failed.state["duties_done"], len(said(failed, "duty.failed"))) == ([], 1)


@pytest.mark.parametrize(
    ("duty", "beat", "state", "dice", "label", "target"),
    [
        ("crew", "encounter", {"coming": "sickness"}, [6, 1], "insanity", 40),
        ("geller", "encounter", {"coming": "sickness"}, [9, 1], "corruption", 40),
        ("geller", "test_of_the_soul", {}, [1], "soul", 45),
        ("navigator", "steering_check", {}, [1, *DAYS], "steering", 65),
        ("helm", "storm_round", {"storm": True}, [1], "storm", 60),
        ("sick_bay", "encounter", {"coming": "sickness"}, [1, 1], "illness", 40),
        ("watch", "encounter", {"coming": "breakers"}, [1], "lookout", 50),
    ],
)
def test_a_duty_that_was_done_helps_its_tests(duty, beat, state, dice, label, target):
    assert targets(play(beat, dice, state=state | {"duties_done": [duty]}), label) == [target]


def test_an_officer_may_choose_another_duty_and_two_passes_close_it():
    officers = [EXTRA, {"name": "Mate", "skills": {"pilot": 50, "medicae": 40}}]
    assert play("duties", [1], {"duty": "1"}, officers=officers).state["duties_done"] == ["sick_bay"]
    run = play("duties", [1], state={"duties_done": ["helm", "helm"]}, officers=officers)
    assert run.state["duties_done"][-1] == "sick_bay"


def test_a_duty_that_someone_has_tried_is_not_the_next_officers_usual_one():
    twins = [{"name": name, "skills": {"pilot": 50, "medicae": 40}} for name in "AB"]
    assert play("duties", [1, 1], officers=[EXTRA, *twins]).state["duties_done"] == ["helm", "sick_bay"]


def test_each_player_clicks_once_and_anyone_can_send_the_rest_to_their_usual_duties():
    officers = [NAVIGATOR | {"fate": 2}, CAPTAIN, {"name": "Absent"}, {"name": "Servitor", "player": False}]
    game = waiting(voyage(officers), "duties", {"needed": 20}, [99, 99, 99])
    assert (game.save.prompt.text.en, game.save.prompt.seat) == ("How does Navigator help?", None)
    answer(game, "0")
    assert game.save.prompt.text.en == "How does Captain help?"
    assert game.save.prompt.options[0].label.en == (
        "Steadying the crew (Charm 60): +10 to Resisting madness and Command, and 1d5 Morale back"
    )
    answer(game, "usual")
    assert [test.who.en for test in of_kind(game, "test")] == ["Navigator", "Captain", "Absent"]
    assert game.save.prompt.key == "test.steering"


def test_house_rules_add_a_duty_and_a_faulty_one_is_refused():
    feast = {"name": "A feast", "skills": "Deceive", "tests": "Steering", "bonus": 3}
    rules = {"duties": {"feast": feast}}
    run = play("duties", [70, 1, *DAYS], officers=[EXTRA, CAPTAIN], house_rules=rules)
    assert rolled(run, "steering")[0].modifiers[-1].label.en == "A feast"
    with pytest.raises(BadInput, match=r"duties\.feast\.restores"):
        plan_of(voyage(), {"duties": {"feast": feast | {"restores": {"fate": "1d5"}}}})


@pytest.mark.parametrize(
    ("state", "is_called"),
    [({"day": 15, "met": {"clear": 3}}, False), ({"day": 20}, True), ({"met": {"threat": 2}}, True)],
)
def test_black_crusade_calls_for_duties_on_a_long_or_troubled_passage(state, is_called):
    run = raider.stage("passage", [], state={"duration": 60} | state, rulings=ON)
    assert bool(raider.asked(run, "duty")) == is_called


def test_black_crusades_duties_help_their_tests():
    run = raider.stage("duties", [50, 55, 4], state={"duration": 60}, tracks={"morale": 50})
    assert (run.state["duties_done"], run.tracks["morale"]) == (["navigator", "crew"], 54)
    assert raider.targets(raider.stage("leaving", [1], state={"duties_done": ["navigator"]})) == [25]


@pytest.mark.parametrize(("is_down", "choice", "target"), [(False, "0", 12), (True, "1", 11)])
def test_in_star_wars_everyone_lends_a_hand_after_a_mishap(is_down, choice, target):
    state = {"met": {"cut_out": 1}, "drive_down": is_down, "remaining": 5}
    file, beat = freighter.voyage(rulings=ON), "repair" if is_down else "astrogation"
    run = freighter.Scripted(file, freighter.PASS * 2, {"duty": choice}, beat, state)
    assert freighter.targets(run) == [8, target]


@pytest.mark.parametrize(("ship", "least", "most"), [("prepared", 0.85, 1), ("reckless", 0, 0.3)])
def test_a_prepared_ship_still_seldom_comes_to_grief_and_a_reckless_one_still_does(ship, least, most):
    ruleset = RULESETS["rogue-trader"]
    tally = sample(ruleset, plan_of(example(ship) | {"rulings": ruleset.new_rulings}), 400, "1")
    assert least <= tally.share("arrived")[0] <= most


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_each_duty_has_tellings_for_a_pass_and_a_failure(ruleset):
    for key in ruleset.tables["duties"]:
        assert all(f"telling.duty.{key}.{result}.2" in ruleset.phrasebook for result in ("passed", "failed"))

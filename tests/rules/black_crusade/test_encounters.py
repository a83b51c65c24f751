import pytest

from tests.rules.black_crusade.ship import (
    NAVIGATOR,
    asked,
    last_leg,
    levels,
    public,
    said,
    stage,
    targets,
    tellings,
)
from voidhelm_rules.prompts import Answer
from voidhelm_rules.table import REROLL, VETO

ROWS = {
    "calamity": (1, 5, [1]),
    "disaster": (6, 15, [1]),
    "threat": (16, 30, [1, 10]),
    "misfortune": (31, 60, [1, 1]),
    "opportunity": (61, 80, [1]),
    "clear": (81, 100, []),
}


def chapters(run):
    return [chapter.key for chapter in run.of_kind("chapter") if chapter.encounter]


@pytest.mark.parametrize("row", ROWS)
def test_both_ends_of_each_row(row):
    low, high, dice = ROWS[row]
    for roll in (low, high):
        run = last_leg([(100, roll), *dice])
        assert (run.beat, run.state["met"]) == ("leaving", {row: 1})
        assert len(asked(run, f"approval.{row}")) == (row != "clear")


@pytest.mark.parametrize(("days", "rolls"), [(1, 1), (5, 1), (9, 1), (10, 2), (14, 2), (50, 10)])
def test_one_roll_for_each_five_full_days(days, rolls):
    run = stage("passage", [90] * rolls, state={"duration": days})
    assert (run.beat, run.state["met"]) == ("leaving", {"clear": rolls})


@pytest.mark.parametrize(
    ("verdict", "dice", "met"),
    [(VETO, [], {}), (REROLL, [90], {"clear": 1}), ("disaster", [1], {"disaster": 1})],
)
def test_the_gm_can_veto_reroll_or_swap(verdict, dice, met):
    run = last_leg([3, *dice], {"approval.calamity": verdict})
    assert (run.beat, run.state["met"], len(run.of_kind("override"))) == ("leaving", met, 1)


@pytest.mark.parametrize("forewarned", [False, True])
@pytest.mark.parametrize("row", ROWS)
def test_stage_iii_warns_of_the_three_worst_rows(row, forewarned):
    low, _, dice = ROWS[row]
    run = last_leg([low, *dice], state={"forewarned": forewarned})
    assert len(run.told("passage.warning")) == (forewarned and low <= 30)


@pytest.mark.parametrize(
    ("eases", "forewarned", "dice", "row"),
    [
        (False, True, [61, 1], "opportunity"),
        (True, False, [61, 1], "opportunity"),
        (True, True, [61], "clear"),
        (True, True, [100], "clear"),
        (True, True, [1, 1, 10], "threat"),
    ],
)
def test_charting_eases_encounters_only_by_ruling(eases, forewarned, dice, row):
    run = last_leg(dice, state={"forewarned": forewarned}, rulings={"charting_eases_encounters": eases})
    assert run.state["met"] == {row: 1}


def test_an_eased_roll_does_not_give_stage_iii_away():
    eased, plain = (
        last_leg([roll], state={"forewarned": forewarned}, rulings={"charting_eases_encounters": True})
        for roll, forewarned in ((70, True), (90, False))
    )
    assert public(eased) == public(plain)


@pytest.mark.parametrize("row", list(ROWS)[:-1])
def test_each_row_has_twelve_events_and_approval_settles_which(row):
    low, _, dice = ROWS[row]
    run = last_leg([low, *dice])
    offered = [telling.text.en for telling in asked(run, f"approval.{row}")[0].tellings]
    assert (len(set(offered)), tellings(run), asked(run, "event")) == (12, offered[:1], [])


@pytest.mark.parametrize(("words", "told"), [("", "A Daemon Prince"), (" It {bows}.", "It {bows}.")])
def test_the_gm_picks_an_event_or_rewrites_it(words, told):
    answer = Answer(option="calamity", telling="event.calamity.prince", text=words)
    run = last_leg([3, 1], {"approval.calamity": answer})
    assert tellings(run)[0].startswith(told)
    assert levels(run) == (30, 100, 100)


def test_a_row_with_no_events_takes_the_gms_words():
    answers = {"event": Answer(option="own", text="Teeth.")}
    run = last_leg([3], answers, house_rules={"encounters": {"calamity": {"stock_events": False}}})
    assert said(run, "passage.words") == ["Teeth."]


def test_the_gm_sees_the_telling_of_a_swap_and_of_an_escalation():
    swap = Answer(option="disaster", telling="event.calamity.prince")
    for run in (last_leg([3, 1], {"approval.calamity": swap}), last_leg([20, 1, 56, 1])):
        (preview,) = asked(run, "approval.disaster")
        assert (len(preview.options), preview.tellings[0].text.en) == (1, tellings(run)[-1])


def test_the_gm_attaches_several_losses():
    attach = [Answer(option="hull", number=3), "crew"]
    answers = {"approval.calamity": Answer(option="calamity", number=8), "attach": attach}
    assert levels(last_leg([3, 1], answers)) == (22, 97, 100)


@pytest.mark.parametrize(("track", "ending"), [("crew", "lost"), ("morale", "lost"), ("hull", None)])
def test_no_crew_or_no_morale_loses_the_ship(track, ending):
    answers = {"approval.calamity": Answer(option="calamity", number=100), "attach": track}
    assert last_leg([3, 1], answers).save.ending == ending


def test_a_lost_ship_counts_its_whole_duration_and_moves_the_clock_by_the_days_sailed():
    run = stage("passage", [40, 1, 9], state={"duration": 30}, tracks={"morale": 9})
    assert (run.save.ending, run.figures["ship_days"], run.figures["real_days"]) == ("lost", 30, 60)


@pytest.mark.parametrize(
    ("answer", "dice", "after"),
    [
        ([], [], (100, 93)),
        ("crew", [], (93, 100)),
        (Answer(option="morale", number=2), [], (100, 98)),
        (Answer(option="crew_unless_led", number=0), [], (100, 100)),
        ("morale_unless_led", [55], (100, 100)),
        ("crew_unless_led", [56], (93, 100)),
    ],
)
def test_misfortune(answer, dice, after):
    run = last_leg([40, 1, (10, 7), *dice], {"misfortune": answer})
    assert (run.beat, levels(run)[1:]) == ("leaving", after)
    assert asked(run, "misfortune")[0].number_entry.high == 7


@pytest.mark.parametrize(
    ("skill", "psyniscience", "target"),
    [([], 50, 55), ([], 70, 70), ("psyniscience", 50, 50), ("tech_use", 50, 30)],
)
def test_a_threat_is_met_with_the_best_of_three_skills_or_the_table_s_pick(skill, psyniscience, target):
    run = last_leg([20, 1, target], {"threat": skill}, skills=NAVIGATOR | {"psyniscience": psyniscience})
    assert (targets(run), run.state["threats_escalated"], chapters(run)) == ([target], 0, ["threat"])


@pytest.mark.parametrize(("pick", "row"), [([], "disaster"), ("calamity", "calamity")])
def test_a_failed_threat_escalates_without_counting_as_a_roll(pick, row):
    run = last_leg([20, 1, 56, 1], {"escalation": pick})
    assert (chapters(run), run.state["threats_escalated"]) == (["threat", row], 1)
    assert (run.beat, run.state["met"]) == ("leaving", {"threat": 1})


@pytest.mark.parametrize(("skill", "offers"), [("psyniscience", ["keep"]), ("command", [])])
def test_only_the_navigator_can_reroll_a_threat(skill, offers):
    run = last_leg([20, 1, 99, 1], {"threat": skill}, {"rerolls": 1})
    assert [prompt.standing for prompt in asked(run, "reroll")] == offers


def test_an_opportunity_is_passed_by_or_engaged():
    assert last_leg([70, 1]).told("opportunity.passed_by")
    outcome = Answer(option="tell", text="Gold, and lice.", number=4)
    run = last_leg([70, 1], {"opportunity": "engage", "outcome": outcome, "attach": "crew"})
    assert (said(run, "passage.words"), levels(run)) == (["Gold, and lice."], (30, 96, 100))

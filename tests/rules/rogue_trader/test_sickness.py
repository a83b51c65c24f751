import pytest

from tests.rules.rogue_trader.ship import (
    DAYS,
    HEALER,
    NAVIGATOR,
    asked,
    levels,
    meet,
    offered,
    play,
    rolled,
    skilled,
    targets,
    voyage,
)
from tests.rules.scripted import Scripted
from voidhelm_rules.prompts import GmModifier

ILLNESS, INSANITY, CORRUPTION = (10, 1), (10, 6), (10, 9)
NO_CURE = 100
A_ROUND = [60, *DAYS]
STOPS_AT_EXIT = {"sickness_spreads_after_exit": False}


def sick(malady="illness", afflicted=0, **outbreak):
    return {"outbreaks": [{"malady": malady, "afflicted": afflicted, **outbreak}]}


def cycle(dice, state, answers=None, crew=80, **changes):
    return play("sickness_cycles", dice, answers, state, {"crew": crew}, **changes)


def in_port(dice, state, answers=None, crew=80, **changes):
    return play("convalescence", dice, answers, state | {"in_warp": False}, {"crew": crew}, **changes)


def afflicted(run):
    return {outbreak["malady"]: outbreak["afflicted"] for outbreak in run.state["outbreaks"]}


@pytest.mark.parametrize(
    ("die", "malady"), list(enumerate(["illness"] * 5 + ["insanity"] * 3 + ["corruption"] * 2, 1))
)
def test_each_malady_starts_with_a_test_of_the_crew(die, malady):
    run = meet("sickness", [(10, die), 30])
    [test] = rolled(run, malady)
    skill = "Toughness" if malady == "illness" else "Willpower"
    assert (test.who.en, test.skill.en, test.target) == ("The crew", skill, 30)
    assert (afflicted(run), run.beat) == ({malady: 0}, "steering_check")


@pytest.mark.parametrize(
    ("dice", "crew", "expected"),
    [
        ([ILLNESS, 31, (10, 5)], 93, {"illness": 6}),
        ([ILLNESS, 60, (10, 5)], 90, {"illness": 9}),
        ([INSANITY, 60, (5, 4)], 94, {"insanity": 4}),
        ([CORRUPTION, 60, (5, 4)], 94, {"corruption": 6}),
    ],
)
def test_the_toll_of_a_failure(dice, crew, expected):
    run = meet("sickness", [*dice, NO_CURE])
    assert (levels(run), afflicted(run)) == ((40, crew, 100), expected)


def test_insanity_counts_the_tests_rolled_and_not_those_skipped():
    dice = [INSANITY, 20, *A_ROUND, *A_ROUND, 30, *A_ROUND, 31, (5, 1), NO_CURE]
    run = meet("sickness", dice)
    assert (run.tracks["crew"], afflicted(run)) == (100 - 1 - 4, {"insanity": 1})


def test_each_banked_degree_skips_one_crew_test_but_not_medicae():
    run = cycle([10, NO_CURE, *[*A_ROUND, NO_CURE] * 2, *A_ROUND, 30, NO_CURE], sick(afflicted=5))
    assert [len(rolled(run, label)) for label in ("illness", "medicae")] == [2, 4]
    assert [note.text.en for note in run.told("sickness.held_off")] == [
        "Illness is held off, and the crew is spared its next 2 tests."
    ]


def test_the_same_malady_again_empties_its_bank_and_insanity_counts_on():
    run = meet("sickness", [INSANITY, 31, (5, 2), NO_CURE], state=sick("insanity", 3, banked=2, crew_tests=4))
    assert (run.tracks["crew"], afflicted(run)) == (100 - 2 - 6, {"insanity": 5})
    assert run.state["outbreaks"][0]["banked"] == 0


def test_different_maladies_run_side_by_side_in_order_of_onset():
    run = meet("sickness", [ILLNESS, 30, *A_ROUND, 30, 30], state=sick("corruption"))
    order = [test.label.key.rpartition(".")[2] for test in run.of_kind("test")]
    assert order == ["illness", "steering", "corruption", "illness"]


def test_bad_omens_hamper_the_crew_and_the_healer():
    run = cycle([1, NO_CURE], sick(afflicted=1) | {"omens": 20})
    assert (targets(run, "illness"), targets(run, "medicae")) == ([10], [45])


@pytest.mark.parametrize(
    ("healer", "roll", "sufferers", "cured"),
    [
        (HEALER, 66, 9, 0),
        (HEALER, 65, 9, 1),
        (HEALER, 45, 9, 3),
        (HEALER, 1, 9, 4),
        (HEALER, 1, 2, 2),
        (skilled(HEALER, intelligence=None), 1, 9, 3),
        (skilled(HEALER, intelligence=9), 1, 9, 0),
        (skilled(HEALER, medicae=None), 10, 9, 3),
    ],
)
def test_medicae_cures_1_and_degrees_up_to_the_intelligence_bonus(healer, roll, sufferers, cured):
    run = cycle([30, roll], sick(afflicted=sufferers), officers=[NAVIGATOR, healer])
    assert (run.tracks["crew"], afflicted(run)) == (80 + cured, {"illness": sufferers - cured})


def test_the_crew_heals_by_its_rating_s_tens():
    run = cycle([39, 1], sick(afflicted=9), officers=[NAVIGATOR], crew_rating=39)
    assert afflicted(run) == {"illness": 6}


@pytest.mark.parametrize(("malady", "crew"), [("illness", 82), ("insanity", 82), ("corruption", 80)])
def test_the_cured_return_unless_they_were_corrupted(malady, crew):
    run = cycle([30, 55], sick(malady, 5))
    assert (run.tracks["crew"], afflicted(run)) == (crew, {malady: 3})
    assert run.told("sickness.alleviated")


@pytest.mark.parametrize(
    ("taint", "after"), [("neither", (40, 97, 100)), ("haunted", (40, 97, 90)), ("death_cult", (40, 89, 100))]
)
def test_corruption_offers_the_gm_something_worse(taint, after):
    run = meet("sickness", [CORRUPTION, 31, 1, NO_CURE], {"taint": taint})
    [prompt] = asked(run, "taint")
    assert (offered(prompt), prompt.gm) == ((["neither", "haunted", "death_cult"], "neither"), True)
    assert levels(run) == after


def test_that_offer_is_made_once_an_outbreak():
    run = meet("sickness", [CORRUPTION, 31, 1, NO_CURE, *A_ROUND, 31, 1, NO_CURE], {"taint": "haunted"})
    assert levels(run) == (40, 94, 90)


def test_sickness_can_lose_the_ship_before_its_last_success_counts():
    run = play("steering_check", [*A_ROUND, 31, 5], state=sick() | {"needed": 1}, tracks={"crew": 6})
    assert (run.save.ending, run.tracks["crew"], run.figures["system_days"]) == ("lost", 0, 0)


def test_the_table_may_leave_the_warp_at_onset():
    run = meet("sickness", [ILLNESS, 30], {"sickness": "leave"})
    assert offered(asked(run, "sickness")[0]) == (["stay", "leave"], "stay")
    assert (run.beat, afflicted(run)) == ("distance", {"illness": 0})


@pytest.mark.parametrize(
    ("dice", "needed", "beat"),
    [([31, 1, NO_CURE], 20, "distance"), ([30], 20, "steering_check"), ([31, 1, NO_CURE], 1, "leaving")],
)
def test_it_is_asked_again_when_the_malady_spreads_short_of_the_destination(dice, needed, beat):
    run = play("steering_check", [*A_ROUND, *dice], {"sickness": "leave"}, sick() | {"needed": needed})
    assert (run.beat, run.state["earned"]) == (beat, 0)


def test_after_the_warp_a_malady_with_nobody_afflicted_is_over():
    run = in_port([], sick())
    assert (run.save.ending, len(run.told("sickness.over")), asked(run, "convalescence")) == (
        "arrived",
        1,
        [],
    )


def test_the_days_in_the_sick_bay_take_one_click_and_are_on_no_clock():
    clocks = {"checks": 1, "ship_days": 4, "real_days": 50, "system_days": 30}
    run = in_port([31, (10, 1), 1, 30, 55], sick(afflicted=4) | clocks)
    [prompt] = [each for each in run.prompts if each.key != "charting"]
    assert (offered(prompt), prompt.gm) == ((["all", "day", "end"], "all"), True)
    assert (run.save.ending, run.tracks["crew"], len(run.told("sickness.cured"))) == ("arrived", 83, 2)
    assert {key: run.figures[key] for key in clocks} == clocks


def test_with_the_ruling_off_only_medicae_is_rolled():
    run = in_port([NO_CURE, 1, 65], sick(afflicted=5), rulings=STOPS_AT_EXIT)
    assert (run.save.ending, run.tracks["crew"], rolled(run, "illness")) == ("arrived", 85, [])


def test_the_ruling_does_not_stop_sickness_in_the_warp():
    assert cycle([31, 1, NO_CURE], sick(), rulings=STOPS_AT_EXIT).tracks["crew"] == 77


def test_each_malady_ends_when_its_own_afflicted_are_cured():
    state = {"outbreaks": [{"malady": "illness", "afflicted": 1}, {"malady": "insanity", "afflicted": 2}]}
    run = in_port([30, 65, 30, 65, 30, 65], state)
    assert [len(rolled(run, malady)) for malady in ("illness", "insanity")] == [1, 2]
    assert run.save.ending == "arrived"


@pytest.mark.parametrize("skills", [{"medicae": 0}, {"intelligence": 9}])
def test_where_no_cure_is_possible_the_afflicted_stay_lost(skills):
    run = in_port([], sick(afflicted=5), officers=[NAVIGATOR, skilled(HEALER, **skills)])
    assert (run.save.ending, run.tracks["crew"], len(run.told("sickness.incurable"))) == ("arrived", 80, 1)


def test_a_gm_s_modifier_that_leaves_no_cure_does_not_run_the_days_for_ever():
    class Hampered(Scripted):
        def _play(self):
            self.save.controls.modifiers = [GmModifier(label="No supplies", value=-60, lasting=True)]
            super()._play()

    plan = voyage([NAVIGATOR, skilled(HEALER, medicae=60)], rulings=STOPS_AT_EXIT)
    run = Hampered(plan, [1], beat="convalescence", state=sick(afflicted=5))
    assert (run.save.ending, len(run.told("sickness.incurable"))) == ("arrived", 1)


def test_a_day_run_by_itself_lets_the_healer_spend_fate():
    answers = {"convalescence": "day", "fate_failure": "fate_reroll"}
    run = in_port([30, NO_CURE, 65], sick(afflicted=5), answers, officers=[NAVIGATOR, HEALER | {"fate": 1}])
    assert (afflicted(run), run.tracks["fate@1"], len(asked(run, "convalescence"))) == ({"illness": 4}, 0, 2)


@pytest.mark.parametrize(("malady", "crew"), [("illness", 85), ("corruption", 80)])
def test_the_gm_can_end_an_outbreak_in_the_sick_bay(malady, crew):
    run = in_port([], sick(malady, 5), {"convalescence": "end"})
    assert (run.save.ending, run.tracks["crew"]) == ("arrived", crew)


def test_the_gm_can_end_an_outbreak_while_its_test_waits_to_be_rolled():
    class Spared(Scripted):
        def _answer(self, prompt):
            if prompt.key == "test.illness":
                self.game.act("illness")
            return super()._answer(prompt)

    state = sick(afflicted=5) | {"needed": 20, "in_warp": True}
    run = Spared(voyage(), [100], beat="sickness_cycles", state=state, tracks={"crew": 80})
    assert (run.beat, run.tracks["crew"], afflicted(run)) == ("steering_check", 85, {})


def test_a_medicae_target_of_1_can_still_cure():
    healer = skilled(HEALER, medicae=1)
    run = in_port([2, 1], sick(afflicted=1), officers=[NAVIGATOR, healer], rulings=STOPS_AT_EXIT)
    assert (run.save.ending, run.tracks["crew"]) == ("arrived", 81)

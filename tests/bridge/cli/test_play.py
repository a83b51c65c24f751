import pytest

from tests.bridge.terminal_user import EXAMPLES, voidhelm

ROGUE_TRADER = (
    "checks ship_days real_days wait_days system_days hull_lost crew_lost morale_lost"
    " current breakers sickness storm horror incursion"
)
FIGURES = {
    "prepared": ROGUE_TRADER,
    "reckless": ROGUE_TRADER,
    "maw": ROGUE_TRADER,
    "black-crusade": "ship_days corruption morale_lost off_target threats_escalated"
    " calamity disaster threat misfortune opportunity clear",
    "rogue-trader-core": "ship_days real_days hull_lost crew_lost morale_lost off_target"
    " reality_erosion plague_of_madness incursion lost_time ghost_ships shoals visitations geller_field"
    " warp_storm whispers alls_well",
    "star-wars": "checks hours cut_out_damaged radiation cut_out off_course mynocks close_call collision",
}
ENTER = "\n" * 3000


def play(example, *options, seed=2, typed=""):
    return voidhelm("play", EXAMPLES / f"{example}.toml", "--seed", seed, *options, typed=typed)


def texts(ran, kind):
    return [event["text"]["en"] for event in ran.json["log"] if event["kind"] == kind]


@pytest.mark.parametrize("example", FIGURES)
def test_auto_json_is_one_object_with_every_figure_and_the_seed_decides_it(example):
    ran = play(example, "--auto", "--json")
    assert (ran.err, ran.out.count("\n")) == ("", 1)
    assert ran.json["figures"].keys() >= set(FIGURES[example].split())
    assert ran.json["ending"] == ran.json["log"][-1]["ending"]
    assert ran == play(example, "--auto", "--json") != play(example, "--auto", "--json", seed=3)


@pytest.mark.parametrize("example", FIGURES)
def test_pressing_enter_at_every_prompt_is_the_same_voyage_as_auto(example):
    by_hand, auto = play(example, "--json", typed=ENTER), play(example, "--json", "--auto")
    assert "(Enter)" in by_hand.err
    assert (by_hand.json["ending"], by_hand.json["figures"]) == (auto.json["ending"], auto.json["figures"])


@pytest.mark.parametrize("example", ["reckless", "rogue-trader-core", "black-crusade"])
def test_every_test_in_the_log_is_on_a_card_once(example):
    tests, shown = texts(play(example, "--json", typed=ENTER), "test"), play(example, typed=ENTER).words
    assert [shown.count(text) for text in tests] == [tests.count(text) for text in tests]


def test_typing_less_takes_a_prompts_shortcut():
    # Where a prompt has no shortcut, the word is turned down and the Enter after it answers.
    plain, less = (
        play("reckless", "--pace", "key_rolls", typed=typed) for typed in (ENTER, "less\n\n" * 999)
    )
    assert 0 < less.words.count("Coming up") < plain.words.count("Coming up")


def test_with_no_seed_two_voyages_differ():
    seals = {
        voidhelm("play", EXAMPLES / "maw.toml", "--auto", "--json").json["log"][-1]["seed"] for _ in "ab"
    }
    assert len(seals) == 2


def test_a_number_picks_its_option_and_a_slip_is_asked_again():
    ran = play("reckless", "--json", typed="7\nyes\n 2 \nAUTO\n")
    assert ran.err.count("Type a number from 1 to 2") == 2
    assert texts(ran, "choice")[0] == "How are the auguries read? The table answered “Faked (Deceive −20)”."


def test_the_gm_can_veto_an_encounter_and_abandon_the_voyage():
    ran = play("reckless", "--pace", "orders", "--json", typed="3\nabandon\n")
    assert "GM: Coming up: Daemonic Incursion" in ran.err
    assert (ran.json["ending"], ran.json["figures"]["incursion"]) == ("abandoned", 0)


def test_the_gm_can_redraw_a_telling_or_reword_it():
    def told(typed):
        ran = play("reckless", "--pace", "orders", "--json", typed=f"{typed}\nabandon\n")
        (words,) = (event["flavour"]["en"] for event in ran.json["log"] if event.get("encounter"))
        return words

    assert told("") != told("redraw\n")
    assert told("edit\nTeeth.\n") == "Teeth."


def test_a_number_out_of_range_is_asked_again():
    ran = play("reckless", "--json", typed="\n" * 7 + "1\n99\n-20\n\nabandon\n")
    assert ran.err.count("Type a whole number from -60 to 60") == 1
    (soul,) = (
        event for event in ran.json["log"] if event["kind"] == "test" and "Soul" in event["label"]["en"]
    )
    assert soul["target"] == 45 - 20


def test_input_that_ends_early_says_to_use_auto():
    ran = play("prepared", typed="\n")
    assert (ran.status, "Use --auto" in ran.err) == (1, True)

import pytest

from tests.rules.black_crusade.ship import asked, levels, said, targets
from tests.rules.dealing import GHOST, deck, house
from tests.rules.rogue_trader_core.ship import NO_EVENTS, last_leg, meet, only, rows_met, stage
from voidhelm_rules.prompts import Answer
from voidhelm_rules.table import REROLL, VETO

CALM = 90
BOARDERS = {
    "notes": "They are cousins.",
    "losses": {"Morale": 2},
    "test": {
        "skill": "Command",
        "difficulty": -10,
        "passed": {"text": "They {break}.", "gains": {"morale": 1}},
        "failed": {"text": "They stay.", "losses": {"crew": "1d10", "insanity": 3}, "days": "1d5"},
    },
}


@pytest.mark.parametrize(("days", "rolls"), [(1, 1), (9, 1), (10, 2), (14, 2), (15, 3)])
def test_a_roll_for_each_five_full_days_and_at_least_one(days, rolls):
    run = last_leg([CALM] * rolls, state={"duration": days})
    assert (run.beat, len(rows_met(run)), run.prompts[-1].key) == ("leaving", rolls, "test.leaving")
    assert not [prompt for prompt in run.prompts if prompt.kind == "approval"]


@pytest.mark.parametrize(
    ("verdict", "dice", "met"),
    [(REROLL, [10, 20], ["lost_time"]), (VETO, [10], []), ("shoals", [10], ["shoals"])],
)
def test_the_gm_can_reroll_veto_or_swap(verdict, dice, met):
    run = last_leg(dice, {"approval.incursion": verdict})
    assert (rows_met(run), list(run.state.get("met", {})), run.beat) == (met, met, "leaving")


def test_the_gm_is_shown_an_events_terms_and_it_plays_as_written():
    run = meet(BOARDERS, [46, (10, 7), (5, 4)])
    (terms,) = asked(run, "terms")
    assert (terms.gm, terms.number_entry.value) == (True, -10)
    assert terms.detail.en == (
        "At once it costs 2 Morale. There is a test of Command at −10. A pass gives back 1 Morale. "
        "A failure costs 1d10 Crew, inflicts 3 Insanity and adds 1d5 days."
    )
    assert (levels(run), run.tracks["insanity@1"], run.state["duration"]) == ((30, 93, 98), 3, 9)
    assert run.of_kind("change")[0].text.en == "Morale 100 → 98 (−2): Incursion"
    assert [note.secret for note in run.events if note.text.en == "They are cousins."] == [True]


def test_the_gm_chooses_among_events_by_name_and_knows_what_each_could_do():
    run = last_leg([10], house_rules=only({"losses": {"crew": 1}, "notes": "It is a cousin."}))
    (telling,) = asked(run, "approval.incursion")[0].tellings
    assert (telling.name, telling.notes) == ("Ours", "At once it costs 1 Crew. It is a cousin.")


def test_the_terms_name_losses_of_one_kind_together():
    event = {"losses": {"crew": 1, "hull": "0", "morale": "1d5"}, "gains": {"corruption": 2}}
    (terms,) = asked(meet(event, []), "terms")
    assert terms.detail.en == "At once it costs 1 Crew and 1d5 Morale and takes away 2 Corruption."


def test_a_pass_tells_its_own_words_and_gives_back_its_gain():
    run = meet(BOARDERS, [45])
    assert levels(run) == (30, 100, 99)
    assert "They {break}." in [note.text.en for note in run.of_kind("note")]


@pytest.mark.parametrize(
    ("answer", "target"), [({"number": 0}, 55), ({"number": -30, "text": " willpower"}, 10)]
)
def test_the_gm_can_change_the_test_in_the_open(answer, target):
    run = meet(BOARDERS, [1], {"terms": Answer(option="as_written", **answer)})
    assert targets(run) == [target]
    assert [each.secret for each in run.told("event_changed.test")] == [False]


def test_a_skill_that_the_rules_do_not_know_is_rolled_at_the_table():
    run = meet(BOARDERS, [], {"terms": Answer(option="as_written", text="Dodge")})
    assert asked(run, "event_test")[0].text.en == "Have someone test Dodge (−10) at the table. How did it go?"
    assert levels(run) == (30, 100, 99)


def test_the_gm_can_change_each_figure():
    figures = [Answer(option="apply", number=size) for size in (0, 20, None, 1)]
    run = meet(BOARDERS, [46, 7, 4], {"terms": "adjusted", "figure": figures})
    assert (levels(run), run.tracks["insanity@1"], run.state["duration"]) == ((30, 80, 100), 3, 6)
    assert said(run, "event_changed.figure")[1] == "The GM changed 7 Crew to 20."


@pytest.mark.parametrize("answer", ["apply", "spare"])
def test_the_gm_can_spare_the_ship_each_mishap(answer):
    event = {"off_course": True, "damages": "engine", "leaves": "haunted"}
    run = meet(event, [1], {"terms": "adjusted", "harm": answer}, rulings={"lasting_conditions": True})
    kept = [each.name for each in run.of_kind("kept")]
    spared = answer == "spare"
    assert (run.save.ending, kept) == (
        ("arrived", []) if spared else ("off-course", ["Warp Engine", "haunted"])
    )
    assert all(note.secret for note in run.told("passage.off_course"))


def test_words_only_bring_no_test_and_no_loss():
    run = meet(BOARDERS, [], {"terms": "words_only"})
    assert (levels(run), run.beat) == ((30, 100, 100), "leaving")


def test_an_event_of_words_alone_asks_nothing_and_holds_only_under_the_ruling():
    def keys(**rulings):
        return [prompt.key for prompt in meet({"holds": True}, [], rulings=rulings).prompts]

    assert (keys(), keys(holds_for_scenes=True)) == (["test.leaving"], ["hold.event", "test.leaving"])


def test_days_that_an_event_adds_bring_no_more_rolls():
    run = meet({"days": 30}, [CALM], state={"duration": 10})
    assert (rows_met(run), run.state["day"], run.beat) == (["incursion", "alls_well"], 40, "leaving")


def test_the_last_of_the_morale_loses_the_ship_before_the_test():
    assert meet(BOARDERS, [], tracks={"morale": 2}).save.ending == "lost"


def test_the_helm_adds_the_ships_handling_and_the_navigator_the_beacon():
    ship = {"manoeuvrability": 15, "components": ["Fleet Flag Bridge"]}
    assert targets(meet({"test": {"skill": "pilot"}}, [1], ship=ship, tracks={"hull": 0})) == [50]
    assert targets(meet({"test": {"skill": "navigation_warp"}}, [1], state={"beacon": 2})) == [70]


def test_the_gms_own_event_replaces_ours_and_a_rows_own_losses_follow():
    rules = only(BOARDERS) | house(deck("row", "Incursion", GHOST, stock=False))
    run = last_leg([10], house_rules=rules | {"encounters": {"incursion": {"losses": {"hull": 4}}}})
    assert (levels(run), asked(run, "terms")) == ((26, 100, 97), [])


def test_each_escort_holds_station_in_a_storm_or_suffers():
    escorts = [{"name": name, "hull": 9, "crew": 50, "morale": 50, "crew_rating": 30} for name in "AB"]
    run = last_leg([60, 30, 31, (5, 4), (5, 2)], escorts=escorts)
    assert [(change.label.en, change.after) for change in run.of_kind("change")] == [
        ("B’s Hull", 5),
        ("B’s Morale", 48),
    ]
    assert targets(last_leg([70], escorts=escorts)) == []


@pytest.mark.parametrize(
    ("state", "is_called"),
    [({"day": 20}, True), ({"met": {"shoals": 2}}, True), ({"day": 15, "met": {"alls_well": 3}}, False)],
)
def test_a_long_or_troubled_passage_calls_for_duties(state, is_called):
    run = last_leg([], state={"duration": 60} | state, rulings={"duties": True})
    assert (run.beat == "duties") is is_called


def test_supplies_are_eaten_and_a_haunting_takes_its_toll():
    ship = {"conditions": {"days_since_supplies": 178, "haunted": True}}
    assert stage("estimate", [(5, 3)], ship=ship, rulings={"lasting_conditions": True}).tracks["morale"] == 97
    run = stage("leaving", [1, 1], None, {"duration": 5}, NO_EVENTS, ship=ship, rulings={"supplies": True})
    assert (run.tracks["morale"], run.of_kind("kept")[-1].values["now"]) == (98, 183)

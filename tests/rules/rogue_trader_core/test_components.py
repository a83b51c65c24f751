import pytest

from tests.rules.black_crusade.ship import asked, targets
from tests.rules.engine.at_table import boarded
from tests.rules.rogue_trader_core.ship import RULESET, last_leg, meet, rows_met, stage, voyage
from tests.rules.scripted import plan_of

BARE_PASS = 70


@pytest.mark.parametrize(
    ("name", "added"),
    [
        ("Warpsbane Hull", [10, 0, 10, 10, 10]),
        ("Belecane-pattern 90.r Gellar Field", [10, 0, 10, 10, 10]),
        ("Runecaster", [20, 0, 20, 20, 20]),
        ("Warp Sextant", [0, 0, 0, 20, 0]),
        ("Warp Antenna", [0, 20, 0, 0, 0]),
        ("Ship Master's Bridge", [5, 0, 5, 5, 5]),
        ("Fleet Flag Bridge", [5, 0, 5, 5, 5]),
        ("Albanov 1 Warp Engine", [0, 0, 0, 0, 10]),
        ("Blasphemous Tendencies", [15, 0, 15, 15, 15]),
        ("Strelov 2 Warp Engine", [0, 0, 0, 0, 0]),
    ],
)
def test_what_each_adds_to_the_five_stages_once_and_only_while_it_works(name, added):
    def five(**ship):
        stages = ("estimate", "astronomican", "charting", "steering", "leaving")
        return [targets(stage(each, [50], ship=ship))[0] for each in stages]

    plain = [50, 55, 60, 70, 30]
    assert five(components=[name, name]) == [a + b for a, b in zip(plain, added, strict=True)]
    assert five(components=[name], damaged=[name.upper()]) == plain


def test_the_navigators_abilities_count():
    run = stage("steering", [50], navigator={"abilities": ["Nomadic House", "Warp Guide", "Inward View"]})
    assert targets(run) == [90]


@pytest.mark.parametrize(
    ("components", "dice", "days"),
    [
        (["Miloslav G-616.b Warp Engine"], [], 10),
        (["Albanov 1"], [], 40),
        (["Markov 1"], [(5, 2)], 6),
        (["Markov 1"], [(5, 3)], 1),
        (["Markov 2"], [(10, 9)], 11),
        (["Skittish"], [(5, 1)], 13),
        (["Temperamental Warp Engine"], [(10, 6), (5, 2)], 34),
        (["Temperamental Warp Engine"], [(10, 7), (5, 2)], 6),
        (["Starchart Collection"], [(5, 4)], 16),
        (["Good Starchart Collection"], [(5, 4)], 11),
        (["Starchart Collection", "Miloslav"], [(5, 4)], 6),
    ],
)
def test_what_each_does_to_the_days(components, dice, days):
    run = stage("steering", [BARE_PASS, *dice], ship={"components": components})
    assert run.state["duration"] == days
    assert all(roll.secret for roll in run.of_kind("roll"))


@pytest.mark.parametrize(("ruling", "days"), [("up", [4, 1, 2]), ("nearest", [4, 1, 1]), ("down", [3, 1, 1])])
def test_days_are_rounded_once_and_never_to_nothing(ruling, days):
    def taken(base, roll, *components):
        changes = {"route": {"base_days": base}, "ship": {"components": components}}
        return stage("steering", [roll], rulings={"round": ruling}, **changes).state["duration"]

    assert [taken(5, 60), taken(1, 1), taken(3, 60, "Miloslav")] == days


@pytest.mark.parametrize(
    ("ship", "rulings", "days"),
    [
        ({"damaged": ["Warp Engine"]}, {}, 40),
        ({"damaged": ["Miloslav"], "components": ["Miloslav"]}, {}, 40),
        ({"damaged": ["Miloslav"], "components": ["Miloslav", "Strelov 1"]}, {}, 20),
        ({"damaged": ["Warp Engine"]}, {"damaged_engine_doubles": False}, 20),
    ],
)
def test_a_damaged_engine_with_no_spare_doubles_the_days(ship, rulings, days):
    assert stage("steering", [BARE_PASS], ship=ship, rulings=rulings).state["duration"] == days


@pytest.mark.parametrize(
    ("rulings", "row"), [({}, "warp_storm"), ({"damaged_field_penalty": 0}, "alls_well")]
)
def test_a_damaged_geller_field_worsens_the_encounters(rulings, row):
    assert rows_met(last_leg([80], ship={"damaged": ["Geller Field"]}, rulings=rulings)) == [row]


@pytest.mark.parametrize(
    ("dice", "answer", "row", "offered"),
    [
        ([5, 60], None, "warp_storm", ["warp_storm", "plague_of_madness"]),
        ([5, 60], "plague_of_madness", "plague_of_madness", ["warp_storm", "plague_of_madness"]),
        ([55, 60], None, "warp_storm", []),
        ([90, 5], None, "alls_well", []),
    ],
)
def test_with_a_warpsbane_hull_the_navigator_picks_between_two_rolls(dice, answer, row, offered):
    run = last_leg(dice, {"two_ways": answer} if answer else {}, ship={"components": ["Warpsbane Hull"]})
    prompts = asked(run, "two_ways")
    assert (rows_met(run), [option.key for each in prompts for option in each.options]) == ([row], offered)
    assert all(each.seat == 0 and not each.gm for each in prompts)


def test_a_part_that_is_struck_on_the_way_stops_helping_on_this_leg_and_the_next():
    run = meet({"damages": "field"}, [50], ship={"components": ["Runecaster", "Warpsbane Hull"]})
    assert ([kept.name for kept in run.of_kind("kept")], targets(run)) == (["Warpsbane Hull"], [50])
    assert run.told("steering.weak_field")
    leg = RULESET.next_leg(RULESET.voyage_type(run.plan), run.plan, ["Warpsbane Hull"])
    assert run.plan.fittings_without(leg.damaged).encounters == -20


@pytest.mark.parametrize(
    ("slot", "ship", "dice", "struck"),
    [
        ("engine", {}, [], ["Warp Engine"]),
        ("field", {"damaged": ["geller field"]}, [], []),
        ("any", {}, [], []),
        ("any", {"components": ["Galley", "Brig", "Chapel"], "damaged": ["Galley"]}, [(2, 2)], ["Chapel"]),
    ],
)
def test_which_part_an_event_strikes(slot, ship, dice, struck):
    assert [kept.name for kept in meet({"damages": slot}, dice, ship=ship).of_kind("kept")] == struck


def test_the_odds_suggest_what_could_be_bought_or_mended():
    plan = plan_of(voyage({"charts": "none"}, {"components": ["Geller Field"], "damaged": ["Brig"]}))
    labels = [each.label.en for each in RULESET.precautions(plan, RULESET.all_phrases)]
    assert labels[:3] == ["Common charts", "Good charts", "Warpsbane Hull in place of Geller Field"]
    assert labels[-1] == "Repair: Brig" and "Add: Skittish" not in labels


@pytest.mark.parametrize(("undone", "target"), [([], 30), (["Runecaster"], 50)])
def test_a_part_works_again_once_the_gm_undoes_its_mark(undone, target):
    game = boarded(voyage(ship={"components": ["Runecaster"]}), "leaving", {"damaged": ["Runecaster"]})
    game.save.undone_marks = undone
    game.proceed()
    assert game.save.prompt.detail.en.endswith(f"against {target}")

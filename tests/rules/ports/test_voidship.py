import pytest

from tests.rules.ports.calling import LANES, conditions, repaired, targets, voidship
from tests.rules.scripted import Scripted
from voidhelm_rules.prompts import Answer

HOLED = {"hull": 18, "damaged": ["Warp Sextant"]}
HUNGRY = {"conditions": {"days_since_supplies": 90}}


def test_the_yard_takes_a_test_for_each_five_hull_and_a_day_for_each_point():
    run = Scripted(voidship(HOLED, repairs=True), [30, 1, 30])
    assert (targets(run), run.tracks["hull"], repaired(run)) == ([30] * 3, 30, ["Warp Sextant"])
    assert (run.save.ending, run.of_kind("ending")[0].seconds) == ("cast-off", 12 * 86_400)


@pytest.mark.parametrize(
    ("answer", "dice", "hull", "days"),
    [("move_on", [31], 25, 0), ("wait", [31, (5, 2), 30], 30, 19), ("grant", [31], 30, 5)],
)
def test_after_a_refusal_the_ship_does_without_or_waits_or_the_gm_grants_it(answer, dice, hull, days):
    run = Scripted(voidship({"hull": 25}, repairs=True), dice, {"port_refused": answer})
    assert (run.tracks["hull"], run.figures["days"]) == (hull, days)
    assert bool(run.told("override.granted")) == (answer == "grant")
    (asked,) = (prompt for prompt in run.prompts if prompt.key == "port_refused")
    assert [option.key for option in asked.options if option.gm_only] == ["grant"]


def test_the_yard_mends_the_parts_of_a_whole_hull_in_a_day():
    run = Scripted(voidship({"damaged": ["Auger", "Bridge"]}, repairs=True), [5])
    assert (repaired(run), run.figures["days"]) == (["Auger", "Bridge"], 1)


@pytest.mark.parametrize("ruleset", ["rogue-trader", "black-crusade", "rogue-trader-core"])
@pytest.mark.parametrize(
    ("dice", "answer", "hull"),
    [([50, 51, (5, 4)], "stands", 22), ([50, 60], "stands", 18), ([50, 60, (5, 2)], "grant", 20)],
)
def test_repairs_in_the_void_weigh_the_weeks_degrees(ruleset, dice, answer, hull):
    call = voidship(HOLED, ruleset, kind="void", own_repairs=True, weeks=2)
    run = Scripted(call, dice, {"port_failed": answer})
    assert (run.tracks["hull"], bool(repaired(run)), run.figures["days"]) == (hull, hull > 18, 14)


@pytest.mark.parametrize(
    ("component", "target", "hull"),
    [
        ("Extended Supply Vaults", 50, 2),
        ("Ship's stores", 50, 3),
        ("Manufactorum (good)", 60, 1),
        ("Superior Damage Control", 60, 1),
        ("Resolute", 60, 1),
        ("Reliquary of Mars", 30, 1),
        ("Xenophilous", 20, 1),
    ],
)
def test_components_bear_on_the_crews_repairs_unless_they_are_damaged(component, target, hull):
    ship = {"hull": 0, "components": [component]}
    run = Scripted(voidship(ship, own_repairs=True, weeks=1), [1, 1])
    assert (targets(run), run.tracks["hull"]) == ([target], hull)
    run = Scripted(voidship(ship | {"damaged": [component]}, own_repairs=True, weeks=1), [1, 1])
    assert (targets(run), run.tracks["hull"]) == ([50], 1)


@pytest.mark.parametrize(
    ("ruleset", "points", "asked", "option"),
    [
        ("rogue-trader", "fate", "test.own_repairs", "fate_bonus"),
        ("black-crusade", "infamy_points", "test.own_repairs", "infamy_bonus"),
    ],
)
def test_points_help_an_officers_repairs_and_never_an_acquisition(ruleset, points, asked, option):
    call = voidship({"hull": 25}, ruleset, {points: 1}, repairs=True, own_repairs=True, weeks=1)
    call["rulings"] = {"infamy": True} if ruleset == "black-crusade" else {}
    run = Scripted(call, [99, 60, 3], {asked: option})
    assert [each.key for each in run.prompts[0].options] == ["roll"]
    assert (targets(run), run.tracks["hull"], run.tracks[f"{points}@0"]) == ([30, 60], 28, 0)


@pytest.mark.parametrize(
    ("port", "dice", "days", "supplies"),
    [
        ({"paid_leave": True}, [60], 7, 0),
        ({"paid_leave": True, "shore_leave": True, "supplies": True}, [60], 7, 0),
        ({"paid_leave": True, "shore_leave": True}, [61], 14, 104),
        ({"kind": "empty", "camp": True}, [], 21, 111),
        ({"kind": "empty", "camp": True, "forage": True}, [], 21, 0),
        ({"shore_leave": True, "supplies": True}, [70], 14, 0),
        ({"shore_leave": True, "supplies": True}, [71], 14, 104),
    ],
)
def test_leave_and_supplies(port, dice, days, supplies):
    run = Scripted(voidship(HUNGRY | {"morale": 40}, **port), dice)
    assert (run.tracks["morale"], run.figures["days"]) == (100, days)
    assert conditions(run) == {"days_since_supplies": supplies}


@pytest.mark.parametrize(("population", "target"), [("ordinary", 60), ("Hive", 90), ("outpost", 40)])
def test_hiring_is_easier_where_there_are_more_people(population, target):
    run = Scripted(voidship({"crew": 50}, hire=True, prison=True, population=population), [target])
    assert (targets(run), run.tracks["crew"], run.tracks["morale"]) == ([target], 100, 100)


@pytest.mark.parametrize(("dice", "crew"), [([45, 30], 100), ([45, 31], 50), ([46], 50)])
def test_the_press_gang_needs_both_its_tests(dice, crew):
    run = Scripted(voidship({"crew": 50}, press_gang=True, underworld=45), dice)
    assert (run.tracks["crew"], run.figures["days"]) == (crew, 7)


@pytest.mark.parametrize(("morale", "leave", "left"), [(60, True, 90), (60, False, 50), (4, False, 1)])
def test_convicts_cost_morale_that_leave_does_not_give_back(morale, leave, left):
    run = Scripted(voidship({"crew": 0, "morale": morale}, prison=True, shore_leave=leave), [])
    assert (run.tracks["crew"], run.tracks["morale"]) == (100, left)


def test_outbreaks_and_hauntings_are_dealt_with():
    aboard = {"illness": 4, "insanity": 2, "corruption": 3, "haunted": True, "death_cult": True}
    run = Scripted(voidship({"crew": 80, "conditions": aboard}, physicians=True, exorcism=True), [50, 40])
    assert (targets(run), conditions(run), run.tracks["crew"]) == ([50, 40], dict.fromkeys(aboard, 0), 86)


@pytest.mark.parametrize(("die", "kept"), [(30, [("routes", "The Maw", {"charts": "good"})]), (31, [])])
def test_charts_are_bought_one_quality_at_a_time(die, kept):
    run = Scripted(voidship(charts="maw", lanes=LANES), [die])
    assert [(each.book, each.name, each.values) for each in run.of_kind("kept")] == kept


def test_the_gm_has_the_last_word_on_the_days():
    call = voidship(HUNGRY | {"morale": 1}, shore_leave=True)
    run = Scripted(call, [], {"port_days": Answer(option="agree", number=3)})
    assert (run.figures["days"], conditions(run)) == (3, {"days_since_supplies": 93})
    assert run.told("override.port_days")


def test_house_rules_change_prices_times_and_places():
    house = {"services": {"repairs": {"at": ["settled"], "modifier": 20, "points": 12, "days": 2}}}
    run = Scripted(voidship(HOLED, kind="settled", repairs=True), [60], house_rules=house)
    assert (targets(run), run.tracks["hull"], run.figures["days"]) == ([60], 30, 24)

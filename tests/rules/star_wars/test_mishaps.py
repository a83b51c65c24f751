import pytest

from tests.rules.scripted import Scripted, example
from tests.rules.star_wars.ship import MISS, PASS, fly, marked, meet, said, targets
from voidhelm_rules.prompts import Answer


@pytest.mark.parametrize(("direction", "remaining", "hours"), [(2, 28, 40), (1, 28, 16), (1, 12, 1)])
def test_radiation_is_a_plain_die_of_hours_for_each_point_missed(direction, remaining, hours):
    run = meet("radiation", [(2, direction), 6, 5, 1], state={"missed_by": 3, "remaining": remaining})
    assert (run.save.ending, run.figures["hours"]) == ("arrived", hours)


def test_radiation_uses_the_miss_that_brought_it():
    assert fly([4, 4, 3, 1, 2, 2, 3, 3]).figures["hours"] == 0.5 + 28 + 6


@pytest.mark.parametrize(("answer", "flown"), [([], 12), (Answer(option="apply", number=0), 0)])
def test_a_cut_out_leaves_sevenths_of_the_trip_behind(answer, flown):
    run = meet("cut_out", [(6, 3), 1], {"sevenths": answer})
    assert (run.beat, run.state["hours"], run.state["remaining"]) == ("astrogation", flown, 28 - flown)
    assert len(run.of_kind("override")) == (flown == 0)


def test_a_new_route_takes_30_minutes_and_is_never_hasty():
    run = fly([6, 5, 5, 5, 2, 3, 3, 1, 6, 2, 4, 4], route={"hasty": True, "obstacles": 2})
    assert (targets(run), run.of_kind("ending")[0].seconds) == ([28, 15], 5 + 1800 + 28 * 3600)


def test_a_second_cut_out_takes_sevenths_of_what_is_left():
    run = meet("cut_out", [3, 1, *MISS, 3, 3, 5, 1])
    assert run.state["remaining"] == pytest.approx(16 * 2 / 7)


@pytest.mark.parametrize(
    ("answer", "dice", "told"),
    [
        ([], [(2, 1)], "settled"),
        ([], [(2, 2)], "unsettled"),
        (Answer(option="unsettled", text="{Ord}"), [], "unsettled"),
    ],
)
def test_off_course_takes_a_day_and_starts_the_whole_trip_again(answer, dice, told):
    run = meet("off_course", [2, *dice, 1, *PASS], {"wrong_system": answer}, {"remaining": 14})
    assert (run.figures["hours"], len(run.told(f"mishap.{told}"))) == (4 + 24 + 28, 1)
    assert said(run, "realspace.named") == ["The system is {Ord}."] * (not dice)


@pytest.mark.parametrize(
    ("mishap", "dice"), [("cut_out", [1]), ("off_course", [1, 1]), ("off_course", [1, 2])]
)
def test_hooks_are_for_the_gm_alone(mishap, dice):
    hooks = [meet(mishap, [*dice, face]).told("realspace.hook")[0] for face in range(1, 7)]
    assert all(hook.secret and hook.text.values["hook"].key for hook in hooks)


def test_mynocks_add_days():
    assert meet("mynocks", [(6, 6)]).figures["hours"] == 28 + 6 * 24


@pytest.mark.parametrize(
    ("answer", "dice", "system"),
    [
        ([], [(4, 1)], "Sublight drives"),
        ([], [2], "Nav computer"),
        ([], [3], "Escape pods"),
        ([], [4], "Weapons"),
        ("Escape pods", [], "Escape pods"),
        (Answer(option="?random", text=" Sensor dish "), [], "Sensor dish"),
    ],
)
def test_a_close_call_marks_a_system(answer, dice, system):
    run = meet("close_call", dice, {"system": answer})
    assert (run.save.ending, marked(run), run.tracks["damage"]) == ("arrived", [system], 1)


def test_house_rules_add_a_row_and_a_system():
    pirates = {"low": 8, "high": 8, "name": "Pirates", "damage": "light", "delay": "2d6"}
    rules = {"mishaps": {"off_course": {"high": 7}, "pirates": pirates}, "systems": {"shields": "Shields"}}
    run = fly([*MISS, 4, 4, 3, 2], house_rules=rules)
    assert (run.figures, run.tracks["damage"]) == ({"checks": 1, "hours": 33.5, "pirates": 1}, 1)
    assert marked(meet("close_call", [(5, 5)], house_rules=rules)) == ["Shields"]


def test_a_hook_that_has_been_heard_gives_way_to_another():
    miss, cut_out, sevenths, hook = [3, 3, 3, 3], [3, 3], 1, 2
    run = Scripted(example("star-wars"), [*miss, *cut_out, sevenths, hook] * 6)
    hooks = [note.text.values["hook"].key for note in run.told("realspace.hook")]
    assert hooks[0].endswith("deep_space.2")
    assert len(set(hooks)) == len(hooks) == 6

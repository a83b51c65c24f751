import pytest

from tests.rules.rogue_trader.ship import asked, levels, offered, play, voyage
from tests.rules.scripted import RULESETS, Scripted, plan_of
from voidhelm_rules.forecast.standing_orders import StandingOrders
from voidhelm_rules.table import VoyageOver


def struck(damage, answers=None, **changes):
    """A storm round that gets this much damage past Armour."""
    if damage <= 10:
        return play("storm_round", [100, (10, damage)], answers, armour=12, **changes)
    return play("storm_round", [100, (10, damage - 12)], answers, armour=0, **changes)


@pytest.mark.parametrize(("costs", "after"), [(True, (33, 93, 93)), (False, (33, 100, 100))])
def test_lost_hull_costs_crew_and_morale(costs, after):
    assert levels(struck(7, rulings={"hull_loss_costs_crew": costs})) == after


@pytest.mark.parametrize("armour", [15, 40])
def test_armour_never_heals(armour):
    run = play("storm_round", [100, (10, 3)], armour=armour)
    assert levels(run) == (40, 100, 100)
    assert run.told("damage.armour_holds")


def test_only_hull_really_lost_costs_crew_and_the_voyage_ends_crippled():
    run = struck(9, hull=4)
    assert offered(asked(run, "crippled")[0]) == (["stop", "go_on"], "stop")
    assert run.save.ending == "crippled"
    assert [run.figures[f"{track}_lost"] for track in ("hull", "crew", "morale")] == [4, 4, 4]


@pytest.mark.parametrize(("track", "after"), [("crew", (0, 0, 96)), ("morale", (0, 96, 0))])
def test_lost_comes_before_crippled(track, after):
    run = struck(9, hull=4, **{track: 3})
    assert (run.save.ending, levels(run), asked(run, "crippled")) == ("lost", after, [])


def test_a_crippled_ship_that_goes_on_takes_criticals_and_is_not_asked_again():
    dice = [100, (10, 9), (5, 2), 60, 1, 1, 100, (10, 6)]
    run = play("storm_round", dice, {"crippled": "go_on"}, {"storm": True}, hull=4, armour=12)
    assert (levels(run), len(asked(run, "crippled"))) == ((0, 96, 96), 1)
    assert [(note.tone, note.text.values["row"]) for note in run.told("damage.critical_row")] == [("gm", "6")]


def test_a_ship_that_is_crippled_in_port_does_not_sail():
    assert Scripted(voyage(hull=0, hull_max=40), []).save.ending == "crippled"


def crossed(run, key):
    return [int(note.text.values["threshold"]) for note in run.told(f"damage.{key}") if note.tone == "gm"]


@pytest.mark.parametrize("track", ["crew", "morale"])
@pytest.mark.parametrize("level", range(10, 100, 10))
def test_the_gm_is_told_of_each_threshold(track, level):
    run = struck(1, **{track: level})
    assert crossed(run, "threshold") == ([level] if level in (80, 60, 50, 40, 20, 10) else [])
    assert crossed(run, "mutiny") == ([level] if track == "morale" and level in (70, 40, 10) else [])


@pytest.mark.parametrize(("crew", "damage", "told"), [(81, 1, []), (79, 1, []), (60, 21, [60, 50, 40])])
def test_only_thresholds_just_crossed_are_told(crew, damage, told):
    assert crossed(struck(damage, crew=crew, morale=200), "threshold") == told


@pytest.mark.parametrize("morale", [71, 41, 11])
def test_no_mutiny_is_due_at_the_threshold_itself(morale):
    assert crossed(struck(1, morale=morale), "mutiny") == []


@pytest.mark.parametrize(
    ("beat", "coming", "changes", "ending"),
    [
        ("distance", None, {"hull": 0, "hull_max": 40}, "crippled"),
        ("auguries", None, {"morale": 1, "orders": {"bad_omens": "press-on"}}, "lost"),
        ("encounter", "breakers", {"hull": 1}, "crippled"),
        ("encounter", "sickness", {"crew": 1}, "lost"),
        ("encounter", "ghosts", {"morale": 1}, "lost"),
        ("storm_round", None, {"hull": 1}, "crippled"),
        ("test_of_the_soul", None, {"crew": 1}, "lost"),
    ],
)
def test_a_forecast_ends_in_the_beat_that_empties_a_track(beat, coming, changes, ending):
    """A live table takes stock before every beat. A forecast relies on each rule to do so."""
    ruleset, ghosts = RULESETS["rogue-trader"], {"low": 6, "high": 6, "losses": {"morale": "1"}}
    plan = plan_of(voyage(**changes), {"encounters": {"ghosts": ghosts}})
    highest_rolls = StandingOrders(lambda: 0.999)
    highest_rolls.tracks = plan.tracks()
    with pytest.raises(VoyageOver, match=ending):
        ruleset.beats[beat](ruleset.voyage_type(plan, coming=coming), highest_rolls)

import pytest

from tests.rules.scripted import RULESETS, plan_of
from tests.rules.star_wars.ship import voyage
from voidhelm_rules.errors import BadInput

RULESET = RULESETS["star-wars-d6"]
SAY = RULESET.phrasebook


@pytest.mark.parametrize(
    ("typed", "multiplier"), [("2", 2), ("x2", 2), ("×1/2", 0.5), (" 0.75x", 0.75), ("None", 0)]
)
def test_multipliers_are_read_as_stat_blocks_write_them(typed, multiplier):
    assert plan_of(voyage(ship={"backup_hyperdrive": typed})).ship.backup_hyperdrive == multiplier


def test_the_dialog_s_strings_are_read_and_a_stored_plan_reads_back():
    plan = plan_of(voyage({"hours_saved": "−5"}, {"damage": "Heavy"}, {"force_points": "2"}))
    assert plan.tracks() == {"damage": 2, "damage_max": 4, "character_points@0": 0, "force_points@0": 2}
    assert type(plan).model_validate_json(plan.model_dump_json()).model_dump() == plan.model_dump()


@pytest.mark.parametrize(
    ("changes", "rules", "key", "cause"),
    [
        ({"ship": {"hyperdrive": 0}}, {}, "ship.hyperdrive", "cannot jump"),
        ({"ship": {"hyperdrive": "fast"}}, {}, "ship.hyperdrive", "should be a number"),
        ({"ship": {"hyperdrive": 101}}, {}, "ship.hyperdrive", "at most 100"),
        ({"ship": {"damage": "destroyed"}}, {}, "ship.damage", "cannot jump"),
        ({"ship": {"damage": "hevy"}}, {}, "ship.damage", "“heavy”"),
        ({"pilot": {"skills": {"astrogation": 45}}}, {}, "officers.0.skills.astrogation", "like 4D"),
        ({"pilot": {"skills": {"astrogaton": "4D"}}}, {}, "officers.0.skills.astrogaton", "“astrogation”"),
        ({"pilot": {"role": "pilot"}}, {}, "officers", "navigator"),
        ({"route": {"base_hours": 0}}, {}, "route.base_hours", "at least 0.1"),
        ({"route": {"hours_saved": 1001}}, {}, "route.hours_saved", "at most 1000"),
        ({"rulings": {"heroic_step": 0}}, {}, "rulings.heroic_step", "at least 1"),
        ({}, {"mishaps": {"mynocks": False}}, "mishaps", "gap at 9"),
        ({}, {"mishaps": {"mynocks": {"losses": {"hull": 1}}}}, "mishaps.mynocks.losses", "“damage”"),
    ],
)
def test_a_bad_plan_names_the_key_and_the_cause(changes, rules, key, cause):
    with pytest.raises(BadInput) as bad:
        plan_of(voyage(**changes), rules)
    assert [(each.key, cause in each.cause) for each in bad.value.problems] == [(key, True)]


def test_warnings():
    assert list(plan_of(voyage({"hours_saved": 27})).warnings(SAY)) == []
    plan = plan_of(voyage({"hours_saved": 28}, {"damaged": ["Weapons"]}, {"skills": {}}))
    untrained, too_much, unrepaired = (warning.en for warning in plan.warnings(SAY))
    assert ("2D stands in" in untrained, "28 hours" in too_much, "Weapons" in unrepaired) == (True,) * 3


def test_a_careless_ship_has_every_precaution_open_to_it():
    ship = {"nav_computer": False, "backup_hyperdrive": None, "damage": "light"}
    plan = plan_of(voyage({"hasty": True, "hours_saved": 3}, ship))
    assert [each.changes for each in RULESET.precautions(plan, SAY)] == [
        {"route.hasty": False},
        *({"route.hours_saved": hours} for hours in (0, -5, -10)),
        {"ship.nav_computer": True},
        {"ship.backup_hyperdrive": 12},
        {"ship.damage": "none"},
    ]
    assert "stranded" in list(RULESET.assumptions(plan, SAY))[-1].en


def test_a_careful_ship_can_only_take_longer_still():
    plan = plan_of(voyage({"hours_saved": -993}))
    assert [each.changes for each in RULESET.precautions(plan, SAY)] == [{"route.hours_saved": -998}]
    assert "backup" in list(RULESET.assumptions(plan, SAY))[-1].en


def test_a_file_may_still_have_a_role_that_is_no_longer_offered():
    officers = [{"name": "Pilot", "role": "navigator"}, {"name": "Monk", "role": "Missionary"}]
    assert plan_of(voyage() | {"officers": officers}).officers[1].role == "missionary"

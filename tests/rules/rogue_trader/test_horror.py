import pytest

from tests.rules.rogue_trader.ship import asked, levels, meet, offered, play, rolled, targets
from voidhelm_rules.prompts import Answer

GUNS = [
    {"name": "Macrocannons", "strength": 3, "damage": "1d10+2"},
    {"name": "Lance", "strength": 1, "damage": "1d10+4"},
]
MISS = 100


def fight(dice, answers=None, creature=None, state=None, **changes):
    state = {"fight": {"hull": 50, "surprise": 0} | (creature or {})} | (state or {})
    return play("fight_round", dice, answers, state, **changes)


def escaped(run):
    told_gm = [note.tone for note in run.told("horror.fleet")] == ["gm"]
    return told_gm and run.beat == "steering_check" and run.state["fight"] is None


@pytest.mark.parametrize(("lookout", "helm"), [(40, 50), (20, 70)])
def test_a_horror_seen_coming_can_be_evaded(lookout, helm):
    run = meet("horror", [lookout, helm])
    assert targets(run, "evading") == [helm]
    assert escaped(run)


def test_failing_to_evade_starts_a_stern_chase():
    assert meet("horror", [40, 51]).beat == "stern_chase"


@pytest.mark.parametrize(("lookout", "surprise"), [(41, 0), (50, 1), (100, 6)])
def test_failed_awareness_gives_its_degrees_in_surprise_rounds(lookout, surprise):
    run = meet("horror", [lookout])
    assert run.beat == "fight_round"
    assert run.state["fight"].items() >= {"hull": 50, "surprise": surprise, "round": 0}.items()


def test_a_lost_chase_starts_the_fight_with_no_surprise():
    run = play("stern_chase", [10, 85, 37, 30], manoeuvrability=5)
    assert [(test.skill.en, test.target) for test in rolled(run, "chase")] == [
        ("Tech-Use", 30),
        ("Pilot", 65),
        ("Command", 52),
        ("Scrutiny", 40),
    ]
    assert [note.text.values["total"] for note in run.told("horror.lead")] == ["2", "0", "1", "2"]
    assert (run.beat, run.state["fight"]["surprise"]) == ("fight_round", 0)


def test_each_failure_hardens_the_rest_of_the_chase():
    assert targets(play("stern_chase", [31, 41, 33, 1]), "chase") == [30, 40, 32, 0]


@pytest.mark.parametrize(
    ("rulings", "dice"), [({}, [10, 30]), ({}, [10, 40, 72, 50]), ({"chase_degrees": 2}, [10])]
)
def test_the_ship_escapes_the_moment_it_has_the_degrees(rulings, dice):
    assert escaped(play("stern_chase", dice, rulings=rulings))


def test_the_table_orders_the_chase_and_uses_each_skill_once():
    run = play("stern_chase", [52, 60], {"chase": ["command", "pilot"]})
    assert [offered(prompt) for prompt in asked(run, "chase")] == [
        (["tech_use", "pilot", "command", "scrutiny"], "tech_use"),
        (["tech_use", "pilot", "scrutiny"], "tech_use"),
        (["tech_use", "scrutiny"], "tech_use"),
    ]


def test_the_ship_sits_out_the_surprise_rounds_and_only_the_first_has_the_bonus():
    run = fight([MISS, MISS, MISS, 50], creature={"surprise": 2})
    assert targets(run, "attack") == [70, 50, 50]
    assert escaped(run)


def test_bad_omens_do_not_hamper_the_creature():
    run = fight([MISS, 100], state={"omens": 20})
    assert (targets(run, "attack"), targets(run, "breaking_away"), run.beat) == ([50], [30], "fight_round")


@pytest.mark.parametrize(
    ("attack", "shields", "hits"),
    [(51, 0, 0), (50, 0, 1), (40, 0, 2), (30, 0, 3), (1, 0, 3), (50, 1, 0), (1, 1, 2), (1, 4, 0)],
)
def test_hits_are_1_and_degrees_at_most_3_less_shields_every_round(attack, shields, hits):
    one_round = [attack, *[(10, 1)] * hits, 100]
    run = fight(one_round * 2, void_shields=shields, armour=0, rulings={"mathhammer": True})
    assert (run.state["fight"]["round"], run.tracks["hull"]) == (2, 40 - 2 * 3 * hits)


@pytest.mark.parametrize(("mathhammer", "armour", "lost"), [(False, 17, 21), (True, 5, 6)])
def test_armour_reduces_the_sum_or_under_mathhammer_each_hit(mathhammer, armour, lost):
    run = fight([40, (10, 1), (10, 9)], armour=armour, rulings={"mathhammer": mathhammer})
    assert levels(run) == (40 - lost, 100 - lost, 100 - lost)


@pytest.mark.parametrize(
    ("dice", "shields", "criticals"), [([20, (10, 1), (5, 4)], 2, 1), ([21, (10, 1)], 2, 0), ([20], 3, 0)]
)
def test_5_degrees_with_a_hit_left_is_a_critical_for_at_least_1(dice, shields, criticals):
    run = fight(dice, creature={"surprise": 1}, void_shields=shields, armour=30)
    assert (len(run.told("damage.critical")), run.tracks["hull"]) == (criticals, 40 - criticals)
    assert run.state["fight"]["round"] == 1


def test_the_creature_can_cripple_the_ship_before_it_fires():
    assert fight([30, 10, 10, 10], weapons=GUNS).save.ending == "crippled"


def test_only_a_wounded_creature_may_ram_and_only_at_the_gm_s_word():
    assert not asked(fight([MISS]), "ram")
    [prompt] = asked(fight([MISS], creature={"hull": 49}), "ram")
    assert (offered(prompt), prompt.gm) == ((["attack", "ram"], "attack"), True)


@pytest.mark.parametrize(("dice", "hull"), [([1, (10, 6)], 35), ([51], 40)])
def test_a_ram_is_one_hit_through_the_shields(dice, hull):
    run = fight(dice, {"ram": "ram"}, {"hull": 49}, void_shields=3)
    assert (run.tracks["hull"], run.prompts[-1].key) == (hull, "test.breaking_away")


@pytest.mark.parametrize(
    ("weapons", "expected"),
    [(GUNS, (["fire", "break_away", "damage"], "fire")), ([], (["break_away", "damage"], "break_away"))],
)
def test_standing_orders_fire_if_they_can(weapons, expected):
    [prompt] = asked(fight([MISS], weapons=weapons), "fight")
    assert offered(prompt) == expected
    assert [option.key for option in prompt.options if option.gm_only] == ["damage"]


def test_an_armed_ship_may_break_away():
    assert escaped(fight([MISS, 50], {"fight": "break_away"}, weapons=GUNS))


@pytest.mark.parametrize(
    ("shots", "hull"), [([46, 46], 50), ([35, 1, 2, 46], 43), ([1, 1, 2, 3, 1, 10], 24), ([46, 45, 5], 41)]
)
def test_each_weapon_hits_1_and_degrees_times_at_most_its_strength(shots, hull):
    run = fight([MISS, *shots], weapons=GUNS)
    assert (targets(run, "gunnery"), run.state["fight"]["hull"]) == ([45, 45], hull)


def test_a_slain_creature_does_not_separate_the_fleet_or_end_a_storm():
    run = fight([MISS, 45, 8], creature={"hull": 10}, state={"storm": True}, weapons=GUNS)
    assert (len(run.told("horror.slain")), run.told("horror.fleet"), run.beat) == (1, [], "storm_round")


def test_the_gm_can_type_damage_in():
    typed = [Answer(option="apply", number=damage) for damage in (49, 1)]
    run = fight([MISS, MISS], {"fight": "damage", "typed_damage": typed})
    assert (len(run.told("horror.slain")), run.beat) == (1, "steering_check")


def test_the_creature_gives_up_after_100_rounds():
    run = fight([MISS, 100] * 2, creature={"round": 98})
    assert (len(run.told("horror.gives_up")), run.beat) == (1, "steering_check")


def test_the_creatures_hit_is_not_told_as_a_pass():
    run = play("fight_round", [50], state={"fight": {"hull": 50, "surprise": 0}})
    (attack,) = run.of_kind("test")
    assert (attack.hostile, attack.outcome.en) == (True, "It hits")

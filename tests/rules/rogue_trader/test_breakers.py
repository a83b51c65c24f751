import pytest

from tests.rules.rogue_trader.ship import levels, meet, said, targets

HIT = [40, 100]


@pytest.mark.parametrize(("lookout", "helm"), [(10, 80), (31, 50), (49, 50), (50, 40), (80, 10)])
def test_the_navigator_s_degrees_help_or_hinder_the_helm(lookout, helm):
    run = meet("breakers", [lookout, helm])
    assert (targets(run, "lookout"), targets(run, "evading")) == ([40], [helm])
    assert (run.beat, levels(run), run.state["met"]) == ("steering_check", (40, 100, 100), {"breakers": 1})


@pytest.mark.parametrize(
    ("mathhammer", "armour", "die", "lost"),
    [(False, 15, 1, 0), (False, 15, 9, 8), (True, 3, 1, 0), (True, 3, 9, 8), (False, 3, 9, 20)],
)
def test_damage_ignores_shields(mathhammer, armour, die, lost):
    run = meet(
        "breakers", [*HIT, (10, die)], rulings={"mathhammer": mathhammer}, armour=armour, void_shields=2
    )
    assert levels(run) == (40 - lost, 100 - lost, 100 - lost)
    assert run.beat == "steering_check"


@pytest.mark.parametrize(
    ("die", "critical", "strikes"),
    [
        (1, "Holed", True),
        (2, "Internal Damage", True),
        (3, "Sensors Damaged", False),
        (4, "Thrusters Damaged", False),
        (5, "Fire", True),
    ],
)
def test_a_natural_10_is_a_critical(die, critical, strikes):
    run = meet("breakers", [*HIT, (10, 10), (5, die)], components=["Barracks", "Deep Void Augur Array"])
    assert said(run, "damage.critical") == [f"Critical hit: {critical}."]
    assert [(kept.book, kept.name) for kept in run.of_kind("kept")] == [
        ("damaged", "Deep Void Augur Array")
    ] * strikes
    assert levels(run) == (31, 91, 91)


def test_a_critical_does_at_least_1_damage():
    assert levels(meet("breakers", [*HIT, 10, 3], armour=30)) == (39, 99, 99)


@pytest.mark.parametrize(("die", "part"), [(1, "Warp Antenna"), (2, "Power Ram"), (3, "Augur Array")])
def test_only_external_components_are_struck_and_every_ship_has_augurs(die, part):
    run = meet("breakers", [*HIT, 10, 1, (3, die)], components=["Warp Sextant", "Warp Antenna", "Power Ram"])
    assert [kept.name for kept in run.of_kind("kept")] == [part]


def test_a_struck_component_goes_on_working():
    run = meet("breakers", [*HIT, 10, 1, (2, 1), 61], components=["Warp Antenna"])
    assert run.prompts[-1].key == "approval.breakers"

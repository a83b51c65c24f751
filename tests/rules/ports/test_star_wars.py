import pytest

from tests.rules.ports.calling import conditions, freighter, repaired, targets
from tests.rules.scripted import Scripted
from voidhelm_rules.prompts import Answer

HIT, MISS = [6, 6, 6, 5, 5, 5], [2, 2, 2]


@pytest.mark.parametrize(
    ("ship", "port", "target", "percent"),
    [
        ({}, {"maneuverability": 1}, 8, 10),
        ({}, {"maneuverability": 2}, 13, 15),
        ({}, {"maneuverability": 3}, 18, 20),
        ({}, {"maneuverability": 4}, 18, 20),
        ({}, {"shields": 1}, 8, 5),
        ({}, {"shields": 2}, 13, 5),
        ({}, {"shields": 3}, 18, 5),
        ({}, {"shields": 6}, 25, 10),
        ({}, {"moves": 1}, 8, 10),
        ({}, {"moves": 2}, 13, 15),
        ({}, {"moves": 3}, 18, 20),
        ({}, {"moves": 4}, 25, 25),
        ({"damage": "light"}, {}, 8, 10),
        ({"damage": "heavy"}, {}, 13, 15),
        ({"damage": "severe"}, {}, 18, 35),
        ({"damaged": ["Hyperdrive"]}, {}, 13, 10),
        ({"damaged": ["sublight drives"]}, {}, 8, 10),
        ({"damaged": ["Weapons"]}, {}, 8, 0),
        ({"damaged": ["Caf maker"]}, {}, 8, 5),
    ],
)
def test_each_repair_has_its_difficulty_and_its_share_of_the_price(ship, port, target, percent):
    run = Scripted(freighter(ship, kind="void", repairs=True, price=100_000, **port), HIT)
    assert (targets(run), run.figures) == ([target], {"hours": 0.25, "credits": 1000 * percent})
    assert (run.tracks["damage"], repaired(run)) == (0, ship.get("damaged", []))


@pytest.mark.parametrize(("answer", "damage"), [("leave", 2), ("grant", 0)])
def test_tries_take_longer_and_run_out_and_the_parts_are_paid_for_once(answer, damage):
    call = freighter({"damage": "heavy"}, repairs=True, docking=True, price=1000)
    run = Scripted(call, MISS * 4, {"port_spent": answer})
    assert (run.tracks["damage"], run.figures) == (damage, {"hours": 73.25, "credits": 150 + 4 * 50})


@pytest.mark.parametrize(("second", "damage"), [(HIT, 0), (MISS, 2)])
def test_the_state_of_damage_clears_only_when_every_system_is_fixed(second, damage):
    call = freighter({"damage": "heavy"}, repairs=True, shields=1, moves=1)
    assert Scripted(call, HIT + second, {"port_again": "leave"}).tracks["damage"] == damage


def test_a_share_is_reported_when_the_price_is_not_known():
    run = Scripted(freighter({"damage": "light"}, repairs=True), HIT)
    assert (
        run.told("call.unpriced")[0].text.en
        == "Light damage: the parts cost 10% of the ship’s price, which is left off the bill."
    )


@pytest.mark.parametrize(
    ("port", "house", "credits"),
    [({}, None, 4850), ({"imperial": True}, None, 4950), ({}, {"fees": {"restocking": 40}}, 19_250)],
)
def test_restocking_and_docking(port, house, credits):
    run = Scripted(freighter(restock=True, docking=True, berths=8, days=60, **port), [], house_rules=house)
    assert run.figures == {"hours": 0, "credits": credits}


@pytest.mark.parametrize(("days", "credits", "used"), [(None, 1200, 0), (10, 400, 20), (60, 2400, 0)])
def test_restocking_makes_good_what_has_been_used(days, credits, used):
    run = Scripted(
        freighter({"conditions": {"days_since_supplies": 30}}, restock=True, berths=4, days=days), []
    )
    assert (run.figures["credits"], conditions(run)) == (credits, {"days_since_supplies": used})


def test_the_gm_has_the_last_word_on_the_hours_and_the_bill():
    answers = {
        "port_hours": Answer(option="agree", number=49),
        "port_credits": Answer(option="agree", number=20),
    }
    run = Scripted(freighter(docking=True), [], answers)
    assert run.figures == {"hours": 49, "credits": 20}
    assert "from 150 to 20" in run.told("override.port_credits")[0].text.en

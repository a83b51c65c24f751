"""What lasts, as Navigate shows it and the ship's record keeps it; and the ways out of a bad ending."""

import pytest

from tests.bridge.play.test_reversal import rewind_to, steps
from tests.bridge.sailing import TO_LANTERN, ChartedTab, fields_of
from tests.bridge.tabs import GM, SHIP
from voidhelm_bridge.protocol.inbound import Actor
from voidhelm_bridge.sheets.reading import read_ship
from voidhelm_bridge.sheets.systems import rogue_trader_andruquiroga, rogue_trader_sh4dowf0x
from voidhelm_rules.places import Position
from voidhelm_rules.rogue_trader import RogueTrader

DAYS, HAUNTED = "ship.conditions.days_since_supplies", "ship.conditions.haunted"
TO_WICK = {"chart.to": "wick"}


@pytest.fixture
def gm(server):
    tab = ChartedTab(server)
    tab.form("settings", {"rulings.lasting_conditions": True, "rulings.supplies": True})
    return tab


def rewind(gm):
    assert not rewind_to(gm, next(iter(steps(gm))))["refusal"]


def notes(form):
    return [note["key"].rpartition(".")[2] for note in form["notes"] if note.get("key")]


def test_a_table_without_the_rulings_is_shown_none_of_it(server):
    assert DAYS not in fields_of(ChartedTab(server).dialog(TO_WICK, GM))


def test_the_gm_adds_conditions_which_a_player_sees_and_cannot_clear(gm):
    gm.sail_a_leg(TO_WICK | {HAUNTED: True, "ship.damaged.0": "Thrusters"}, GM)
    assert gm.ship.conditions.haunted and gm.ship.damaged == ["Thrusters"]
    form = gm.dialog({"chart.to": "rest", HAUNTED: False})
    (ship,) = (section for section in form["sections"] if section["key"] == "ship")
    assert "Haunted" in [chip["en"] for chip in ship["summary"]] and "kept" in notes(form)
    gm.sail_a_leg({"chart.to": "rest", HAUNTED: False, DAYS: "0"}, GM)
    assert not gm.ship.conditions.haunted


def test_days_add_up_over_a_journey_and_are_taken_back_by_undo_and_rewind(gm):
    gm.sail_a_leg(TO_LANTERN | {DAYS: "10"}, GM)
    first = gm.ship.conditions.days_since_supplies
    assert first > 10
    gm.steer()
    gm.finish()
    assert gm.plan.ship.conditions.days_since_supplies == first < gm.ship.conditions.days_since_supplies
    gm.order("undo", line=gm.foundry.lines("kept")[-1]["number"])
    assert gm.ship.conditions.days_since_supplies == first
    rewind(gm)
    gm.finish()
    assert gm.ship.conditions.days_since_supplies > first
    rewind(gm)
    assert gm.ship.conditions.days_since_supplies == first


def test_the_dialog_warns_when_supplies_may_not_last(gm):
    assert "may_run_out" in notes(gm.dialog(TO_LANTERN | {DAYS: "170"}, GM))


def test_a_ship_in_the_void_can_limp_to_the_nearest_port_that_it_knows(gm):
    for place in ("toll", "rest", "door"):
        gm.alter(place, port=True)
    assert "chart.limp" not in fields_of(gm.dialog())
    gm.depart(TO_LANTERN | {"pace": "rolls"}, GM)
    gm.order("act", action="abandon")
    with gm.world() as world:
        world.chart.ships.move({SHIP: Position(place="wick", towards="rest", share=0.5)})
    form = gm.dialog({"chart.limp": True})
    assert form["course"]["goal"]["id"] == "rest" and "ways_out" in notes(form)
    assert gm.dialog({"chart.limp": True, "chart.to": "toll"})["course"]["goal"]["id"] == "toll"
    gm.sail_a_leg({"chart.limp": True})
    assert gm.ship.position == Position(place="rest")


@pytest.mark.parametrize(
    ("towards", "share", "start"), [("rest", 0.1, "toll"), ("rest", 0.6, "rest"), ("wick", 0.1, "wick")]
)
def test_it_limps_from_the_nearer_end_unless_its_own_lane_leads_to_the_port(gm, towards, share, start):
    gm.alter("toll", port=True)
    with gm.world() as world:
        world.chart.ships.move({SHIP: Position(place="toll", towards=towards, share=share)})
    course = gm.dialog({"chart.limp": True})["course"]
    assert (course["start"]["id"], course["goal"]["id"]) == (start, "toll") and course["ways"]


def damaged_on(profile, source, *items):
    parts = [{"name": name, "type": "shipComponent", "source": {"condition": state}} for name, state in items]
    ship = Actor.model_validate(
        {"uuid": SHIP, "name": "Ship", "type": "ship", "source": source, "items": parts}
    )
    return read_ship(ship, profile, RogueTrader()).found.get("damaged")


def test_a_sheets_own_record_of_damage_is_read():
    items = [("Sextant", "damaged"), ("Hold", "destroyed"), ("Hold", "functional"), ("Lance", "unpowered")]
    assert damaged_on(rogue_trader_andruquiroga.SHIP, {}, *items) == ["Sextant"]
    conditions = {"thrustersDamaged": {"active": True}, "sensorsDamaged": {"active": False}}
    assert damaged_on(rogue_trader_sh4dowf0x.SHIP, {"conditions": conditions}) == ["Thrusters"]

import json

import pytest

from tests.bridge.sailing import TO_LANTERN, ChartedTab, ids
from tests.bridge.sheets.worlds import ListedFoundry
from tests.bridge.tabs import GM, NAVIGATOR, PILOT, PLAYER, SHIP, STRANGER, refusal
from tests.releases.make_fixture import FREIGHTER
from voidhelm_bridge.state import chart_rows
from voidhelm_rules.engine.audit import audit
from voidhelm_rules.places import Position

SLOWLY = {"pace": "rolls"}


@pytest.fixture
def tab(server):
    return ChartedTab(server)


def last_card(tab, voyage):
    return max(
        (card for card in tab.foundry.cards.values() if card["voyage"] == voyage), key=lambda c: c["number"]
    )


def seconds(tab):
    return [line["event"]["seconds"] for line in tab.foundry.lines("ending") if not line["struck"]]


def test_a_journey_halts_at_each_place_and_outlasts_restarts(tab):
    tab.depart(TO_LANTERN | SLOWLY)
    assert tab.ship.position == Position(place="toll", towards="wick")
    for leg, place in enumerate(("wick", "rest")):
        tab.finish()
        voyage = tab.voyage
        assert (tab.journey["leg"], tab.journey["state"]) == (leg, "halted")
        assert tab.ship.position == Position(place=place) and last_card(tab, voyage)["journey"] == tab.journey
        tab.after_a_restart()
        assert tab.order("journey", PLAYER, voyage=voyage, action="sail_on")["view"]["voyage"] == tab.voyage
        assert last_card(tab, voyage)["journey"]["next_voyage"] == tab.voyage != voyage
    tab.finish()
    assert tab.journey["state"] == "over" and refusal(tab.steer()) == "journey_decided"
    assert (tab.ship.position, tab.ship.ahead) == (Position(place="lantern"), [])
    assert tab.ship.sailed == [("toll", "wick"), ("wick", "rest"), ("rest", "lantern")]


def test_two_clicks_on_sail_on_start_one_leg(tab):
    tab.sail_a_leg(TO_LANTERN | SLOWLY)
    order = {"do": "journey", "voyage": tab.voyage, "action": "sail_on"}
    first, again = (tab.ask(order, PLAYER, "click")["view"]["voyage"] for _ in range(2))
    assert first == again and refusal(tab.ask(order, GM)) == "journey_decided"
    assert len(tab.server.store.voyages.every()) == 2


def test_an_officers_player_may_steer_and_a_stranger_may_not(tab):
    tab.sail_a_leg()
    assert {refusal(tab.steer(action, STRANGER)) for action in ("sail_on", "stop")} == {"not_your_ship"}
    assert tab.steer(sender=STRANGER | {"owns": [NAVIGATOR]})["view"]["journey"]["leg"] == 1


def test_the_next_leg_reads_the_sheets_afresh_and_keeps_the_dialogs_choices(tab):
    hired = {"officers.1.name": "Hired hand", "officers.1.skills.medicae": "44"}
    edits = {"orders.house_rituals": True, "ship.armour": "19", "ship.hull": "30"}
    tab.sail_a_leg(TO_LANTERN | SLOWLY | edits | hired | {"officers.0.skills.awareness": "61"})
    before = tab.plan
    tab.foundry.edit("hull.integrity.value", 22)
    tab.steer()
    plan = tab.plan
    assert (plan.ship.hull, plan.ship.armour, plan.orders, tab.view["pace"]) == (
        22,
        19,
        before.orders,
        "rolls",
    )
    assert [(each.name, each.role, each.skills) for each in plan.officers] == [
        (each.name, each.role, each.skills) for each in before.officers
    ]
    assert PILOT not in tab.server.stored(tab.voyage).setup.officers.values()


def test_a_ship_that_cannot_sail_on_is_told_why(tab):
    tab.sail_a_leg()
    del tab.foundry.actors[NAVIGATOR]
    assert "navigator" in tab.steer()["refusal"]["en"].casefold() and tab.journey["state"] == "halted"


def test_stopping_ends_the_journey_there(tab):
    tab.sail_a_leg()
    assert ids([tab.dialog()["course"]["goal"]]) == ["lantern"]
    assert not tab.steer("stop")["refusal"]
    assert (
        last_card(tab, tab.voyage)["journey"]["state"] == "over" and refusal(tab.steer()) == "journey_decided"
    )
    assert tab.ship.ahead == [] and tab.dialog()["course"]["goal"] is None


def test_a_new_route_takes_the_place_of_the_rest(tab):
    tab.sail_a_leg()
    first = tab.voyage
    tab.depart({"chart.to": "toll"} | SLOWLY)
    amended = [f["task"] for f in tab.frames if f["type"] == "chore" and f["task"]["do"] == "card"]
    assert not [task for task in amended if task["card"]["voyage"] == first][-1]["create"]
    assert tab.updates[first]["public"]["journey"]["state"] == "over" and tab.ship.ahead == ["toll"]
    assert refusal(tab.order("journey", voyage=first, action="sail_on")) == "journey_decided"


def test_the_next_leg_follows_the_chart_as_it_now_is(tab):
    tab.sail_a_leg()
    tab.alter("second", hidden=True)
    assert refusal(tab.steer()) == "lane_gone"
    tab.alter("second", hidden=False, route={"charts": "good"})
    tab.alter("rest", name="Sinner's Rest")
    tab.steer()
    assert tab.plan.route.charts == "good" and tab.journey["places"][2]["name"] == "Sinner's Rest"


def test_arriving_reveals_a_place_that_was_hidden_meanwhile(tab):
    tab.depart({"chart.to": "wick"} | SLOWLY)
    tab.alter("wick", hidden=True)
    tab.finish()
    assert not tab.chart.places["wick"].hidden


def test_the_clock_is_offered_once_for_all_the_legs_that_it_has_not_shown(tab):
    tab.sail_a_leg()
    tab.order("clock", now=0)
    for _ in range(2):
        tab.steer()
        tab.finish()
    assert [bool(update["private"]["gm"]["clock"]) for update in tab.updates.values()] == [False, False, True]
    tab.order("clock", now=0)
    moves = [f["task"]["seconds"] for f in tab.frames if f["type"] == "chore" and f["task"]["do"] == "clock"]
    assert moves == [seconds(tab)[0], sum(seconds(tab)[1:])]


def test_a_rewind_puts_the_ship_back_on_its_lane_unless_it_has_sailed_on(tab):
    tab.sail_a_leg(TO_LANTERN | SLOWLY)
    first = tab.voyage
    tab.form("rewind", voyage=first)
    ship = tab.ship
    assert (ship.position, ship.sailed) == (Position(place="toll", towards="wick"), [])
    assert tab.journey["state"] == "sailing" and refusal(tab.steer()) == "journey_decided"
    tab.finish()
    tab.steer()
    assert refusal(tab.form("rewind", voyage=first)) == "sailed_since"


def test_no_click_of_a_leg_loads_the_chart(tab, monkeypatch):
    tab.depart(TO_LANTERN | SLOWLY)
    voyage = tab.voyage
    tab.after_a_restart(features=[])
    monkeypatch.setattr(chart_rows, "load", lambda *_: pytest.fail("The chart was loaded."))
    tab.order("look", voyage=voyage)
    tab.finish()
    assert tab.journey["state"] == "halted"


def test_a_ship_that_never_left_is_still_in_port(tab):
    tab.depart(TO_LANTERN | SLOWLY)
    tab.order("act", action="abandon")
    assert (tab.ship.position, tab.ship.ahead, tab.journey["astray"]) == (Position(place="toll"), [], False)


def go_astray(tab):
    tab.depart(TO_LANTERN | SLOWLY | {"chart.way": "fewest-legs"})
    while not tab.view["done"]:
        tab.answer()
    tab.order("act", action="abandon")


def offered(reply):
    return [choice["key"] for choice in reply["form"]["sections"][0]["fields"][0]["choices"]]


def test_a_leg_cut_short_leaves_the_ship_on_its_lane_from_where_it_can_go_either_way(tab):
    go_astray(tab)
    share = tab.view["done"] / tab.view["needed"]
    assert (
        tab.ship.position == Position(place="toll", towards="lantern", share=share) and tab.journey["astray"]
    )
    starts = [tab.dialog(edits)["course"]["start"]["id"] for edits in ({}, {"chart.to": "toll"})]
    assert starts == ["toll", "lantern"]


def test_the_gm_picks_where_it_ended_up_and_sees_hidden_places_only_in_private(tab):
    go_astray(tab)
    order = {"do": "form", "form": "landfall", "voyage": tab.voyage}
    choice = order | {"submit": True, "edits": {"place": "door", "adrift": True}}
    assert refusal(tab.ask(order, PLAYER)) == "gm_only"
    assert "door" not in offered(tab.ask(choice)) and "door" in offered(tab.privately(order))

    assert not tab.journey["placed"]
    tab.privately(choice)
    assert tab.journey["placed"]
    assert tab.ship.position == Position(place="door", adrift=True) and tab.chart.places["door"].hidden
    assert "Smuggler" not in json.dumps([tab.foundry.cards, tab.foundry.journal])
    tab.privately(choice | {"edits": {"place": "door"}})
    assert tab.ship.position == Position(place="door") and not tab.chart.places["door"].hidden
    assert tab.foundry.lines()[-1]["event"]["text"]["en"] == "The ship ends up at Smuggler's Door."

    assert audit([line.event for line in tab.server.stored(tab.voyage).log()]).fingerprint

    tab.form("rewind", voyage=tab.voyage)
    assert tab.ship.position == Position(place="toll", towards="lantern") and not tab.journey["astray"]


def test_a_ship_adrift_near_a_place_can_sail_to_it(tab):
    go_astray(tab)
    tab.form("landfall", {"place": "wick", "adrift": True}, voyage=tab.voyage)
    tab.sail_a_leg({"chart.to": "wick"})
    assert tab.ship.position == Position(place="wick") and len(tab.chart.lanes) == 6


def lanes_to_the_isle(tab):
    return [lane for lane in tab.chart.lanes.values() if "isle" in (lane.start, lane.end)]


@pytest.mark.parametrize("makes_lane", [True, False])
def test_an_uncharted_leg_can_make_a_lane_which_a_rewind_takes_back(tab, makes_lane):
    tab.sail_a_leg({"chart.to": "isle", "chart.makes_lane": makes_lane} | SLOWLY)
    assert tab.ship.position == Position(place="isle") and len(lanes_to_the_isle(tab)) == makes_lane
    tab.form("rewind", voyage=tab.voyage)
    assert not lanes_to_the_isle(tab)


def test_charting_improves_the_lane_until_it_is_rewound(tab):
    tab.alter("first", route={"charts": "poor"})
    surveyor = {"orders.chart_route": True, "officers.0.skills.trade_astrographer": "150"}
    tab.sail_a_leg({"chart.to": "wick", "chart.way": "fewest-legs"} | surveyor | SLOWLY)
    (kept,) = (line["event"] for line in tab.foundry.lines("kept"))
    assert tab.chart.lanes["first"].route["charts"] == kept["values"]["charts"] != "poor"
    tab.form("rewind", voyage=tab.voyage)
    assert tab.chart.lanes["first"].route["charts"] == "poor"


def test_a_jump_takes_its_hours_from_the_lane_and_its_haste_from_the_dialog(server):
    tab = ChartedTab(server, ListedFoundry(system="od6s", actors={}), at="")
    tab.form("settings", {"ruleset": "star-wars-d6"})
    tab.form("ship", FREIGHTER | {"officers.0.skills.astrogation": "20D"})
    (ship,) = tab.ask({"do": "look"})["fleet"]
    edits = {"chart.from": "toll", "chart.to": "rest", "route.hasty": True, "route.base_hours": "1"}
    tab.depart(edits, GM, ship["subject"])
    tab.finish()
    tab.steer(sender=GM)
    route = tab.plan.route
    assert (route.origin, route.destination, route.base_hours, route.hasty) == (
        "Candlewick",
        "Saint's Rest",
        5,
        True,
    )


def test_a_ship_that_the_gm_moves_gives_up_its_journey(tab):
    tab.sail_a_leg()
    tab.privately({"do": "edit_chart", "change": {"edit": "put_ship", "ship": SHIP, "place": "isle"}})
    assert tab.journey["state"] == "over" and refusal(tab.steer()) == "journey_decided"


def test_a_journey_sails_on_under_a_new_ruleset_without_the_old_ones_orders(server):
    tab = ChartedTab(server)
    tab.sail_a_leg(TO_LANTERN | {"orders.house_rituals": True, "ship.armour": "20"})
    tab.form("settings", {"ruleset": "black-crusade"})
    assert tab.steer()["view"]["ruleset"] == "black-crusade"
    assert not tab.server.stored(tab.voyage).setup.choices.ship

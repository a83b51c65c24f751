from copy import deepcopy

import pytest

from tests.bridge.forms.test_port import REPAIRS, play_out
from tests.bridge.sailing import TO_LANTERN, ChartedTab
from tests.bridge.sheets.worlds import ListedFoundry, choices, fields, launch, problems, values
from tests.bridge.tabs import GM, NAVIGATOR, PILOT, PLAYER, ROUTE, SHIP, refusal
from voidhelm_rules.places import Position

SWORD, HULL = "Actor.sword", "hull.integrity.value"
WITH_SWORD = {"escorts.0.ship": SWORD}
BLIND_SWORD = WITH_SWORD | {"escorts.0.pilot": "0"}


def with_sword():
    foundry = ListedFoundry(party=[NAVIGATOR])
    sword = foundry.actors[SWORD] = deepcopy(foundry.actors[SHIP]) | {"uuid": SWORD, "name": "Sword"}
    sword["source"]["crew"]["namedCrew"] = {}
    sword["source"]["engineering"] |= {"armour": 10, "maneuverability": -60}
    return foundry


@pytest.fixture
def gm(server):
    return server.paired_tab(with_sword())


@pytest.fixture
def charted(server):
    return ChartedTab(server, with_sword())


def dialog(tab, edits=None, sender=GM, subject=SHIP):
    return tab.form("voyage", edits, sender, submit=False, subject=subject)


def changes(tab, track):
    return [line for line in tab.foundry.lines("change") if line["event"]["track"] == track]


def position(tab, ship=SWORD):
    with tab.world() as world:
        return world.ships[ship].position


def rewind(tab):
    beats = fields(tab.form("rewind", submit=False, voyage=tab.voyage))
    return tab.order(
        "form", form="rewind", submit=True, quote=next(iter(beats.values()))["choices"][-1]["key"]
    )


def test_only_ships_that_the_sender_may_sail_are_offered(gm):
    assert choices(dialog(gm), "escorts.0.ship") == ["", SWORD]
    assert "escorts.0.ship" not in fields(dialog(gm, sender=PLAYER))
    assert "not yours" in problems(gm.depart(ROUTE | WITH_SWORD, PLAYER))["escorts.0.ship"]


def test_an_escort_is_damaged_on_its_own_sheet_and_that_can_be_undone(gm):
    gm.depart(ROUTE | BLIND_SWORD, GM)
    gm.finish()
    (line,) = changes(gm, "hull#0")
    assert gm.foundry.value(HULL, SWORD) == line["event"]["after"] < 35
    assert gm.foundry.value(HULL) == 27
    assert gm.view["facts"][-1]["value"]["en"].startswith(f"In formation · Hull {line['event']['after']}")
    gm.order("undo", line=line["number"])
    assert (gm.foundry.value(HULL, SWORD), gm.foundry.value(HULL)) == (35, 27)


def test_a_kept_escort_is_damaged_on_its_record_and_a_rewind_mends_it(gm):
    oath = launch(gm)
    gm.depart(ROUTE | {"escorts.0.ship": oath, "escorts.0.pilot": "0", "pace": "rolls"}, GM)
    assert refusal(gm.form("ship", {"scrap": True}, subject=oath)) == "under_way"
    gm.finish()

    def hull():
        return values(gm.form("ship", submit=False, subject=oath), "ship.hull")[0]

    assert int(hull()) == changes(gm, "hull#0")[-1]["event"]["after"] < 30
    assert not refusal(rewind(gm))
    assert hull() == "30"


def test_a_hand_edit_to_an_escorts_sheet_is_followed(gm):
    gm.depart(ROUTE | WITH_SWORD | {"pace": "rolls"}, GM)
    gm.foundry.edit(HULL, 0, SWORD)
    gm.finish()
    assert (gm.view["ending"]["en"], gm.view["facts"][-1]["value"]["en"][:8]) == ("Safe harbour", "Crippled")


@pytest.mark.parametrize(
    ("edits", "path", "words"),
    [
        ({"escorts.1.ship": SWORD}, "escorts.1.ship", "already in the formation"),
        ({"escorts.0.pilot": "ace"}, "escorts.0.pilot", "whole number"),
    ],
)
def test_a_bad_row_is_pointed_out(gm, edits, path, words):
    assert words in problems(gm.depart(ROUTE | WITH_SWORD | edits, GM))[path]


def test_an_escort_that_is_crippled_elsewhere_or_busy_cannot_join(charted):
    def problem():
        return problems(dialog(charted, TO_LANTERN | WITH_SWORD))["escorts.0.ship"]

    charted.foundry.edit(HULL, 0, SWORD)
    assert "cannot keep formation" in problem()
    charted.foundry.edit(HULL, 35, SWORD)
    with charted.world() as world:
        world.chart.ships.move({SWORD: Position(place="wick")})
    assert "somewhere else" in problem()
    charted.depart(TO_LANTERN | {"pace": "rolls"}, GM, SWORD)
    assert "busy" in problem()


def test_escorts_cross_the_chart_with_the_lead_whoever_sails_on(charted):
    charted.depart(TO_LANTERN | WITH_SWORD | {"pace": "rolls"}, GM)
    assert position(charted) == Position(place="toll", towards="wick")
    assert refusal(dialog(charted, subject=SWORD)) == "escorting"
    for place in ("wick", "rest"):
        charted.finish()
        assert position(charted) == Position(place=place)
        charted.after_a_restart()
        with charted.world() as world:
            charted.voyage = world.voyages.latest_of(SHIP).id
        assert not refusal(charted.steer(sender=PLAYER))
    charted.finish()
    assert position(charted) == Position(place="lantern")
    assert values(dialog(charted, sender=PLAYER), "escorts.0.ship") == (SWORD,)

    charted.sail_a_leg({"chart.to": "rest", "escorts.0.ship": ""})
    assert (position(charted), position(charted, SHIP)) == (Position(place="lantern"), Position(place="rest"))


def test_a_crippled_escort_is_left_on_the_lane_and_a_rewind_fetches_it(charted):
    charted.depart(TO_LANTERN | WITH_SWORD | {"pace": "rolls"}, GM)
    charted.foundry.edit(HULL, 0, SWORD)
    charted.finish()
    assert position(charted) == Position(place="toll", towards="wick", share=0.5)
    rewind(charted)
    assert position(charted) == Position(place="toll", towards="wick")
    charted.finish()
    charted.steer()
    assert not charted.plan.escorts


def test_undoing_what_set_an_escort_adrift_brings_it_in(charted):
    charted.depart(TO_LANTERN | WITH_SWORD | {"pace": "rolls"}, GM)
    assert not charted.form("loss", {"track": "formation#0", "amount": "2"}, voyage=charted.voyage)["form"]
    charted.finish()
    assert position(charted).share == 0.5
    charted.order("undo", line=changes(charted, "formation#0")[0]["number"])
    assert position(charted) == Position(place="wick")
    charted.steer()
    assert len(charted.plan.escorts) == 1


def test_both_ships_refit_at_a_halt_and_sail_on_together(charted):
    charted.alter("wick", port=True)
    charted.depart(TO_LANTERN | WITH_SWORD | {"pace": "rolls"}, GM)
    assert refusal(charted.form("port", subject=SWORD)) == "escorting"
    charted.finish()
    for ship in (SWORD, SHIP):
        charted.foundry.edit(HULL, 30, ship)
        assert charted.form("port", REPAIRS, subject=ship)["view"]
        play_out(charted)
    assert not refusal(charted.steer())
    assert (charted.plan.ship.hull, charted.plan.escorts[0].hull) == (35, 35)


@pytest.mark.parametrize("lead_edits", [None, REPAIRS | {"pace": "rolls"}])
def test_an_escorts_call_at_a_halt_begins_when_the_company_came_in(charted, lead_edits):
    charted.alter("wick", port=True)
    charted.sail_a_leg(TO_LANTERN | WITH_SWORD, GM)
    arrived = charted.view["dates"][-1]["time"]
    for ship in (SWORD, SHIP):
        charted.foundry.edit(HULL, 30, ship)
    if lead_edits:
        assert charted.form("port", lead_edits, subject=SHIP)["view"]
    assert charted.form("port", REPAIRS, subject=SWORD)["view"]["dates"][0]["time"] == arrived > 0


def test_with_no_chart_an_escort_makes_port_where_its_lead_arrived(gm):
    gm.depart(ROUTE | WITH_SWORD | {"route.system": "Footfall"}, GM)
    gm.finish()
    assert values(gm.form("port", submit=False, subject=SWORD), "port.name") == ("Footfall",)


def test_a_renamed_ship_has_its_new_name_in_its_record_and_on_the_chart(charted):
    def names():
        with charted.world() as world:
            on_chart = world.chart.ships.name_of(world.ships[SWORD])
        return on_chart, next(each for each in charted.foundry.records.values() if each["subject"] == SWORD)[
            "ship"
        ]

    charted.sail_a_leg({"chart.to": "wick"} | WITH_SWORD, GM)
    charted.foundry.actors[SWORD]["name"] = "Dagger"
    charted.form("port", {"ship.morale": "50", "port.shore_leave": True}, subject=SWORD)
    play_out(charted)
    assert names() == ("Dagger", "Dagger")
    charted.foundry.actors[SWORD]["name"] = "Dirk"
    charted.sail_a_leg({"chart.to": "rest"}, GM)
    assert names() == ("Dirk", "Dirk")


def test_a_voyage_cannot_be_rewound_once_its_escort_has_sailed_alone(gm):
    gm.depart(ROUTE | WITH_SWORD, GM)
    gm.finish()
    together = gm.voyage
    gm.depart(ROUTE, GM, SWORD)
    gm.voyage = together
    assert refusal(rewind(gm)) == "escort_sailed_since"


def test_the_gm_is_asked_before_anyone_is_aboard_the_lead_and_an_escort(charted):
    charted.foundry.edit("crew.namedCrew", {"masterHelmsman": {"actor": "pilot"}}, SWORD)
    charted.depart(TO_LANTERN | WITH_SWORD, GM)
    assert (
        "Void-master would be aboard both the Patient Ledger and the Sword." in charted.prompt["detail"]["en"]
    )
    assert charted.plan.escorts[0].pilot == 50 and not charted.foundry.lines("test")
    charted.finish()
    charted.steer()
    assert not charted.server.stored(charted.voyage).state.unapproved


def test_the_gm_is_asked_before_the_party_sails_on_a_second_ship(gm):
    gm.depart(ROUTE | {"pace": "rolls"})
    gm.depart(ROUTE, GM, SWORD)
    assert gm.prompt["detail"]["en"].startswith("Navigator would be aboard both")
    assert gm.updates[gm.voyage]["public"]["turn"]["prompt"] is None
    gm.answer("refuse")
    assert gm.view["ending"]["en"] == "The voyage is abandoned"


def test_a_tab_is_asked_for_a_companys_sheets_no_more_than_three_times(gm):
    gm.foundry.actors["Actor.mate"] = gm.foundry.actors[PILOT] | {"uuid": "Actor.mate"}
    gm.foundry.edit("crew.namedCrew", {"masterHelmsman": {"actor": "mate"}}, SWORD)
    order, wanted = {"do": "form", "form": "voyage", "subject": SHIP, "edits": WITH_SWORD}, []
    for _ in range(4):
        request = gm.foundry.request(order)
        request["surroundings"]["actors"] = {uuid: gm.foundry.actors[uuid] for uuid in wanted}
        gm.send(request)
        reply = gm.replies[request["id"]]
        wanted = reply["need"]["actors"] if reply["need"] else wanted
    assert "50" in fields(reply)["escorts.0.pilot"]["note"]["en"]

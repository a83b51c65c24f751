"""A Rogue Trader world under the core rulebook, and its changing to and from the house rules."""

import pytest

from tests.bridge.charting import Cartographer
from tests.bridge.forms.test_escorts import BLIND_SWORD, HULL, SWORD, with_sword
from tests.bridge.forms.test_port import REPAIRS, play_out
from tests.bridge.sailing import TO_LANTERN, ChartedTab, fields_of
from tests.bridge.sheets.shapes import WARHAMMER
from tests.bridge.sheets.worlds import fields
from tests.bridge.tabs import GM, SHIP, Foundry
from tests.bridge.writing import GHOST_SHIP

HOUSE, BOOK = "rogue-trader", "rogue-trader-core"


def play_by(tab, ruleset, edits=None):
    assert not tab.form("settings", {"ruleset": ruleset} | (edits or {}))["form"]


@pytest.mark.parametrize("system", sorted({shape.system for shape in WARHAMMER.values()}))
def test_it_is_offered_under_its_own_name_and_the_house_rules_stay_the_default(server, system):
    choice = fields(server.paired_tab(Foundry(system=system, new=True)).form("settings", submit=False))[
        "ruleset"
    ]
    names = {each["key"]: each["label"]["en"] for each in choice["choices"]}
    assert choice["value"] == HOUSE
    assert "core rulebook" in names[BOOK] and "core rulebook" not in names[HOUSE]


@pytest.mark.parametrize(("first", "second"), [(HOUSE, BOOK), (BOOK, HOUSE)])
def test_koronus_is_offered_under_either_and_an_edit_under_one_spares_the_others_figures(
    server, first, second
):
    gm = Cartographer(server)
    play_by(gm, first)
    (offered,) = gm.shown["starters"]
    assert offered["name"]["en"] == "The Koronus Expanse" and not gm.edit("starter", key=offered["key"])
    ends = {gm.named(name).id for name in ("Footfall", "Burnscour")}
    (lane,) = (key for key, lane in gm.chart.lanes.items() if {lane.start, lane.end} == ends)
    edits = {HOUSE: {"route.distance": "adjacent"}, BOOK: {"route.base_days": "21"}}
    assert not gm.fill("lane", lane, edits[first])
    play_by(gm, second)
    assert not gm.fill("lane", lane, edits[second])
    assert gm.chart.lanes[lane].route == {"charts": "poor", "distance": "adjacent", "base_days": 21}


def test_players_are_not_sent_a_lanes_base_days(server):
    gm = Cartographer(server)
    play_by(gm, BOOK)
    gm.edit("starter", key="koronus-core")
    lanes = list(gm.public["lanes"].values())
    assert lanes and not any("route" in lane or "days" in lane["look"]["text"]["en"] for lane in lanes)


def test_a_spell_under_the_core_rulebook_loses_nothing_of_the_house_rules(writer):
    play_by(writer, HOUSE, {"rulings.chase_degrees": "3"})
    writer.write(GHOST_SHIP)
    typed = {"officers.2.name": "Gunner", "officers.2.skills.ballistic_skill": "47"}
    writer.sail_a_leg({"chart.to": "wick"} | typed)

    def kept():
        rules = fields_of(writer.form("settings", submit=False)["form"])
        return rules, writer.contents, writer.chart.lanes, fields_of(writer.dialog({"chart.to": "toll"}))

    before = kept()
    play_by(writer, BOOK)
    assert fields_of(writer.dialog({"chart.to": "toll"})).items() >= {"officers.2.name": "Gunner"}.items()
    for goal in ("toll", "wick"):
        writer.sail_a_leg({"chart.to": goal})
        assert writer.view["ruleset"] == BOOK and writer.ship.position.place == goal
    for track, level in (("hull.integrity", 35), ("crew.count", 100), ("crew.morale", 100)):
        writer.foundry.edit(f"{track}.value", level)
    play_by(writer, HOUSE)
    assert kept() == before


@pytest.mark.parametrize(("first", "second"), [(HOUSE, BOOK), (BOOK, HOUSE)])
def test_a_journey_under_way_is_finished_after_the_world_changes_its_rules(server, first, second):
    tab = ChartedTab(server)
    play_by(tab, first)
    tab.depart(TO_LANTERN | {"pace": "rolls"})
    play_by(tab, second)
    tab.finish()
    assert (tab.view["ruleset"], tab.journey["state"]) == (first, "halted")
    for _ in range(2):
        assert not tab.steer()["refusal"]
        tab.finish()
    assert tab.ship.position.place == "lantern"


def test_an_escort_is_holed_on_a_reef_and_then_repaired_in_port(server):
    tab = ChartedTab(server, with_sword())
    tab.alter("wick", port=True)
    tab.alter("first", route={"charts": "best", "base_days": 100})
    play_by(tab, BOOK)
    tab.depart({"chart.to": "wick"} | BLIND_SWORD, GM)
    while tab.prompt and tab.prompt["kind"] != "approval":
        tab.answer()
    assert not tab.answer("shoals")["refusal"]
    tab.finish()
    holed = tab.foundry.value(HULL, SWORD)
    assert holed < 35
    with tab.world() as world:
        assert world.ships[SWORD].position == world.ships[SHIP].position

    crew = {"officers.0.name": "Master", "officers.0.role": "navigator"}
    assert not tab.form("port", REPAIRS | crew, GM, subject=SWORD)["form"]
    play_out(tab)
    assert tab.view["ruleset"] == BOOK and tab.foundry.value(HULL, SWORD) > holed

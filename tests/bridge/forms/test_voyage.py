"""What the Navigate dialog offers."""

import json
import re

import pytest

from tests.bridge.sheets.worlds import ListedFoundry, choices, fields
from tests.bridge.tabs import PILOT, PLAYER, ROUTE, SHIP
from voidhelm_bridge.state.world import ChartedRoute


@pytest.fixture
def gm(server):
    return server.paired_tab(ListedFoundry())


def dialog(gm, edits=None, **options):
    return gm.form("voyage", ROUTE | (edits or {}), submit=False, subject=SHIP, **options)


def test_a_route_from_the_book_can_be_given_another_distance(gm, server):
    across = {"destination": "accursed_demesne", "distance": "across", "crossed": 3}
    route = ChartedRoute(ruleset="rogue-trader", name="Across", values=across)
    with server.store.transaction():
        server.store.documents(gm.tab.world).put(route, "charted")
    assert not gm.depart({"book": "charted", "route.distance": "adjacent"})["form"]
    route = server.stored(gm.voyage).plan.route
    assert (route.distance, route.crossed) == ("adjacent", None)


def test_charting_is_offered_only_where_it_is_possible(gm):
    tables = gm.server.hub.services.rulebooks.rules("rogue-trader").tables
    chartable = {key: tables.astronomican[tables.conditions(key)[1]].chartable for key in tables.regions}
    offered = {
        key: "orders.chart_route" in fields(dialog(gm, {"route.destination": key})) for key in chartable
    }
    assert offered == chartable and not all(chartable.values())


def test_star_wars_offers_no_missionary(gm):
    gm.form("settings", {"ruleset": "star-wars-d6"})
    assert choices(dialog(gm), "officers.0.role") == ["", "navigator", "captain", "pilot", "healer"]


@pytest.mark.parametrize("holder", ["pilot", "navigator"])
def test_someone_with_a_post_already_can_be_the_confessor_too(gm, holder):
    for post in ("lordCaptain", "confessor"):
        gm.foundry.edit(f"crew.namedCrew.{post}.actor", holder)
    assert not gm.depart(ROUTE | {"orders.augury": "ecclesiarchy"})["form"]
    reading = gm.foundry.lines("test")[0]["event"]
    name = gm.foundry.actors[f"Actor.{holder}"]["name"]
    assert (reading["who"]["en"], reading["skill"]["en"]) == (name, "Common Lore (Ecclesiarchy)")


def test_a_player_learns_nothing_of_an_actor_by_naming_it(gm):
    secret = gm.foundry.actors.pop(PILOT) | {"uuid": "Actor.secret", "name": "The Traitor"}
    secret["source"]["corruption"]["value"] = 4321
    gm.foundry.actors["Actor.secret"] = secret
    named, unknown = (
        dialog(gm, {"officers.1.sheet": uuid}, sender=PLAYER) for uuid in ("Actor.secret", "Actor.none")
    )
    assert "Traitor" not in json.dumps(named) and named["form"] == unknown["form"]


def test_translated_components_keep_their_effect(gm):
    tables = gm.server.hub.services.rulebooks.rules("rogue-trader").tables
    gm.foundry.actors[SHIP]["items"] = [
        {"name": "Pièce traduite", "original_name": row.name, "type": "shipComponent"}
        for row in tables.components.values()
    ]
    gm.depart()
    assert list(gm.server.stored(gm.voyage).plan.fitted) == list(tables.components)


def test_voyages_on_one_route_are_told_apart_in_the_list(gm):
    gm.depart()
    gm.finish()
    gm.depart()
    rows = [row for row in gm.ask({"do": "look"})["fleet"] if row["voyage"]]
    second, first = (row["detail"]["en"] for row in rows)
    assert re.fullmatch(r"Voyage 1\. Bound for .*: Arrived", first) and all(row["dates"] for row in rows)
    assert second.startswith("Voyage 2. ") and "Arrived" not in second

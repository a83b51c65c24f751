"""What each browser is told of the chart."""

import json
from random import Random

import pytest

from tests.bridge.charting import Cartographer, names, with_frame
from tests.bridge.tabs import GM, PLAYER, SHIP
from voidhelm_rules.places import Position


def test_a_tab_is_sent_only_what_differs_and_an_old_module_nothing(server, charting):
    old = Cartographer(server, features=())
    port, reach = charting.add("Port"), charting.add("Reach")
    charting.join(port, reach)
    charting.edit("move_place", place=port, x=1, y=1)
    for frame in map(charting.last_update.get, ("private", "public")):
        assert (frame["since"], frame["revision"], frame["lanes"]) == (3, 4, [])
        assert [place["id"] for place in frame["places"]] == [port]
    assert not old.chart_updates


def test_secrets_go_only_to_a_gms_own_tab(charting):
    charting.edit("hide", id=charting.add("Lair"))
    assert names(charting.shown) == ["Lair"]
    for reply in (charting.ask({"do": "chart"}, GM), charting.privately({"do": "chart"}, PLAYER)):
        assert reply["chart"]["places"] == []
        assert "Lair" not in json.dumps(reply)


def test_a_region_is_not_named_to_players_until_they_know_a_place_in_it(charting):
    lair = charting.add("Lair")
    charting.fill("place", lair, {"region": "Heathen Stars", "hidden": True})
    assert (list(charting.shown["regions"]), charting.public["regions"]) == (["Heathen Stars"], {})
    charting.edit("reveal", id=lair)
    assert list(charting.last_update["public"]["regions"]) == ["Heathen Stars"]


def test_a_ship_gives_away_no_hidden_place(charting):
    port, lair, reach = charting.add("Port"), charting.add("Lair"), charting.add("Reach")
    charting.edit("hide", id=lair)

    def seen(position):
        with charting.world() as world:
            ship = world.ships[SHIP]
            ship.position, ship.ahead = position, [reach, lair, port]
            ship.sailed = [(lair, reach), (reach, port)]
            world.ships.put(ship)
            world.chart.ship_moved()
        assert charting.last_update["private"]["ships"]
        assert lair not in json.dumps(charting.last_update["public"])
        return [(ship["sailed"], ship["ahead"]) for ship in charting.last_update["public"]["ships"]]

    assert seen(Position(place=port)) == [([[reach, port]], [reach])]
    assert seen(Position(place=lair)) == seen(Position(place=port, towards=lair)) == []


@pytest.mark.parametrize("seed", range(4))
def test_the_differences_add_up_to_the_whole_and_undo_leads_back(charting, seed):
    chance, copies = Random(seed), {"private": charting.shown, "public": charting.public}
    for _ in range(60):
        chart, heard = charting.chart, len(charting.chart_updates)
        start, end = (chance.choice([*chart.places] or [""]) for _ in range(2))
        part = chance.choice([*chart.places, *chart.lanes] or [""])
        edit = chance.choice(
            ["add_place", "add_lane", "hide"] * 2
            + ["move_place", "remove", "reveal", "put_ship", "undo", "redo"]
        )
        fields = {"place": start, "start": start, "end": end, "id": part, "ship": SHIP}
        if chart.places and chance.random() < 0.3:
            charting.fill("place", start, {"region": chance.choice(["Heathen Stars", "Accursed Demesne"])})
        assert charting.edit(edit, x=chance.random(), y=0, **fields) not in ("fault", "bad_request")
        for update in charting.chart_updates[heard:]:
            known = {*copies["public"]["places"], *copies["public"]["lanes"]}
            assert known >= set(update["public"]["removed"])
            copies = {side: with_frame(copy, update[side]) for side, copy in copies.items()}
        assert copies == {"private": charting.shown, "public": charting.public}
        hidden = [key for key, each in (charting.chart.places | charting.chart.lanes).items() if each.hidden]
        assert not [key for key in hidden if key in json.dumps(copies["public"])]

    charting.after_a_restart()
    assert charting.shown == copies["private"]
    while not (why := charting.edit("undo")):
        pass
    assert (why, charting.shown["places"], charting.shown["ships"]) == ("nothing_to_undo", {}, [])

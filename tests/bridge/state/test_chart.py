"""The stored chart: replacing it, holding it in memory, charting its lanes, and damage to it."""

import pytest

from tests.bridge.charting import names, with_frame
from tests.bridge.tabs import SHIP
from tests.charts import large_chart, three_ways
from voidhelm_bridge.state import chart_rows
from voidhelm_bridge.state.inspection import damaged_rows
from voidhelm_bridge.state.lane_charts import improve_lane, take_back
from voidhelm_bridge.store.database import write_copy
from voidhelm_bridge.store.restoring import restore_from
from voidhelm_rules.places import Chart, Place
from voidhelm_rules.text import Text


def use(tab, chart):
    with tab.world() as world:
        world.chart.replace(chart, Text(en="Import"))


def test_a_ship_stays_at_a_place_that_a_new_chart_also_has(charting):
    mine = charting.add("tollgate")
    charting.edit("link_journal", place=mine, journal="JournalEntry.a")
    charting.put_ship(mine)
    use(charting, three_ways())
    assert (charting.named("Tollgate").id, charting.named("Tollgate").journal) == (mine, "JournalEntry.a")
    assert len(charting.chart.lanes) == len(three_ways().lanes)
    assert charting.shown["ships"][0]["position"]["place"] == mine

    use(charting, Chart("rogue-trader", places={"far": Place(id="far", name="Far", x=0, y=0)}))
    with charting.world() as world:
        assert world.ships[SHIP].position is None
    charting.edit("undo")
    assert charting.shown["ships"][0]["position"]["place"] == mine


def test_a_rollback_forgets_an_edit(charting):
    charting.add("Port")
    with pytest.raises(ZeroDivisionError), charting.world() as world:
        world.chart.change([Place(id="lost", name="Lost", x=0, y=0)])
        raise ZeroDivisionError
    assert names(charting.shown) == ["Port"]


def test_an_edit_writes_little_and_a_refusal_loads_nothing(server, charting, monkeypatch):
    use(charting, large_chart(600, 2000))
    assert charting.last_update["public"]["since"] is None
    monkeypatch.delattr(chart_rows, "load")
    assert charting.edit("remove", id="gone") == "not_on_chart"
    written = server.store.connection.total_changes
    assert not charting.edit("move_place", place="p5", x=0, y=0)
    assert server.store.connection.total_changes - written <= 6


def test_a_ships_move_is_told_without_loading_the_chart(charting, monkeypatch):
    use(charting, three_ways())
    charting.put_ship(charting.named("Tollgate").id)
    before = charting.public
    charting.after_a_restart()
    monkeypatch.delattr(chart_rows, "load")
    with charting.world() as world:
        world.chart.reveal([before["ships"][0]["position"]["place"]])
        world.chart.ship_moved()
    assert before["regions"]
    assert with_frame(before, charting.last_update["public"]) == before | {"revision": before["revision"] + 1}


def test_charting_never_worsens_a_lane_and_is_taken_back_only_if_it_still_stands(charting):
    port, reach = charting.add("Port"), charting.add("Reach")
    with charting.world() as world:
        chart = world.chart
        made = improve_lane(chart, port, reach, {"charts": "common", "origin": "Port"})
        bettered = improve_lane(chart, reach, port, {"charts": "best"})
        assert improve_lane(chart, port, reach, {"charts": "good"}) is None
        assert improve_lane(chart, port, "gone", {"charts": "good"}) is None
        take_back(chart, made)
        assert [lane.route for lane in chart.current.lanes.values()] == [{"charts": "best"}]
        take_back(chart, bettered)
        assert chart.lane(made.lane).route == {"charts": "common"}
        take_back(chart, made)
        assert not chart.current.lanes


def test_a_damaged_place_is_named_and_the_rest_of_the_chart_plays(server, charting):
    port, reach = charting.add("Port"), charting.add("Reach")
    charting.join(port, reach)
    charting.put_ship(port)
    assert damaged_rows(server.store.path) == []
    server.store.connection.execute(
        "UPDATE documents SET body = '{\"place\": 1}' WHERE id = ? OR kind = 'chart_step' AND id = '4'",
        (port,),
    )
    charting.after_a_restart()

    assert (names(charting.shown), charting.shown["lanes"], charting.shown["ships"]) == (["Reach"], {}, [])
    assert any(port in frame["text"]["en"] for frame in charting.frames if frame["type"] == "notice")
    assert len(damaged_rows(server.store.path)) == 2
    assert not charting.edit("undo")
    assert not charting.put_ship(reach)


def test_a_backup_has_the_chart_under_a_revision_that_no_browser_has_seen(server, charting, tmp_path):
    charting.add("Port")
    write_copy(server.store.connection, tmp_path / "backup")
    charting.add("Reach")
    seen = charting.shown["revision"]
    server.store.close()
    restore_from(tmp_path / "backup", server.folder)
    charting.after_a_restart()
    assert names(charting.shown) == ["Port"]
    assert charting.shown["revision"] > seen

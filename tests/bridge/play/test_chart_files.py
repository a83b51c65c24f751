import tomllib

import pytest

from tests.bridge.charts.samples import PLANETS
from tests.bridge.tabs import PLAYER, refusal
from tests.bridge.terminal_user import voidhelm


@pytest.fixture
def gm(charting):
    return charting


def importing(content=PLANETS, name="planets.csv", **more):
    return {"do": "import_chart", "files": [{"name": name, "content": content.encode()}]} | more


def ids(chart):
    return {place["name"]: key for key, place in chart["places"].items()}


def test_a_starter_is_one_click_and_hides_its_secrets(gm):
    assert [each["key"] for each in gm.shown["starters"]] == ["koronus"]
    assert gm.edit("starter", key="galaxy") == "other_starter"
    assert not gm.edit("starter", key="koronus")
    assert (len(gm.shown["places"]), len(gm.public["places"])) == (55, 52)


def test_a_preview_changes_nothing_and_an_import_can_be_undone(gm):
    gm.put_ship(gm.add("Tollgate"))
    report = gm.privately(importing())["report"]
    assert report["read"][0]["en"] == "A list of planets: 4 places and 6 lanes, 1 of them hidden."
    assert "Patient Ledger is at Tollgate" in report["warnings"][1]["en"]
    assert list(ids(gm.shown)) == ["Tollgate"]
    for _ in range(2):
        gm.privately(importing(confirm=True), request_id="twice")
    assert sorted(ids(gm.public)) == ["Ansel", "Brée", "Corvane"]
    gm.edit("undo")
    assert (list(ids(gm.shown)), len(gm.shown["ships"])) == (["Tollgate"], 1)


def test_a_bad_file_changes_nothing(gm):
    report = gm.privately(importing(PLANETS.replace("21", "far"), confirm=True))["report"]
    assert report["problem"] == "planets.csv: row 4: x: “far” is not a number"
    assert not gm.shown["places"]


@pytest.mark.parametrize("order", [importing(confirm=True), {"do": "export_chart"}], ids=["in", "out"])
def test_files_are_only_for_a_paired_gm(gm, order):
    gm.add("Tollgate")
    assert refusal(gm.privately(order, PLAYER)) == "gm_only"
    assert refusal(gm.ask(order)) == "pair_first"


def test_an_export_comes_back_with_the_ships_in_place(gm, tmp_path):
    gm.edit("starter", key="koronus")
    gm.put_ship(ids(gm.shown)["Footfall"])
    before, text = gm.shown, gm.privately({"do": "export_chart"})["chart_file"]
    assert voidhelm("chart", "export", "--data-dir", tmp_path / "data").out == text
    assert sum("notes" in place for place in tomllib.loads(text)["places"]) == 3
    gm.privately(importing(text, "koronus.toml", confirm=True))
    assert all(gm.shown[part] == before[part] for part in ("places", "lanes", "ships"))

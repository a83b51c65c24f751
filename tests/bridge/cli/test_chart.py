from pathlib import Path

import pytest

from tests.bridge.charts.samples import PLANETS
from tests.bridge.terminal_user import voidhelm

IMPORT = ("chart", "import", "planets.csv", "--ruleset", "star-wars-d6")


@pytest.fixture(autouse=True)
def planets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("planets.csv").write_text(PLANETS.replace("Corvane", "[red]Cor\x1bvane"), "utf-8")


def test_an_import_writes_only_when_told_and_never_overwrites_unasked():
    assert "Nothing was written" in voidhelm(*IMPORT).out
    assert voidhelm(*IMPORT, "--output", "chart.toml", "--json").json["places"] == 4
    Path("chart.toml").write_text("mine")
    assert voidhelm(*IMPORT, "--output", "chart.toml").status == 2
    assert Path("chart.toml").read_text() == "mine"
    voidhelm(*IMPORT, "--output", "chart.toml", "--force")
    assert voidhelm("chart", "check", "chart.toml", "--json").json == {"places": 4, "lanes": 6, "cut_off": []}


def test_show_keeps_text_as_text_and_can_leave_out_secrets():
    voidhelm(*IMPORT, "--output", "chart.toml")
    shown = voidhelm("chart", "show", "chart.toml").out
    assert "[red]Cor\N{REPLACEMENT CHARACTER}vane" in shown
    assert "Dunmarrow (hidden)" in shown
    assert "Dunmarrow" not in voidhelm("chart", "show", "chart.toml", "--players").out


def test_check_names_a_place_with_no_way_back_and_a_faulty_row():
    places = ", ".join(f'{{ name = "{name}", x = 0, y = 0 }}' for name in "ABC")
    lanes = '{ from = "A", to = "B" }, { from = "B", to = "C", one_way = true }'
    text = f'ruleset = "rogue-trader"\nplaces = [{places}]\nlanes = [{lanes}]'
    Path("chart.toml").write_text(text)
    assert "to and from: C." in voidhelm("chart", "check", "chart.toml").out
    Path("chart.toml").write_text(text.replace('to = "C"', 'to = "Z"'))
    ran = voidhelm("chart", "check", "chart.toml")
    assert (ran.status, "chart.toml: lanes.1.to: “Z” is not a place" in ran.err) == (2, True)

"""The GM's window for importing a chart."""

import tomllib

from playwright.sync_api import expect

from tests.bridge.charts.samples import PLANETS, ROUTES, WORLDS
from tests.browser.chart_window import ChartWindow

MARKUP = "<img src=x onerror=alert(1)>"


def choose(window, **files):
    with window.page.expect_file_chooser() as chooser:
        window.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(
        [
            {"name": f"map.{kind}", "mimeType": "text/plain", "buffer": text.encode()}
            for kind, text in files.items()
        ]
    )


def test_a_gm_mends_a_file_previews_it_imports_it_and_exports_the_chart(lay_table):
    table = lay_table()
    gm = table.join_paired()
    chart, window = ChartWindow(gm), gm.page.locator("#voidhelm-import")
    chart.press("Import a star chart")
    choose(window, csv=PLANETS.replace("21", MARKUP))
    expect(window.get_by_role("alert")).to_have_text(f"map.csv: row 4: x: “{MARKUP}” is not a number")
    choose(window, csv="x" * (7 * 2**20 + 1))
    expect(window.get_by_role("alert")).to_contain_text("limit of 7 MiB")
    choose(window, xml=ROUTES, tab=WORLDS.replace("Ansel", MARKUP))
    expect(window).to_contain_text(f"A second “{MARKUP}”")
    expect(window).to_contain_text("which leaves the sector")
    expect(chart.window.locator(".voidhelm-uncharted")).to_be_visible()

    window.get_by_role("button", name="Use this chart").dblclick()
    expect(window).to_have_count(0)
    expect(chart.window.locator(".window-title")).to_contain_text("Lantern Marches")
    with gm.page.expect_download() as saved:
        chart.press("Export")
    assert saved.value.suggested_filename == "lantern-marches.toml"
    assert len(tomllib.loads(saved.value.path().read_text("utf-8"))["places"]) == 3
    chart.press("Undo")
    expect(chart.window.locator(".voidhelm-uncharted")).to_be_visible()

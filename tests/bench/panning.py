"""What a frame costs Chromium while the star chart is dragged about."""

import asyncio

from playwright.sync_api import expect, sync_playwright

from tests.browser.chart_window import ChartWindow
from tests.browser.chromium import launch
from tests.browser.table import Table
from tests.charts import large_chart
from tests.server_process import ServerProcess
from voidhelm_bridge.charts.starters import starter
from voidhelm_bridge.config.rulesets import Rulebooks
from voidhelm_bridge.state.services import Services
from voidhelm_bridge.state.transaction import WorldTransaction
from voidhelm_bridge.store import Store
from voidhelm_rules.text import Text

FRAMES = 240
ZOOMS = 4

DRAG_IN_A_CIRCLE = """async (surface, frames) => {
    const send = (type, turn) => surface.dispatchEvent(new MouseEvent(type, {
        view: window, bubbles: true, buttons: 1,
        clientX: 500 + 400 * Math.cos(2 * Math.PI * turn), clientY: 400 + 400 * Math.sin(2 * Math.PI * turn),
    }));
    send("mousedown", 0);
    for (let frame = 1; frame <= frames; frame++) {
        send("mousemove", frame / frames);
        await new Promise(requestAnimationFrame);
    }
    send("mouseup", 1);
}"""


def browser_seconds(session):
    """The CPU time of all its processes, since painting and compositing happen outside the page's."""
    return sum(each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"])


def frame_costs(browser, folder, chart):
    """Milliseconds a frame with the whole chart in view, and then at each closer zoom."""
    with Table(browser, folder, server=ServerProcess(folder)) as table:
        with Store(folder) as store, store.transaction():
            world = WorldTransaction(Services(store, Rulebooks()), table.world.id, table.world.system)
            world.chart.replace(chart, Text(en="Bench"))
        window, session, costs = ChartWindow(table.join_paired()), browser.new_browser_cdp_session(), []
        expect(window.window.locator("canvas").first).to_be_attached()
        for _ in range(ZOOMS):
            window.page.wait_for_timeout(1000)
            began = browser_seconds(session)
            window.surface.evaluate(DRAG_IN_A_CIRCLE, FRAMES)
            costs.append((browser_seconds(session) - began) * 1000 / FRAMES)
            window.surface.focus()
            window.keys("+", "+")
        table.assert_no_faults()
        return costs


def measure(folder):
    charts = {"large": large_chart(5000, 20_000), "koronus": starter("koronus")}
    with sync_playwright() as playwright, launch(playwright) as browser:
        return [frame_costs(browser, folder / name, chart) for name, chart in charts.items()]


async def panning(folder):
    # Playwright's sync API cannot run in a thread that has an event loop.
    large, koronus = await asyncio.to_thread(measure, folder)
    yield "A frame of panning 5,000 places, all in view, CPU ms", large[0], koronus[0], 3
    worst = max(zip(large[1:], koronus[1:], strict=True), key=lambda costs: costs[0] / costs[1])
    yield "The same, at the worst of three closer zooms", *worst, 3

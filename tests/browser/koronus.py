"""The sample ship at Port Wander on the Koronus chart, for the demo, the pictures and the tests."""

from playwright.sync_api import expect

from tests.browser.table import SHIP
from voidhelm_bridge.charts.starters import starter
from voidhelm_bridge.config.rulesets import Rulebooks
from voidhelm_bridge.state.services import Services
from voidhelm_bridge.state.transaction import WorldTransaction
from voidhelm_bridge.store import Store
from voidhelm_rules.places import Position
from voidhelm_rules.text import Text

THREE_LEGS_AWAY = "Burnscour"


def moor_at_port_wander(data_dir, world):
    """Store the chart as a GM left it on an earlier day. Call this before the server starts."""
    world.settings["voidhelm.charted"] = True
    with Store(data_dir) as store, store.transaction():
        stored = WorldTransaction(Services(store, Rulebooks(())), world.id, "rogue-trader")
        stored.chart.replace(starter("koronus"), Text(en="Use the Koronus Expanse"))
        port = next(place for place in stored.chart.current.places.values() if place.name == "Port Wander")
        ship = stored.ships[f"Actor.{world.actor(SHIP)['_id']}"]
        ship.name, ship.position = SHIP, Position(place=port.id)
        stored.ships.put(ship)
    return world


class Course:
    """The chart's part of one person's Navigate dialog."""

    def __init__(self, seat):
        self.seat, self.dialog = seat, seat.dialog
        self.start, self.goal = (
            self.dialog.locator(f".voidhelm-end[data-role={end}]") for end in ("from", "to")
        )
        self.surface = self.dialog.get_by_role("application")
        self.ways = self.dialog.locator(".voidhelm-way")
        self.chosen = self.ways.filter(has=seat.page.locator(":checked"))
        seat.navigate()
        expect(self.surface.locator("[data-ship]").first).to_be_visible()

    def find(self, name, button=None):
        if button:
            self.seat.press(button, self.dialog)
        self.dialog.get_by_placeholder("Find a place").fill(name)
        self.seat.page.keyboard.press("Enter")

    def click(self, name):
        """With the pointer, where the map has drawn that place. d3-zoom keeps the view on the element."""
        place = next(each for each in self.seat.api("chart")["places"] if each["name"] == name)
        x, y = self.surface.evaluate("(map, { x, y }) => map.__zoom.apply([x, y])", place)
        self.surface.click(position={"x": x, "y": y})
        expect(self.goal).to_contain_text(name)

"""One person's star chart window."""

from playwright.sync_api import expect


class ChartWindow:
    def __init__(self, seat):
        self.page = seat.page
        self.window = seat.page.locator("#voidhelm-chart")
        self.surface = self.window.get_by_role("application")
        self.panel = self.window.locator(".voidhelm-panel")
        self.name = self.panel.get_by_label("Name", exact=True)
        seat.open_fleet()
        seat.press("Star chart", seat.fleet)
        expect(self.window).to_be_visible()

    def press(self, label):
        self.window.get_by_role("button", name=label, exact=True).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def find(self, name):
        self.window.get_by_placeholder("Find a place").fill(name)
        self.keys("Enter")

    def at(self, x, y):
        """A point of the map, as one of the page."""
        box = self.surface.bounding_box()
        return box["x"] + x, box["y"] + y

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*self.at(*start))
        mouse.down()
        mouse.move(*self.at(*end), steps=2)
        mouse.up()

    def middle_of(self, selector):
        """Where something is drawn on the map, to the nearest few pixels."""
        box, (left, top) = self.surface.locator(selector).bounding_box(), self.at(0, 0)
        return round(box["x"] + box["width"] / 2 - left, -1), round(box["y"] + box["height"] / 2 - top, -1)

"""A GM's Encounters window, and a world with a roll table to drop on it."""

from playwright.sync_api import expect

from tests.browser.stories import world_without_fate

PICTURE = "vendor/fontawesome/svgs/solid/ghost.svg"
"""The stand-in has no pictures of its own, so this is one of its icons."""
WRECKS = {
    "name": "Wrecks of the Maw",
    "results": [
        {
            "name": "A pilgrim barge",
            "range": [4, 6],
            "img": "icons/svg/d20-black.svg",
            "description": "<p>Hymns on the vox, from @UUID[Actor.x]{the Saint}.</p>"
            '<section class="secret"><p>A recording.</p></section><p>[[/r 1d5]] lamps burn.</p>',
        },
        {"range": [1, 3], "description": "Ice &amp; iron, turning slowly."},
    ],
}


def world_with_wrecks():
    return world_without_fate(tables=[WRECKS])


class Encounters:
    def __init__(self, seat):
        self.seat, self.window = seat, seat.page.locator("#voidhelm-decks")
        self.queue = self.window.locator(".voidhelm-queue li strong")

    def open(self):
        self.seat.open_fleet()
        self.seat.press("Encounters", self.seat.fleet)
        expect(self.window).to_be_visible()
        self.seat.fleet.locator("[data-action=close]").dispatch_event("click")

    def press(self, label, event=None):
        within = self.window.get_by_role("group", name=event, exact=True) if event else self.window
        self.seat.press(label, within)

    def drop_table(self):
        self.seat.tab("Tables")
        self.seat.page.locator("#tables .directory-item").drag_to(
            self.window.get_by_text("Drop a roll table")
        )
        self.seat.tab("Chat")

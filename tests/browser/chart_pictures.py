"""The star chart's scenes for `scripts/screenshots`."""

from playwright.sync_api import expect

from tests.browser.chart_window import ChartWindow
from tests.browser.koronus import THREE_LEGS_AWAY, Course
from tests.browser.stories import choose_rules

PLANETS = b"Name,X,Y,Region\nTollgate,0,0,The Shoals\nCandlewick,3,1,The Shoals\nLast Lantern,5,4,The Deep\n"


def play_until(seat, within, is_reached):
    """Give each question its usual answer, in the chat or in the voyage window."""
    while not is_reached(seat.state()):
        number = within.locator("[data-prompt]:not([data-prompt=halt])").get_attribute("data-prompt")
        question = within.locator(f'[data-prompt="{number}"]')
        question.locator(".voidhelm-main").click()
        expect(question).to_have_count(0)


def journey(table, gm, player, shoot):
    choose_rules(gm, {"approve_departures": True})
    course = Course(player)
    player.fill({"pace": "rolls"})
    course.find("Naduesh")
    course.find("Footfall", "Avoid a place")
    expect(course.dialog).to_contain_text("is to be avoided")
    shoot("course-no-way", player.dialog)
    course.dialog.get_by_role("button", name="Avoiding Footfall").click()
    course.surface.press("0")
    course.click(THREE_LEGS_AWAY)
    expect(player.dialog.locator(".voidhelm-worth").first).to_be_visible(timeout=180_000)
    shoot("course", player.dialog)
    player.submit()
    player.close(player.page.locator(".application:has(.voidhelm-navigate)"))

    expect(gm.window).to_contain_text("May the Patient Ledger depart?")
    shoot("departure", gm.window)
    gm.decide("Let it depart")
    expect(player.chat).to_contain_text("gives leave")
    play_until(player, player.chat, lambda view: view["ending"])
    shoot("halt", gm.window)
    player.press("Star chart")
    player.press("Sail on")
    expect(gm.window).to_contain_text("Leg 2 of 3")
    play_until(player, player.chat, lambda view: view["ending"])
    player.press("Sail on")
    expect(gm.window).to_contain_text("Leg 3 of 3")
    play_until(player, player.chat, lambda view: "Steering" in view["turn"]["prompt"]["text"]["en"])
    chart = player.page.locator("#voidhelm-chart")
    chart.get_by_placeholder("Find a place").fill(THREE_LEGS_AWAY)
    for key in ("Enter", "-"):
        player.page.keyboard.press(key)
    player.page.evaluate("document.activeElement.blur()")
    # The ship glides to its place on the lane.
    player.page.wait_for_timeout(2000)
    shoot("journey", player.page)


def going_astray(table, gm, player, shoot):
    course = Course(gm)
    course.find("Naduesh")
    gm.fill({"pace": "rolls", "chart.uncharted": True})
    expect(course.chosen).to_contain_text("Uncharted")
    expect(course.chosen).to_contain_text("%", timeout=60_000)
    shoot("course-uncharted", gm.dialog)
    gm.submit()
    gm.api("open", gm.state()["voyage"])
    play_until(gm, gm.window, lambda view: view["done"])
    gm.decide("Abandon")
    gm.press("Yes", gm.page)
    expect(gm.window).to_contain_text("did not reach the end")
    shoot("astray", gm.window)
    gm.decide("Say where it ended up")
    gm.field("place").select_option(index=1)
    shoot("landfall", gm.dialog)
    gm.submit()
    expect(gm.window).not_to_contain_text("did not reach the end")


def editing(table, gm, player, shoot):
    chart = ChartWindow(gm)
    shoot("chart-empty", chart.window)
    chart.press("The Koronus Expanse")
    chart.find("Jerazol")
    shoot("chart", chart.window)
    chart.press("Edit")
    shoot("place", gm.dialog)
    gm.close(gm.dialog)
    chart.panel.locator(".voidhelm-quiet[data-chart=select]").first.click()
    chart.press("Edit")
    shoot("lane", gm.dialog)
    gm.close(gm.dialog)
    chart.window.locator("[data-chart=form]").click()
    shoot("chart-settings", gm.dialog)
    gm.close(gm.dialog)
    chart.press("Scene")
    shoot("scene", scene := gm.page.locator("#voidhelm-scene"))
    gm.close(scene)
    chart.window.locator("[data-chart=import]").click()
    window = gm.page.locator("#voidhelm-import")
    window.locator("[type=file]").set_input_files(
        {"name": "planets.csv", "mimeType": "text/csv", "buffer": PLANETS}
    )
    expect(window).to_contain_text("3 places")
    shoot("import", window)

"""The chart, tied to a scene of each generation of Foundry."""

import pytest
from playwright.sync_api import expect

from tests.browser.chart_window import ChartWindow
from tests.browser.standin.worlds import id_of, sample_world
from tests.browser.table import SHIP

PICTURE = "data:image/svg+xml," + (
    "<svg xmlns='http://www.w3.org/2000/svg' width='400' height='200'><path d='M0 0h400v200H0z' fill='navy'/>"
    "<circle cx='100' cy='100' r='60' fill='teal'/></svg>"
)


def world_with_a_scene(generation):
    """Its picture is 4,000 by 2,000, and starts at (1000, 500)."""
    world, background = sample_world(), {"src": PICTURE}
    world.journal.append({"_id": id_of("Lair"), "name": "Wreckers’ Lair", "pages": []})
    scene = {
        "name": "The <Expanse>",
        "active": True,
        "width": 4000,
        "height": 2000,
        "notes": [
            {"x": 2000, "y": 1500, "text": "Port Wander"},
            {"x": 4000, "y": 1000, "text": "Footfall"},
            {"x": 3000, "y": 2000, "entryId": id_of("Lair")},
        ],
        "tokens": [{"name": "Our ship", "actorId": id_of(SHIP), "actorLink": True, "x": 0, "y": 0}],
    }
    picture = {"background": background} if generation == 13 else {"levels": [{"background": background}]}
    world.scenes += [{"name": "The bridge"}, scene | picture]
    return world


def open_scene_window(chart):
    chart.press("Scene")
    window = chart.page.locator("#voidhelm-scene")
    window.locator("[name=scene]").select_option(label="The <Expanse>")
    return window


@pytest.mark.parametrize("generation", [13, 14])
def test_notes_become_places_and_the_token_follows_the_ship(lay_table, generation):
    table = lay_table(world=world_with_a_scene(generation), generation=generation)
    gm, player = table.join_paired(), table.join("Player")
    deprecations = []
    gm.page.on("console", lambda message: "deprecated" in message.text and deprecations.append(message.text))
    window = open_scene_window(chart := ChartWindow(gm))
    expect(window.locator("img")).to_have_attribute("src", PICTURE)
    expect(window).to_contain_text("no player is shown (1)")
    gm.press("Tie to this scene", window)
    expect(window).to_have_count(0)

    def put_ship_at(place):
        chart.find(place)
        expect(chart.name).to_have_value(place)
        chart.panel.locator("[data-chart=put]").first.click()

    def middle():
        return player.page.evaluate("game.scenes.contents[1].tokens.contents[0].getCenterPoint()")

    # A move that never ends must not keep the next chore waiting.
    gm.page.evaluate("""() => {
        const tokens = Object.getPrototypeOf(game.scenes.contents[1].tokens.contents[0]);
        const { move } = tokens;
        tokens.move = function (...given) {
            return move.apply(this, given).then(() => new Promise(() => {}));
        };
    }""")
    put_ship_at("Port Wander")
    table.until(middle, {"x": 2000, "y": 1500})
    put_ship_at("Footfall")
    table.until(middle, {"x": 4000, "y": 1000}, seconds=10)
    assert not [
        frame
        for frame in table.foundry.received("Player").splitlines()
        if '"emit"' in frame and "Lair" in frame
    ]
    assert not deprecations


@pytest.mark.parametrize("sheets", ["v1", "v2"])
def test_a_note_that_links_a_page_opens_at_it_and_is_hidden_if_the_page_is(lay_table, sheets):
    world = world_with_a_scene(13)
    world.sheets = sheets
    pages = [
        {"name": "Approaches"},
        {"_id": id_of("Vault"), "name": "The Vault", "ownership": {"default": 0}},
    ]
    world.journal[0] |= {"ownership": {"default": 2}, "pages": pages}
    world.scenes[1]["notes"].append({"x": 1500, "y": 900, "entryId": id_of("Lair"), "pageId": id_of("Vault")})
    gm = lay_table(world=world).join_paired()
    window = open_scene_window(chart := ChartWindow(gm))
    gm.press("Tie to this scene", window)
    expect(window).to_have_count(0)

    chart.find("The Vault")
    expect(chart.name).to_have_value("The Vault")
    hidden = {place["name"] for place in gm.api("chart")["places"] if place["hidden"]}
    assert hidden == {"The Vault"}
    chart.press("Read the journal entry")
    expect(gm.page.locator(".journal-sheet h1").last).to_have_text("The Vault")

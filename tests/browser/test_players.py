"""Players' own rolls, and the windows and ways in that everyone has."""

import pytest
from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED, CALM_SEED, ROUTE
from tests.browser.standin.worlds import id_of, sample_world
from tests.browser.stories import STRUCK, choose_rules, sail_to_the_breakers, world_without_fate
from tests.browser.table import SHIP
from tests.test_docs import blocks

SHIP_UUID = f"Actor.{id_of(SHIP)}"


def test_a_test_goes_to_its_officers_player_who_can_spend_fate_and_the_gm_can_stand_in(lay_table):
    table = lay_table(seed=BREAKERS_SEED)
    gm, player, captain = table.join_paired(), table.join("Player"), table.join("Second Player")
    player.navigate()
    player.submit(ROUTE | {"pace": "rolls"})
    captain.press("By the Navigator")

    expect(captain.chat).to_contain_text("Waiting for Navigator")
    expect(captain.chat.get_by_role("button", name="Roll")).to_have_count(0)
    player.press("Spend Fate: roll at +10")
    expect(player.chat).to_contain_text("+10 Fate")
    table.until(lambda: table.stored("Navigator", "fate.value"), 1)

    expect(gm.chat).to_contain_text("Navigator: Finding the Astronomican")
    gm.press("Roll")
    expect(player.chat).to_contain_text("Spend a Fate point to roll again?")
    player.press("Spend Fate: roll again")
    expect(captain.chat).to_contain_text("Fate: rolled again")
    table.until(lambda: table.stored("Navigator", "fate.value"), 0)


def test_a_player_whose_chat_is_out_of_sight_is_called_to_their_turn(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player, captain = table.join_paired(), table.join("Player"), table.join("Second Player")
    sail_to_the_breakers(gm, player)
    for seat in (player, captain):
        seat.tab("Actors")
    gm.decide("Roll every test")
    gm.decide("Approve")
    expect(player.window).to_contain_text("Keeping watch")
    expect(captain.chat).to_contain_text("Waiting for Navigator")
    expect(captain.window).to_have_count(0)


def test_dice_so_nice_shows_the_servers_dice_and_nothing_waits_for_it(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate(dice3d="hangs"))
    gm, player = table.join_paired(), table.join("Player")
    sail_to_the_breakers(gm, player)
    gm.decide("Approve")
    table.until(table.tracks, STRUCK)
    expect(player.cards.last).to_contain_text("Safe harbour")

    thrown = [die["value"] for event in table.events() for die in event.get("dice", ())]
    rolls = player.page.evaluate("diceShown")
    assert [die["results"][0] for roll in rolls for die in roll["dice"]] == thrown


def test_the_pace_changes_on_the_way_and_a_thirty_check_voyage_does_not_flood_the_chat(lay_table):
    table = lay_table(seed="seed-147", world=world_without_fate())
    gm = table.join_paired()
    choose_rules(gm, {f"approve.rogue-trader.{row}": False for row in range(6)})
    gm.navigate()
    gm.submit(
        {
            "route.destination": "cauldron",
            "route.distance": "adjacent",
            "route.charts": "poor",
            "pace": "rolls",
        }
    )
    gm.press("Voyage window")
    gm.decide("Standing orders")

    table.until(table.tracks, (22, 30, 87))
    table.until(lambda: len(table.events("ending")), 1)
    assert table.events("ending")[0]["figures"]["checks"] >= 30
    assert len(table.cards()) <= 10
    assert len(table.foundry.actor_updates) == 1


@pytest.mark.parametrize("generation", [13, 14])
def test_navigate_is_in_the_directory_the_header_menu_the_scene_controls_and_chat(lay_table, generation):
    table = lay_table(generation=generation)
    table.join_paired()
    player = table.join("Player")
    page = player.page

    def from_directory():
        player.tab("Actors")
        page.locator("#actors .directory-item", has_text=SHIP).click(button="right")
        page.get_by_role("menuitem", name="Navigate").click()

    def from_header_menu():
        player.open_sheet()
        page.locator(".sheet [data-action=toggleControls]").click()
        page.get_by_role("menuitem", name="Navigate").click()

    def from_scene_controls():
        player.open_fleet()
        player.press("Navigate", player.fleet)

    def from_chat():
        player.close(player.fleet)
        page.locator("#chat-message").fill("/navigate")
        page.keyboard.press("Enter")
        player.press("Navigate", player.fleet)

    for way_in in (from_directory, from_header_menu, from_scene_controls, from_chat):
        way_in()
        expect(player.dialog).to_contain_text("Hull 35")
        player.close(player.dialog)
    assert not table.foundry.messages()


def test_the_window_reopens_a_voyage_after_the_chat_is_cleared_and_keeps_the_date_from_players(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    sail_to_the_breakers(gm, player)
    gm.decide("Roll every test")
    gm.decide("Swap")
    gm.decide("Approve")
    expect(player.chat).to_contain_text("Aetheric Current")
    table.until(table.server.chores_owed, 0)
    gm.page.evaluate("Promise.all(game.messages.map((message) => message.delete()))")
    table.server.kill()
    table.server.start()
    for seat in (gm, player):
        seat.reload()
        expect(seat.cards).to_have_count(0)
    gm.connected()

    for seat in (gm, player):
        seat.navigate()
        expect(seat.window).to_contain_text("Waiting for Navigator")
        expect(seat.window).to_contain_text("35 / 35")
    expect(player.window.locator(".voidhelm-facts")).to_contain_text("Real days Unknown", use_inner_text=True)
    expect(gm.window).to_contain_text("Hidden from players")
    expect(gm.window).to_contain_text("The current ")
    expect(player.window.get_by_role("button", name="Rewind")).to_have_count(0)
    assert "Days adrift" not in table.foundry.received("Player")

    player.decide("Roll")
    expect(player.cards).to_have_count(1)


def test_a_macro_starts_a_voyage_reads_it_and_hears_of_it(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    player.page.evaluate(
        """() => {
            window.heard = [];
            for (const hook of ["encounter", "loss", "arrival"]) {
                Hooks.on(`voidhelm.${hook}`, (it) => heard.push([hook, it.key ?? it.track ?? it.ending]));
            }
        }"""
    )
    with pytest.raises(Exception, match=r"route\.destination: This is needed"):
        player.api("depart", SHIP_UUID, {})
    with pytest.raises(Exception, match=r"no such field: route\.chart\b"):
        player.api("depart", SHIP_UUID, ROUTE | {"route.chart": "good"})

    view = player.api("depart", SHIP_UUID, ROUTE)
    assert (view["turn"]["waiting"]["en"], view["turn"]["prompt"], view["gm"]) == (
        "Waiting for the GM",
        None,
        None,
    )
    gm.decide("Approve")
    losses = [["loss", track] for track in ("hull", "crew", "morale")]
    table.until(
        lambda: player.page.evaluate("heard"), [["encounter", "breakers"], *losses, ["arrival", "arrived"]]
    )
    assert [gauge["level"] for gauge in player.state()["gauges"]] == list(STRUCK)


def test_the_manuals_macro_runs(lay_table):
    table = lay_table(seed=CALM_SEED)
    table.join_paired()
    player = table.join("Player")
    macro, _ = blocks("module-api.md", "js")
    with player.page.expect_console_message(
        lambda message: "Patient Ledger has arrived after" in message.text
    ):
        assert player.page.evaluate(f"async () => {{ {macro} return gauges[0].level; }}") == 35


def test_a_voyage_can_be_played_by_keyboard(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")

    def tab_to(seat, target):
        expect(target).to_be_visible()
        for _ in range(80):
            if target.evaluate("element => element === document.activeElement"):
                return seat.page.keyboard
            seat.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    player.open_sheet()
    tab_to(player, player.page.locator(".voidhelm-navigate")).press("Enter")
    tab_to(player, player.field("route.destination")).type("Accursed")
    expect(player.dialog).to_contain_text("Unstable route")
    tab_to(player, player.field("route.charts")).press("ArrowUp")
    tab_to(player, player.dialog.locator("[type=submit]")).press("Enter")
    tab_to(gm, gm.window.get_by_role("button", name="Approve", exact=True)).press("Enter")
    table.until(table.tracks, STRUCK)


def test_cards_and_windows_are_shown_in_each_readers_language(lay_table):
    table = lay_table(seed=CALM_SEED)
    gm, player = table.join_paired(), table.join("Player")
    german = {
        "VOIDHELM.card.against": "gegen {target}",
        "VOIDHELM.bridge.submit.depart": "Ablegen",
        "VOIDHELM.rogue-trader.leaving.in_system": "Noch {days} bis zum Ziel.",
        "VOIDHELM.common.days.other": "{n} Tage",
    }
    player.page.evaluate("(words) => foundry.utils.mergeObject(game.i18n.translations, words)", german)
    player.navigate()
    expect(player.dialog.locator("[type=submit]")).to_have_text("Ablegen")
    player.submit(ROUTE)
    table.until(lambda: len(table.events("ending")), 1)
    days = table.events("ending")[0]["figures"]["system_days"]
    for shown in ("gegen 60", f"Noch {days} Tage bis zum Ziel."):
        expect(player.chat).to_contain_text(shown)
    expect(gm.chat).to_contain_text(f"The destination lies {days} days away")


@pytest.mark.parametrize("generation", [13, 14])
def test_what_people_type_stays_text_in_chat_windows_and_the_journal(lay_table, generation):
    nasty = "<img src=x onerror=alert(1)><b>b</b> [[/r 1d6]] @UUID[Actor.x]{y} https://a.test"
    world = sample_world()
    world.actor("Navigator")["name"] = world.actor(SHIP)["items"][0]["name"] = nasty
    world.user("Player").character = None
    table = lay_table(seed=CALM_SEED, world=world, generation=generation)
    gm, player = table.join_paired(), table.join("Player")
    player.navigate()
    expect(player.dialog).to_contain_text(nasty)
    player.submit(ROUTE | {"route.origin": nasty, "ship.name": nasty})
    gm.decide("Add a loss")
    gm.submit({"amount": 1, "cause": nasty})
    expect(player.chat.locator(".voidhelm-moved")).to_contain_text(nasty)
    table.until(lambda: "Hull" in table.foundry.logs()[0]["pages"][0]["text"]["content"], True)

    player.tab("Journal")
    player.page.locator("#journal .directory-item", has_text="Log of").click()
    expect(player.page.locator(".journal-sheet")).to_contain_text("onerror=alert(1)")
    for seat in (gm, player):
        alive = seat.page.locator(".voidhelm :is(img, b, a, .inline-roll, .content-link), .window-title *")
        expect(alive).to_have_count(0)
    stored = "".join(message["content"] for message in table.foundry.messages())
    assert not [pattern for pattern in ("<img", "[[", "@UUID[", "://") if pattern in stored]

"""The GM's controls."""

import json
import subprocess
import sys

from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED
from tests.browser.standin.worlds import sample_world
from tests.browser.stories import STRUCK, choose_rules, sail_to_the_breakers, world_without_fate
from tests.browser.table import SHIP

HULL = "system.hull.integrity.value"


def at_the_breakers(lay_table, rules=None):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    if rules:
        choose_rules(gm, rules)
    sail_to_the_breakers(gm, player)
    return table, gm, player


def settled(table, gm, tracks):
    """Wait until the sheet shows `tracks` and the server has heard so."""
    table.until(table.tracks, tracks)
    hull = f"game.actors.getName('{SHIP}').system.hull.integrity.value"
    table.until(lambda: gm.page.evaluate(hull), tracks[0])
    gm.state()


def test_a_loss_is_edited_before_it_lands_under_a_switched_ruling(lay_table):
    rules = {"review_losses": True, "rulings.hull_loss_costs_crew": False}
    table, gm, player = at_the_breakers(lay_table, rules)
    gm.decide("Approve")
    expect(gm.window.locator("[data-entry=number]")).to_have_value("8")
    gm.window.locator("[data-entry=number]").fill("3")
    gm.decide("Apply")
    table.until(table.tracks, (32, 100, 100))
    expect(player.chat).to_contain_text("Override The GM changed a loss of Hull from 8 to 3.")


def test_undo_gives_back_one_loss_and_keeps_a_later_hand_edit(lay_table):
    table, gm, player = at_the_breakers(lay_table)
    gm.decide("Approve")
    settled(table, gm, STRUCK)
    table.foundry.edit_actor(SHIP, {HULL: 20})
    settled(table, gm, (20, 92, 92))
    expect(player.chat.get_by_role("button", name="Undo")).to_have_count(0)

    gm.chat.get_by_role("button", name="Undo: Hull").click()
    table.until(table.tracks, (28, 92, 92))
    expect(player.chat.locator(".voidhelm-struck")).to_contain_text("Hull 35 → 27")
    expect(player.chat).to_contain_text("Hull 20 → 28")
    expect(gm.chat.get_by_role("button", name="Undo: Hull")).to_have_count(0)


def test_a_loss_is_attached_to_an_earlier_card_and_the_voyage_is_abandoned(lay_table):
    table, gm, player = at_the_breakers(lay_table)
    gm.press("Add a loss", gm.cards.first)
    gm.submit({"track": "morale", "amount": 4, "cause": "A bad send-off"})
    table.until(table.tracks, (35, 100, 96))
    expect(player.cards.first).to_contain_text("A bad send-off")

    # An edit reaches the card and the window with no click, and a slip ends nothing.
    for before, crew in ((100, 0), (0, 90)):
        table.foundry.edit_actor(SHIP, {"system.crew.count.value": crew})
        expect(player.chat).to_contain_text(f"Crew {before} → {crew}")
    expect(gm.window.locator(".voidhelm-gauges")).to_contain_text("90")

    gm.decide("Abandon")
    gm.page.locator(".dialog [data-action=yes]").click()
    expect(player.cards.last).to_contain_text("The voyage is abandoned")


def test_the_log_goes_into_the_journal_and_the_clock_moves_once(lay_table):
    table, gm, player = at_the_breakers(lay_table)
    second = table.join("Gamemaster", beside=gm)
    gm.decide("Approve")
    expect(gm.window).to_contain_text("The voyage took 250 days.")
    buttons = [
        seat.window.get_by_role("button", name="Move the clock").element_handle() for seat in (gm, second)
    ]
    for button in buttons:
        button.evaluate("button => button.click()")
    table.until(lambda: table.foundry.world_time, 250 * 86_400)
    gm.reload()
    gm.connected()
    gm.state()
    assert table.foundry.world_time == 250 * 86_400

    player.tab("Journal")
    player.page.locator("#journal .directory-item", has_text="Log of the Patient Ledger").click()
    for told in ("Aetheric Breakers", "Hull 35 → 27", "Safe harbour"):
        expect(player.page.locator(".journal-sheet")).to_contain_text(told)


def test_a_long_bad_voyage_with_fate_an_override_and_a_rewind_has_a_log_that_verifies(lay_table, tmp_path):
    world = sample_world()
    world.notification_seconds = 0
    table = lay_table(seed="seed-147", world=world)
    gm, player, captain = table.join_paired(), table.join("Player"), table.join("Second Player")
    player.navigate()
    player.submit({"route.destination": "cauldron", "route.distance": "adjacent", "route.charts": "poor"})
    player.press("Spend Fate: roll again")
    table.until(lambda: table.stored("Navigator", "fate.value"), 1)
    gm.press("Voyage window")
    captain.press("Voyage window")

    def play_until(done):
        """The captain decides for the table, and the GM does the rest, by standing orders."""
        while not done(view := gm.state()):
            expect(gm.window.locator(".voidhelm-turn[data-prompt]")).to_have_count(1)
            seat = captain if view["turn"]["waiting"]["en"] == "Waiting for the table" else gm
            number = gm.window.locator("[data-prompt]").get_attribute("data-prompt")
            turn = seat.window.locator(f'[data-prompt="{number}"]')
            turn.locator(".voidhelm-main").click()
            expect(turn).to_have_count(0)
            expect(gm.window.locator(f'[data-prompt="{number}"]')).to_have_count(0)
        return tuple(gauge["level"] for gauge in view["gauges"])

    hurt = play_until(lambda view: view["gauges"][1]["level"] < 100)
    settled(table, gm, hurt)
    gm.decide("Rewind")
    expect(gm.field("beat")).to_be_visible()
    gm.field("beat").select_option(index=gm.field("beat").locator("option").count() - 4)
    gm.submit()
    table.until(table.tracks, (35, 100, 100))
    table.until(lambda: table.stored("Navigator", "fate.value"), 2)
    expect(player.chat).to_contain_text("The GM rewound the voyage.")

    gm.decide("Roll every test")
    play_until(lambda view: (view["turn"]["prompt"] or {}).get("key") == "test.steering")
    gm.decide("Add a modifier")
    gm.submit({"label": "Warp ghosts", "value": -10})
    expect(gm.window).to_contain_text("Warp ghosts −10, on the next test")
    gm.window.locator("[data-entry=dice]").fill("77")
    gm.decide("Roll")
    expect(captain.chat).to_contain_text("−10 Warp ghosts")
    captain.decide("Stop for decisions")
    player.press("Spend Fate: roll again")
    table.until(lambda: table.stored("Navigator", "fate.value"), 1)

    end = play_until(lambda view: view["ending"])
    table.until(table.tracks, end)
    assert table.events("ending")[0]["figures"]["checks"] >= 10
    assert sum(end) < 200

    voidhelm = [sys.executable, "-m", "voidhelm_bridge"]
    log = tmp_path / "log.json"
    log.write_bytes(
        subprocess.check_output([*voidhelm, "log", "last", "--json", "--data-dir", table.server.data_dir])
    )
    seal = table.events("seal")[0]["seal"]
    verified = subprocess.check_output([*voidhelm, "verify", log, "--seal", seal], encoding="utf-8")
    for told in ("dice agree with the seed", "rewound the voyage", "Warp ghosts", "typed in real dice"):
        assert told in verified
    assert any(entry.get("struck") for entry in json.loads(log.read_bytes())["log"])

"""Real processes are killed and real tabs closed, and the voyage still comes to the same end."""

import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED, ROUTE
from tests.browser.stories import STRUCK, assert_struck_once, sail_to_the_breakers, world_without_fate
from tests.browser.table import GM, Table

PRESS_MAIN_BUTTON = """(within) => {
    const button = document.querySelector(`${within} .voidhelm-main[data-voidhelm=answer]`);
    button?.click();
    return Boolean(button);
}"""


def play_every_roll(table, mishap):
    """Give the standing answer to each prompt, with a `mishap` just after the click. Returns the story."""
    gm, player = table.join_paired(), table.join("Player")
    voyage = player.api(
        "depart", f"Actor.{table.world.actor('Patient Ledger')['_id']}", ROUTE | {"pace": "rolls"}
    )

    def press():
        seats = ((player, "#chat"), (gm, ".voidhelm-voyage"))
        return any(seat.page.evaluate(PRESS_MAIN_BUTTON, within) for seat, within in seats)

    def moved_on_from(events):
        """A click that died with the server is made again."""
        if table.events() != events:
            return True
        press()
        return False

    table.until(lambda: bool(table.events()), True)
    while not table.events("ending"):
        gm.api("open", voyage["voyage"])
        events = table.events()
        press()
        mishap(gm, player)
        gm.connected()
        gm.api("open", voyage["voyage"])
        table.until(lambda events=events: moved_on_from(events) or bool(table.events("ending")), True, 60)
    table.until(table.tracks, STRUCK, 60)
    table.until(lambda: len(table.foundry.logs()), 1, 60)
    # A choice names whoever made it, which depends on whose button was on screen first.
    return [event for event in table.events() if event["kind"] != "choice"]


@pytest.fixture(scope="module")
def undisturbed(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("calm")
    with Table(browser, folder, world_without_fate(), BREAKERS_SEED, painted=False) as table:
        return play_every_roll(table, lambda gm, player: None)


@pytest.fixture
def table(lay_table):
    return lay_table(seed=BREAKERS_SEED, world=world_without_fate())


@pytest.mark.parametrize("seed", [1, 2])
def test_killing_the_server_and_reloading_tabs_at_random_changes_nothing(table, undisturbed, seed):
    luck, kills = Random(seed), []

    def mishap(gm, player):
        # The pause picks the point: before the click reaches the server, in its commit, or among the chores.
        time.sleep(luck.random() ** 2 * 0.05)
        victim = luck.choice(("server", "server", gm, player))
        if victim == "server":
            table.server.kill()
            kills.append(victim)
            expect(gm.badge).to_have_attribute("data-online", "false")
            table.server.start()
        else:
            victim.reload()

    assert play_every_roll(table, mishap) == undisturbed
    assert kills
    posted = [creation.id for creation in table.foundry.created]
    assert len(posted) == len(set(posted))


@pytest.mark.parametrize("fate", ["lost", "stored late"])
def test_a_second_tab_takes_over_from_a_writer_that_closes_mid_write(table, fate):
    writer = table.join_paired()
    second = table.join(GM, beside=writer)
    second.connected()
    sail_to_the_breakers(writer, writer)
    table.foundry.hold_updates()
    writer.decide("Approve")
    table.until(lambda: table.foundry.held_updates, 1)
    if fate == "lost":
        table.foundry.release_updates(discard=True)
        writer.page.close()
        assert_struck_once(table)
        return

    writer.page.close()
    table.until(lambda: table.foundry.held_updates, 2)
    table.foundry.release_updates()
    table.until(lambda: len(table.foundry.logs()), 1)
    assert table.tracks() == STRUCK
    assert len(table.foundry.actor("Patient Ledger")["flags"]["voidhelm"]["receipts"]) == 1
    assert len(table.events("change")) == len(STRUCK)


def test_another_gm_takes_over_from_one_who_is_cut_off_from_foundry(table):
    gm, assistant = table.join_paired(), table.join_paired("Assistant")
    sail_to_the_breakers(gm, gm)
    table.foundry.drop(GM, seconds=3600)
    expect(gm.badge).to_have_attribute("data-online", "false")
    assistant.decide("Approve")
    assert_struck_once(table)
    assert [update.user for update in table.foundry.actor_updates] == ["Assistant"]


def test_a_tab_that_was_cut_off_does_not_overwrite_an_edit_that_it_missed(table):
    gm = table.join_paired()
    sail_to_the_breakers(gm, gm)
    table.foundry.drop(GM, seconds=3600)
    expect(gm.badge).to_have_attribute("data-online", "false")
    table.foundry.edit_actor("Patient Ledger", {"system.hull.integrity.value": 20}, by="Player")
    table.foundry.drop(GM)
    gm.connected()

    gm.decide("Approve")
    expect(gm.notices).to_contain_text("Reload")
    table.until(lambda: len(table.events("ending")), 1)
    assert table.tracks() == (20, 100, 100)
    gm.reload()
    table.until(table.tracks, (12, 92, 92))
    table.until(lambda: len(table.foundry.logs()), 1)

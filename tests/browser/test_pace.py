"""A new world's first voyage: key rolls, a shortcut and a hold."""

from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED
from tests.browser.stories import world_without_fate
from voidhelm_bridge.state.world import Settings
from voidhelm_bridge.store import Store


def test_an_older_world_takes_up_key_rolls_and_its_voyage_holds_for_a_scene(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    with Store(table.server.data_dir) as store, store.transaction():
        store.documents(table.world.id).put(Settings(to_be_offered=True))
    gm, player = table.join_paired(), table.join("Player")
    expect(gm.dialog).to_contain_text("The voyage holds for scenes")
    gm.submit()

    player.navigate()
    player.submit({"route.destination": "accursed_demesne", "route.charts": "poor"})
    expect(player.chat.get_by_role("button", name="Roll", exact=True)).to_be_visible()
    gm.tab("Chat")
    gm.press("Voyage window")
    gm.decide("Hold")
    expect(player.cards.last).to_contain_text("The voyage holds for a scene")
    expect(player.chat.get_by_role("button", name="Roll", exact=True)).to_have_count(0)
    gm.decide("Sail on")

    expect(player.cards.last).to_contain_text("The voyage goes on.")
    player.press("Roll")
    expect(player.cards.last.locator(".voidhelm-question")).to_contain_text("Steering")
    player.press("Roll")
    gm.decide("Approve, and wave through the rest of this kind")
    expect(player.chat).to_contain_text("Aetheric Breakers")

"""From the click on Navigate to damage on the sheet."""

import pytest
from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED, CALM_SEED, ROUTE
from tests.browser.standin.worlds import sample_world
from tests.browser.stories import (
    STRUCK,
    add_navigator,
    assert_struck_once,
    sail_to_the_breakers,
    world_without_fate,
)
from tests.browser.table import SHIP
from voidhelm_rules.dice import seeded_die


@pytest.mark.parametrize("generation", [13, 14])
def test_a_player_sails_the_gm_approves_breakers_and_the_hull_falls(lay_table, generation):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate(), generation=generation)
    gm, player = table.join_and_pair(), table.join("Player")

    player.navigate()
    for found in (
        "Hull 35",
        "Crew rating 40",
        "Warp Sextant",
        "Navigation (Warp) 55",
        "Pilot 50",
        "Medicae 55",
    ):
        expect(player.dialog).to_contain_text(found)
    player.submit(ROUTE)

    expect(gm.window).to_contain_text("Coming up: Aetheric Breakers")
    expect(gm.window).to_contain_text("Failed by 2 degrees")
    expect(player.chat).to_contain_text("Waiting for the GM")
    expect(player.chat.get_by_role("button", name="Review")).to_have_count(0)
    player.press("Voyage window")
    expect(player.window).to_contain_text("Waiting for the GM")
    token = gm.page.evaluate("Object.values(game.settings.get('voidhelm', 'pairings'))[0].token")
    heard = table.foundry.received("Player")
    for secret in ("Breakers", "breakers", "Failed by 2 degrees", BREAKERS_SEED, token):
        assert secret not in heard
    assert table.tracks() == (35, 100, 100)

    gm.decide("Approve")
    assert_struck_once(table)
    expect(player.page.locator('[name="system.hull.integrity.value"]')).to_have_value("27")
    expect(player.chat).to_contain_text("Hull 35 → 27")
    helm = player.chat.locator(".voidhelm-test", has_text="Evading")
    for shown in ("68", "vs 40", "Void-master", "Failed by 2 degrees", "Pilot 50", "+20 Manoeuvrability"):
        expect(helm).to_contain_text(shown)
    expect(player.cards.last).to_contain_text("Safe harbour")
    assert token not in table.foundry.received("Player")


def test_an_uneventful_voyage_takes_two_clicks_and_a_few_cards(lay_table):
    table = lay_table(seed=CALM_SEED)
    table.join_paired()
    player = table.join("Player")
    player.navigate()
    player.submit(ROUTE)
    expect(player.cards.last).to_contain_text("Safe harbour")
    assert len(table.cards()) <= 4
    assert not table.foundry.actor_updates


@pytest.mark.parametrize(
    ("verdict", "told", "met"),
    [
        ("Veto", "waved the encounter away", []),
        ("Re-roll", "rolled again", []),
        ("Swap", "a different", ["current"]),
    ],
)
def test_the_gm_can_turn_an_encounter_down_and_no_player_learns_what_it_was(lay_table, verdict, told, met):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    sail_to_the_breakers(gm, player)
    gm.decide(verdict)
    if verdict == "Swap":
        gm.decide("Approve")
    if verdict == "Re-roll":
        # The new steering check fails too, and comes back to the GM.
        expect(gm.window.locator(".voidhelm-total")).to_have_text(
            ["75", str(seeded_die(BREAKERS_SEED, 4, 100))]
        )
        gm.decide("Veto")
    expect(player.chat).to_contain_text(told)
    table.until(lambda: [each["key"] for each in table.events("chapter") if each["encounter"]][:1], met)
    assert "Breakers" not in table.foundry.received("Player")


def test_corrections_in_the_dialog_are_used_and_shown_to_the_table(lay_table):
    world = world_without_fate()
    world.actor(SHIP)["system"]["crew"]["namedCrew"]["masterWarp"]["actor"] = None
    world.user("Player").character = None
    table = lay_table(seed=BREAKERS_SEED, world=world)
    gm, player = table.join_paired(), table.join("Player")
    player.navigate()
    player.fill(ROUTE)
    expect(player.dialog).to_contain_text("role “navigator”")

    skills = {"skills.navigation_warp": 55, "skills.psyniscience": 60, "skills.awareness": 50}
    add_navigator(player, "Hired guide", skills)
    player.submit({"ship.armour": 20})
    expect(player.chat).to_contain_text("Armour: 15 → 20")
    gm.decide("Approve")
    table.until(table.tracks, (32, 97, 97))
    expect(player.chat).to_contain_text("Hired guide")


def test_an_incursion_wounds_each_player_character(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    sail_to_the_breakers(gm, player)
    gm.window.get_by_label("Encounter to swap in").select_option("incursion")
    gm.decide("Swap")
    gm.decide("Approve")
    gm.decide("Rule it failed")
    table.until(
        lambda: [table.stored(name, "wounds.value") for name in ("Navigator", "Lord-Captain")], [1, 1]
    )
    expect(player.chat).to_contain_text("Navigator’s Damage 0 → 1")
    assert "Void-master" not in {update.name for update in table.foundry.actor_updates}


@pytest.mark.parametrize("sheets", ["v1", "v2"])
def test_navigate_is_only_on_ships_and_only_for_their_owners(lay_table, sheets):
    world = sample_world()
    world.sheets = sheets
    world.actor(SHIP)["ownership"]["default"] = 2
    table = lay_table(world=world)
    gm = table.join_paired()
    table.until(lambda: "voidhelm.shipTypes" in table.foundry.settings(), True)
    owner, observer = table.join("Player"), table.join("Second Player")
    for seat, actor, buttons in (
        (gm, SHIP, 1),
        (owner, "Navigator", 0),
        (observer, SHIP, 0),
        (owner, SHIP, 1),
    ):
        seat.open_sheet(actor)
        expect(seat.page.locator(".sheet", has_text=actor).first).to_be_visible()
        expect(seat.page.locator(".voidhelm-navigate")).to_have_count(buttons)
    owner.page.locator(".voidhelm-navigate").click()
    expect(owner.dialog).to_contain_text("Hull 35")


def test_a_player_is_told_when_there_is_no_gm_or_no_server(lay_table):
    table = lay_table()
    player = table.join("Player")
    player.navigate()
    expect(player.notices).to_contain_text("No GM is logged in")

    gm = table.join_paired()
    table.server.kill()
    expect(gm.badge).to_have_attribute("data-online", "false")
    player.navigate()
    expect(player.notices).to_contain_text("not connected to the Voidhelm server")
    expect(player.dialog).to_have_count(0)


SABOTAGE = {
    "vetoed": ("() => false", "blocked the update"),
    "dropped": ("(actor, changes) => { delete changes.system; }", "the values did not move"),
}


@pytest.mark.parametrize("fault", ["refused", *SABOTAGE])
def test_a_write_that_does_not_land_is_reported_and_can_be_tried_again(lay_table, fault):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    sail_to_the_breakers(gm, player)
    hook, told = SABOTAGE.get(fault, ("() => {}", "The server refused"))
    gm.page.evaluate(f"window.sabotage = Hooks.on('preUpdateActor', {hook})")
    table.foundry.refuse_updates(lambda update: fault == "refused")

    gm.decide("Approve")
    expect(gm.window.get_by_role("alert")).to_contain_text(told)
    expect(player.chat.get_by_text("Not on the sheet")).to_have_count(3)
    assert table.tracks() == (35, 100, 100)

    gm.page.evaluate("Hooks.off('preUpdateActor', window.sabotage)")
    table.foundry.refuse_updates(None)
    gm.decide("Try again")
    table.until(table.tracks, STRUCK)
    expect(gm.window.get_by_role("alert")).to_have_count(0)
    expect(player.chat.get_by_text("Not on the sheet")).to_have_count(0)

"""Voyages of the sample ship whose dice are known."""

from playwright.sync_api import expect

from tests.browser.standin.worlds import sample_world

STRUCK = (27, 92, 92)
"""Hull, Crew and Morale after the Breakers of `BREAKERS_SEED`."""


def world_without_fate(**options):
    """With no Fate to offer, a voyage at the default pace stops only for the GM."""
    world = sample_world()
    for name in ("Navigator", "Lord-Captain"):
        world.actor(name)["system"]["fate"]["value"] = 0
    vars(world).update({"notification_seconds": 0} | options)
    return world


def sail_to_the_breakers(gm, player):
    player.navigate()
    player.submit({"route.destination": "accursed_demesne", "route.charts": "poor"})
    expect(gm.window).to_contain_text("Coming up: Aetheric Breakers")


def assert_struck_once(table):
    """The voyage is over, with its one loss on the sheet once and each of its cards posted once."""
    table.until(lambda: len(table.events("ending")), 1)
    table.until(table.tracks, STRUCK)
    table.until(lambda: len(table.foundry.logs()), 1)
    assert len(table.foundry.actor_updates) == 1
    posted = [creation.id for creation in table.foundry.created]
    assert len(posted) == len(set(posted))
    numbers = [line["number"] for card in table.cards() for line in card["lines"]]
    assert numbers == list(range(len(numbers)))
    assert [(each["track"], each["before"], each["after"]) for each in table.events("change")] == [
        ("hull", 35, 27),
        ("crew", 100, 92),
        ("morale", 100, 92),
    ]


def assert_each_loss_landed_once(table, at_first, **patience):
    changes = table.events("change")
    moved = [
        sum(each["after"] - each["before"] for each in changes if each["track"] == track)
        for track in ("hull", "crew", "morale")
    ]
    table.until(table.tracks, tuple(map(sum, zip(at_first, moved, strict=True))), **patience)
    assert not any(each["by_hand"] for each in changes)


def choose_rules(gm, fields):
    gm.open_fleet()
    gm.press("Rules", gm.fleet)
    gm.submit(fields)
    gm.close(gm.fleet)


def add_navigator(seat, name, fields):
    row = seat.dialog.locator("details", has_text="Add an officer").get_attribute("data-section")
    seat.fill(
        {f"{row}.{key}": value for key, value in ({"name": name, "role": "navigator"} | fields).items()}
    )

"""A journey across the Koronus chart by the core rulebook, for any dice, as a download has no seed."""

from itertools import cycle, islice

from playwright.sync_api import expect

from tests.browser.koronus import Course, moor_at_port_wander
from tests.browser.standin.worlds import item
from tests.browser.stories import assert_each_loss_landed_once, choose_rules, world_without_fate
from tests.browser.table import SHIP

GOALS = ("Lucin’s Breath", "Port Wander")
"""Each is two legs from the other, and Footfall lies between."""
MOST_JOURNEYS = 8
CHANGED_LOSS = 7
"""More Crew than any Incursion costs at once."""


def world_by_the_book(data_dir):
    """Call it before the server starts. The ship's parts worsen encounters, so that few legs are quiet."""
    world = world_without_fate()
    ship = world.actor(SHIP)
    ship["items"] = [part for part in ship["items"] if part["name"] != "Warpsbane Hull"]
    ship["items"] += [item(name, "shipComponent") for name in ("Belecane Geller Field", "Warp Antenna")]
    return moor_at_port_wander(data_dir, world)


class Journeys:
    """The GM makes Incursions of the first two encounters, changing one and accepting the other.

    The player answers for the Navigator and the ship, and everything else gets its usual answer.
    """

    def __init__(self, table, gm, player, shoot):
        self.table, self.gm, self.player, self.shoot = table, gm, player, shoot
        self.ship, self.navigator = (
            f"Actor.{table.world.actor(name)['_id']}" for name in (SHIP, "Navigator")
        )
        self.rulings = [self._change_a_loss, self._accept_a_loss]
        self.voyages = []

    def sail_to(self, goal):
        """Returns whether the ship got there. If it strays, the GM has it come out at Footfall."""
        course = Course(self.player)
        course.find(goal)
        course.ways.filter(has_text="Fewest legs").click()
        if not self.voyages:
            self.shoot("book-course", self.player.dialog)
        self.player.submit()
        while (ending := self._play_a_leg()) == "arrived" and self.lies_at() != goal:
            self._close()
            self.player.press("Sail on")
        if ending != "arrived":
            self.gm.decide("Say where it ended up")
            self.gm.field("place").select_option(label="Footfall")
            self.gm.submit()
        self._close()
        return ending == "arrived"

    def lies_at(self):
        return self.gm.api("position", self.ship)["place"]["name"]

    def _close(self):
        self.gm.close(self.gm.window)

    def _play_a_leg(self):
        gm, window = self.gm, self.gm.window
        self.table.until(lambda: len(gm.api("voyages")), len(self.voyages) + 1)
        (voyage,) = {row["voyage"] for row in gm.api("voyages")} - set(self.voyages)
        self.voyages.append(voyage)
        gm.api("open", voyage)
        while number := self._waiting():
            question = window.locator(f'[data-prompt="{number}"]')
            if self.rulings and "Coming up" in question.inner_text():
                self._bring_an_incursion(question)
                self.rulings.pop(0)()
            elif self._is_the_players(voyage):
                self.player.chat.locator(
                    f'[data-voyage="{voyage}"] [data-prompt="{number}"] .voidhelm-main'
                ).click()
            else:
                question.locator(".voidhelm-main").click()
            expect(question).to_have_count(0)
        gm.decide("Move the clock")
        expect(window.get_by_role("button", name="Move the clock")).to_have_count(0)
        return window.locator("[data-ending]").get_attribute("data-ending")

    def _waiting(self):
        """The number of the question that waits, or None once the leg is over."""
        shown = self.gm.window.locator("[data-ending], [data-prompt]:not([data-prompt=halt])")
        return shown.get_attribute("data-prompt")

    def _is_the_players(self, voyage):
        turn = self.player.api("state", voyage)["turn"]
        return turn["prompt"] and not {self.ship, self.navigator}.isdisjoint(turn["owners"])

    def _bring_an_incursion(self, question):
        gm = self.gm
        if "Coming up: Incursion" not in question.inner_text():
            question.locator("[data-entry=swap]").select_option(label="Incursion")
            gm.decide("Swap")
            expect(gm.window).to_contain_text("Coming up: Incursion")
        self.shoot("book-approval", gm.window)
        gm.decide("Approve")
        expect(self._option("as_written")).to_be_visible()
        self.shoot("book-terms", gm.window)
        assert "as_written" not in self.table.foundry.received("Player")

    def _option(self, key):
        return self.gm.window.locator(f"[data-option={key}]")

    def _change_a_loss(self):
        gm, (hull, crew, morale) = self.gm, self._tracks()
        self._option("adjusted").click()
        expect(self._option("apply")).to_be_visible()
        gm.window.locator("[data-entry=number]").fill(str(CHANGED_LOSS))
        self.shoot("book-figure", gm.window)
        self._option("apply").click()
        self.table.until(self.table.tracks, (hull, crew - CHANGED_LOSS, morale))
        expect(self.player.chat).to_contain_text(f"Crew to {CHANGED_LOSS}.")

    def _accept_a_loss(self):
        _, crew, morale = self._tracks()
        self._option("as_written").click()
        self.table.until(lambda: self.table.tracks()[1] < crew and self.table.tracks()[2] < morale, True)
        self.shoot("book-cards", self.player.page)

    def _tracks(self):
        """Hull, Crew and Morale, once the sheet agrees with the GM's window."""
        shown = tuple(
            int(self.gm.window.locator(f".voidhelm-gauge[data-track={track}] strong").inner_text())
            for track in ("hull", "crew", "morale")
        )
        self.table.until(self.table.tracks, shown)
        return shown


def by_the_book(table, gm, player, shoot=lambda name, target: None):
    """In `world_by_the_book`. The ship sails to and fro until it has met two encounters and made a goal."""
    choose_rules(gm, {"ruleset": "rogue-trader-core", "imperial_date": "816.M41"})
    journeys, start = Journeys(table, gm, player, shoot), table.tracks()
    goal = next(
        goal
        for goal in islice(cycle(GOALS), MOST_JOURNEYS)
        if journeys.sail_to(goal) and not journeys.rulings
    )
    assert player.api("position", journeys.ship)["place"]["name"] == goal
    table.until(lambda: len(table.foundry.logs()), len(journeys.voyages))
    table.until(lambda: len(table.events("ending")), len(journeys.voyages))
    shoot("book-arrival", player.page)

    assert_each_loss_landed_once(table, start)
    assert {card["ruleset"] for card in table.cards()} == {"rogue-trader-core"}
    expect(player.chat).to_contain_text(".M41")
    assert "steering.duration" not in table.foundry.received("Player")

"""What a world has heard, its queue, and its decks on a chart."""

import json
from unittest.mock import patch

import pytest

from tests.bridge.sailing import REALM, TO_LANTERN, ChartedTab
from tests.bridge.tabs import ROUTE, SHIP, Foundry, refusal
from tests.rules.dealing import GHOST, deck, house
from tests.rules.scripted import example, plan_of
from voidhelm_bridge.play.forecasts import Effort, ForecastService, sample_here
from voidhelm_bridge.state.decks import StoredDeck
from voidhelm_bridge.state.story import Queued
from voidhelm_bridge.store.errors import StoreError
from voidhelm_rules.decks import Deck, DeckEvent


@pytest.fixture
def tab(server):
    return ChartedTab(server)


def write(tab, *decks):
    with tab.world() as world:
        for each in decks:
            world.documents.put(StoredDeck(ruleset="rogue-trader", deck=Deck(**each)), each["name"])


def own_events(tab):
    chapters = (line["event"] for line in tab.foundry.lines("chapter"))
    return [chapter["text"]["en"] for chapter in chapters if chapter["key"] == "own_event"]


def test_a_world_remembers_its_lines_across_a_restart_and_another_world_has_its_own(tab):
    def last_words(tab):
        tab.depart({"chart.to": "wick"} if not tab.foundry.lines() else {"chart.to": "toll"})
        tab.finish()
        return tab.foundry.lines("ending")[-1]["event"]["flavour"]["en"]

    first = last_words(tab)
    tab.after_a_restart()
    assert last_words(tab) != first
    assert last_words(ChartedTab(tab.server, Foundry("another"))) == first


def test_a_click_that_could_not_be_stored_spends_no_line(server):
    def cards(world, failing):
        gm = server.paired_tab(Foundry(world))
        gm.depart(ROUTE | {"pace": "rolls"})
        while gm.prompt:
            if failing:
                with patch.object(server.store, "commit", side_effect=StoreError("full", server.folder)):
                    assert refusal(gm.answer()) == "full"
            gm.answer()
        return [line["event"] for line in gm.foundry.lines()]

    assert cards("troubled", failing=True) == cards("calm", failing=False)


def test_telling_a_line_is_no_news_for_open_windows(charting):
    charting.depart(ROUTE | {"pace": "rolls"})
    charting.frames.clear()
    while not charting.foundry.lines("test"):
        charting.answer()
    assert "telling" in charting.foundry.lines("test")[0]["event"]["sentence"]["key"]
    assert "news" not in {frame["type"] for frame in charting.frames}


def test_each_leg_plays_the_decks_of_its_regions_its_lane_and_its_end_whatever_they_are_renamed(tab):
    named = {"Realm": ("region", REALM), "Second": ("lane", "second"), "Wick": ("place", "wick")}
    write(tab, *(deck(*where, {"name": name}) for name, where in named.items()))
    tab.alter("wick", name="Guttered")
    tab.sail_a_leg(TO_LANTERN | {"pace": "rolls"})
    assert own_events(tab) == ["Realm", "Wick"]
    for _ in range(2):
        tab.steer()
        tab.finish()
    assert own_events(tab) == ["Realm", "Wick", "Realm", "Second"]


def test_an_event_is_secret_until_it_is_played_and_its_notes_stay_so(tab):
    def public():
        return json.dumps([tab.foundry.cards, tab.updates[tab.voyage]["public"]], default=str)

    write(tab, deck("place", "wick", GHOST))
    tab.depart({"chart.to": "wick"})
    while tab.prompt["key"] != "approval.own_event":
        tab.answer()
    assert tab.prompt["tellings"][0]["notes"] == GHOST["notes"]
    assert not [word for word in ("Ghost", "hulk", "Of wick") if word in public()]
    tab.finish()
    assert own_events(tab) == ["Ghost Ship"] and GHOST["notes"] not in public()


def test_a_queued_event_plays_once_and_its_loss_can_be_undone(tab):
    with tab.world() as world:
        world.documents.put(Queued(events=[DeckEvent(**GHOST, holds=True)]), SHIP)
    tab.depart(ROUTE)
    assert (tab.prompt["key"], tab.foundry.tracks()[2]) == ("hold.event", 97)
    tab.after_a_restart()
    tab.order("undo", line=tab.foundry.lines("change")[-1]["number"])
    tab.finish()
    with tab.world() as world:
        assert world.documents.get(Queued, SHIP).events == []
    assert (own_events(tab), tab.foundry.tracks()[2]) == (["Ghost Ship"], 100)


async def test_odds_are_worked_out_afresh_when_a_deck_changes_and_never_name_its_events():
    service, effort = ForecastService(sample_here), Effort(50, "decks", precautions=False)
    doom = house(deck("region", "The Maw", GHOST | {"losses": {"crew": 100}}))
    before, after = [
        (await anext(service.forecast(plan_of(example("maw"), rules), effort))).forecast
        for rules in (None, doom)
    ]
    assert before != after and "Ghost" not in after.model_dump_json()

"""The GM's windows for an event and a deck."""

import json

import pytest

from tests.bridge.sailing import TO_LANTERN, fields_of
from tests.bridge.tabs import GM, PLAYER, refusal
from tests.bridge.writing import GHOST_SHIP, problems_of
from voidhelm_bridge.state.world import Settings

GHOST = GHOST_SHIP["name"]


def test_an_event_keeps_all_that_is_typed_and_opens_as_it_was_left(writer):
    writer.write(GHOST_SHIP)
    (deck,) = writer.stored
    assert (deck.name, deck.kind) == ("Loose events", "loose")
    assert deck.events[0].model_dump(mode="json", exclude_defaults=True, exclude={"id"}) == {
        **{key: GHOST_SHIP[key] for key in ("name", "text", "notes", "picture", "sound", "holds")},
        "losses": {"morale": "3"},
        "test": {
            "skill": "command",
            "difficulty": -10,
            "passed": {"text": "The crew hold their tongues.", "gains": {"morale": "1"}},
            "failed": {"losses": {"crew": "1d5"}},
        },
    }
    shown = fields_of(writer.rewrite(GHOST, {}, submit=False))
    assert {path: shown[path] for path in GHOST_SHIP} == GHOST_SHIP | {"test.difficulty": "-10"}
    assert writer.rewrite(GHOST, {}) is None
    assert writer.stored == (deck,)


def test_clearing_a_row_or_the_skill_takes_it_out(writer):
    writer.write(GHOST_SHIP)
    assert writer.rewrite(GHOST, {"effects.0.track": "", "test.skill": "", "notes": ""}) is None
    (event,) = writer.stored[0].events
    assert (event.losses, event.test, event.notes, event.holds) == ({}, None, "", True)


@pytest.mark.parametrize(
    ("edits", "path", "cause"),
    [
        ({"name": "", "text": " "}, "text", "needs a name, or words"),
        ({"effects.0.amount": "lots"}, "effects.0.amount", "lots"),
        ({"effects.0.amount": ""}, "effects.0.amount", "needed"),
        ({"effects.0.amount": "-3"}, "effects.0.amount", "more than nothing"),
        ({"effects.1.track": "morale", "effects.1.amount": "1"}, "effects.1.track", "already changes"),
        ({"test.difficulty": "hard"}, "test.difficulty", "whole number"),
        ({"test.skill": "juggling"}, "test.skill", "not known"),
        ({"test.failed.effects.0.amount": "1d"}, "test.failed.effects.0.amount", "1d"),
    ],
)
def test_a_mistake_is_shown_by_its_field_and_nothing_is_saved(writer, edits, path, cause):
    problems = problems_of(writer.fill("event", GHOST_SHIP | edits))
    assert list(problems) == [path]
    assert cause in problems[path]
    assert not writer.stored


@pytest.mark.parametrize(
    ("ruleset", "skill", "track"),
    [
        ("rogue-trader-core", "willpower", "insanity"),
        ("black-crusade", "command", "corruption"),
        ("star-wars-d6", "repair", "damage"),
    ],
)
def test_each_ruleset_has_its_own_decks_skills_and_tracks(writer, ruleset, skill, track):
    writer.write({"name": "A Rogue Trader's"})
    with writer.world() as world:
        world.documents.put(Settings(ruleset=ruleset))
    edits = {"name": "Its own", "test.skill": skill, "effects.0.track": track, "effects.0.amount": "1"}
    form = writer.fill("event", edits, submit=False)
    sense = next(
        each for part in form["sections"] for each in part["fields"] if each["path"].endswith("sense")
    )
    assert {each["key"]: each["label"]["en"] for each in sense["choices"]}["losses"] == "rises by"
    writer.write(edits)
    assert writer.contents == {"Loose events": ["Its own"]}


def test_an_event_moves_to_another_deck_and_stays_queued(writer):
    writer.write(GHOST_SHIP)
    writer.enqueue(GHOST)
    assert writer.fill("deck", {"name": "Wrecks"}) is None
    assert writer.rewrite(GHOST, {"deck": writer.deck("Wrecks")["id"], "name": "The Evening Star"}) is None
    assert writer.contents == {"Loose events": [], "Wrecks": ["The Evening Star"]}
    assert writer.queued == ["The Evening Star"]


def test_what_is_typed_outlasts_the_event_that_it_was_typed_into(writer):
    writer.write(GHOST_SHIP)
    ids = writer.find(GHOST)
    writer.act("delete_deck", deck=ids["deck"])
    subject, edits = "/".join(ids.values()), {"text": "A long afternoon's work."}
    assert "has been deleted" in writer.fill("event", edits, subject, submit=False)["notes"][0]["en"]
    writer.write(edits, subject)
    assert writer.contents == {"Loose events": ["A long afternoon's work."]}


def test_events_written_from_the_chart_share_a_deck_that_follows_a_rename(writer):
    for subject, name in (("wick", "Moths"), ("wick", "Wax"), ("first", "A buoy")):
        writer.write({"name": name}, subject)
    assert writer.contents == {"Candlewick": ["Moths", "Wax"], "Tollgate to Candlewick": ["A buoy"]}
    writer.alter("wick", name="Snuffed")
    deck = writer.deck("Candlewick")
    assert (deck["on_chart"], deck["plays"]["en"]) == ("wick", "On nearing Snuffed")


def test_a_deck_keeps_the_name_of_a_place_that_leaves_the_chart_and_finds_it_again(writer):
    writer.write({"name": "Moths"}, "wick")
    writer.write({"name": "A buoy"}, "first")
    writer.privately({"do": "edit_chart", "change": {"edit": "remove", "id": "wick"}})
    assert [deck.where for deck in writer.stored] == ["Candlewick", "Tollgate to Candlewick"]
    assert writer.deck("Candlewick")["plays"]["en"] == "On nearing Candlewick, which is not on the chart"
    writer.privately({"do": "edit_chart", "change": {"edit": "undo"}})
    assert [deck.where for deck in writer.stored] == ["wick", "first"]


def test_the_decks_of_a_lane_and_a_place_play_on_the_leg_that_goes_there(writer):
    for subject, name in (("wick", "Moths"), ("first", "A buoy"), ("rest", "Not yet")):
        writer.write({"name": name}, subject)
    writer.alter("wick", name="Snuffed")
    writer.sail_a_leg({"chart.to": "wick"})
    chapters = (line["event"] for line in writer.foundry.lines("chapter"))
    assert [each["text"]["en"] for each in chapters if each["key"] == "own_event"] == ["A buoy", "Moths"]


@pytest.mark.parametrize(
    ("edits", "where", "plays"),
    [
        ({"kind": "row", "row": "breakers", "stock": False}, "breakers", "As every Aetheric Breakers"),
        ({"kind": "region", "region": "The Maw", "chance": "25"}, "The Maw", "In The Maw, 25% of voyages"),
        ({"kind": "place", "place": "saints rest"}, "rest", "On nearing Saint's Rest"),
        ({"kind": "place", "place": "Nowhere"}, "Nowhere", "On nearing Nowhere, which is not on the chart"),
        ({"kind": "lane", "lane": "Candlewick to Tollgate"}, "first", "On the lane Tollgate to Candlewick"),
        ({"kind": "loose", "place": "Tollgate"}, "", "Only when queued"),
    ],
)
def test_a_deck_says_when_it_plays(writer, edits, where, plays):
    assert writer.fill("deck", {"name": "Mine"} | edits) is None
    writer.write({"name": "One"}, writer.deck("Mine")["id"])
    assert writer.fill("deck", {"name": "Ours"}, writer.deck("Mine")["id"]) is None
    assert (writer.stored[0].where, writer.deck("Ours")["plays"]["en"]) == (where, plays)
    assert writer.contents == {"Ours": ["One"]}


@pytest.mark.parametrize(
    ("kind", "typed", "doubted"),
    [
        ("region", "maw", False),
        ("region", "The Mawe", True),
        ("place", "tollgate", False),
        ("lane", "Tollgate", True),
    ],
)
def test_a_name_that_nothing_has_is_pointed_out(writer, kind, typed, doubted):
    (section,) = writer.fill("deck", {"kind": kind, kind: typed}, submit=False)["sections"]
    note = next(field["note"] for field in section["fields"] if field["path"] == kind)
    assert ("unknown" in note["key"]) == doubted


def test_a_deck_needs_a_name_a_place_and_a_chance_that_is_one(writer):
    assert list(problems_of(writer.fill("deck", {"name": "Mine", "kind": "place"}))) == ["place"]
    wrong = {"kind": "region", "region": "The Maw", "chance": "101"}
    assert list(problems_of(writer.fill("deck", wrong))) == ["name", "chance"]
    assert not writer.stored


def test_an_improvised_event_plays_at_once_and_may_be_kept(writer):
    writer.depart(TO_LANTERN | {"pace": "rolls"})
    edits = {"name": "A knock", "notes": "Only rats.", "effects.0.track": "hull", "effects.0.amount": "2"}
    assert writer.fill("improvise", edits, voyage=writer.voyage) is None
    assert writer.foundry.tracks()[0] == 33
    assert "A knock" in json.dumps(writer.foundry.cards)
    assert "Only rats" not in json.dumps([writer.foundry.cards, writer.updates[writer.voyage]["public"]])
    assert writer.contents == {}
    assert writer.fill("improvise", edits | {"deck": "?new"}, voyage=writer.voyage) is None
    assert (writer.contents, writer.foundry.tracks()[0]) == ({"Loose events": ["A knock"]}, 31)


@pytest.mark.parametrize("form", ["deck", "event", "improvise"])
def test_only_a_gms_own_paired_tab_is_shown_them(writer, form):
    order = {"do": "form", "form": form}
    assert [refusal(writer.ask(order, sender)) for sender in (PLAYER, GM)] == ["gm_only", "pair_first"]

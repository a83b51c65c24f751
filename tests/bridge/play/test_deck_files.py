"""Decks to and from house rules files, and from RollTables."""

import tomllib

import pytest

from tests.bridge.tabs import Foundry, refusal
from tests.bridge.writing import GHOST_SHIP, Writer
from voidhelm_rules.catalogue import BUILT_IN
from voidhelm_rules.engine.house_rules import Rules

GHOST = GHOST_SHIP["name"]


def take_in(writer, text, **fields):
    file = {"name": "decks.toml", "content": text.encode()}
    return writer.act("import", file=file, **fields)["decks"]["outcome"]


def exported(writer):
    return writer.act("export")["decks"]["outcome"]["file"]


def without_ids(decks):
    return [deck.model_dump(exclude={"events": {"__all__": {"id"}}}) for deck in decks]


def test_an_export_is_a_house_rules_file_and_comes_whole_into_another_world(writer):
    writer.write(GHOST_SHIP, "wick")
    writer.write({"text": 'Quotes """ and \\ and é'}, "first")
    file = exported(writer)
    filed = Rules.of(BUILT_IN[0], tomllib.loads(file)).decks
    assert [deck.where for deck in filed] == ["Candlewick", "Tollgate to Candlewick"]

    other = Writer(writer.server, Foundry("calixis"))
    assert take_in(other, file)["told"][0]["en"] == "Imported 2 decks, with 2 events."
    assert without_ids(other.stored) == without_ids(writer.stored)


def test_replacing_a_deck_is_asked_about_and_its_queued_events_follow(writer):
    writer.write(GHOST_SHIP)
    writer.enqueue(GHOST)
    file = exported(writer).replace(GHOST, "The Evening Star")
    assert "Loose events" in take_in(writer, file)["question"]["en"]
    assert writer.queued == [GHOST]
    take_in(writer, file, confirm=True)
    assert (writer.contents, writer.queued) == ({"Loose events": ["The Evening Star"]}, ["The Evening Star"])


def test_a_file_typed_by_hand_needs_no_ids_and_twice_is_the_same_as_once(writer):
    file = (
        '\ufeff[rulings]\n[[Decks]]\nName = "Either/or"\n[[Decks.events]]\nname = "Bells"\nlosses.Morale = 2'
    )
    assert "other house rules were left out" in take_in(writer, file)["told"][1]["en"]
    once = writer.stored
    take_in(writer, file, confirm=True)
    assert writer.stored == once
    assert writer.rewrite("Bells", {"effects.0.amount": "4"}) is None
    assert str(writer.stored[0].events[0].losses["morale"]) == "4"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[decks]\n", "is not valid TOML"),
        ('ruleset = "rogue-trader"', "has no [[decks]]"),
        ('ruleset = "star-wars-d6"\n[[decks]]\nname = "A"', "this world plays rogue-trader"),
        ('[[decks]]\nname = "A"\n[[decks]]\nname = "B"\nevents = [{name = "C", losses.hul = 1}]', "hull"),
    ],
)
def test_a_bad_file_is_blamed_and_none_of_it_is_taken(writer, text, cause):
    problem = take_in(writer, text)["problem"]
    assert problem.startswith("decks.toml: ")
    assert cause in problem
    assert not writer.stored


def test_a_roll_table_becomes_a_deck_and_a_second_drop_adds_only_what_is_new(writer):
    prose = "word " * 40
    results = [
        {"name": "Hulk", "text": "It turns.", "notes": "Bait", "picture": "hulk.webp"},
        {"text": "x" * 2500},
        {"name": prose},
        {"name": " "},
    ]
    outcome = writer.act("roll_table", name="Wrecks", deck="wick", results=results)["decks"]["outcome"]
    assert outcome["told"][1]["en"] == "The words of one event were cut at 2,000 characters."
    writer.act("roll_table", name="Again", deck=outcome["deck"], results=[*results, {"name": "Buoy"}])
    (deck,) = writer.stored
    assert (deck.name, deck.kind, deck.where) == ("Wrecks", "place", "wick")
    assert [(each.name, each.text, each.notes, each.picture) for each in deck.events] == [
        ("Hulk", "It turns.", "Bait", "hulk.webp"),
        ("", "x" * 2000, "", ""),
        ("", prose.strip(), "", ""),
        ("Buoy", "", "", ""),
    ]
    assert refusal(writer.act("roll_table", name="Blank", results=[{}])) == "empty_table"

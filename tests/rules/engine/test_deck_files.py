"""Decks in a house rules file."""

import tomllib

import pytest
import tomli_w

from tests.rules.dealing import GHOST, TRIAL, deck, house
from tests.rules.scripted import RULESETS, example
from voidhelm_rules.engine.deck_files import as_house_rules
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput

TRADER = RULESETS["rogue-trader"]


def test_decks_come_back_whole_from_the_file_that_is_written_of_them():
    loose = {"name": "Spare", "events": [GHOST | {"holds": True}]}
    decks = Rules.of(TRADER, house(deck("place", "Footfall", TRIAL, chance=0), loose)).decks
    assert Rules.of(TRADER, tomllib.loads(tomli_w.dumps(as_house_rules(TRADER, decks)))).decks == decks


def test_a_plan_has_only_the_decks_of_its_way_and_stores_none():
    decks = deck("region", "The Maw", GHOST), deck("region", "Cauldron", GHOST), deck("row", "storm", GHOST)
    plan = Rules.of(TRADER, house(*decks, {"name": "Loose", "events": [GHOST]})).plan(example("maw"))
    assert [each.where for each in plan.own_decks] == ["The Maw", "storm"]
    assert "Ghost" not in plan.model_dump_json()


@pytest.mark.parametrize(
    ("decks", "key", "cause"),
    [
        ([deck("row", "brakers", GHOST)], "0.where", "“breakers”"),
        ([deck("plaice", "Footfall")], "0.kind", "“place”"),
        ([deck("place", "")], "0.where", "which place"),
        ([{"name": "A", "where": "Footfall"}], "0.kind", "whether"),
        ([deck("place", "A", chance=101)], "0.chance", "at most 100"),
        ([deck("place", "A", {"holds": True})], "0.events.0.text", "needs a name"),
        ([deck("place", "A", GHOST | {"losses": {"moral": 1}})], "0.events.0.losses.moral", "“morale”"),
        ([deck("place", "A", GHOST | {"gains": {"crew": 1, "Crew": 1}})], "0.events.0.gains.Crew", "twice"),
        ([deck("place", "A", GHOST | {"losses": {"crew": "lots"}})], "0.events.0.losses.crew", "not dice"),
        ([deck("place", "A", GHOST | {"test": {"skill": "comand"}})], "0.events.0.test.skill", "“command”"),
        ([deck("place", "A", *[GHOST] * 101)], "0.events", "more than 100"),
        ([deck("place", "A")] * 2, "1.name", "earlier deck"),
    ],
)
def test_a_mistake_is_named(decks, key, cause):
    with pytest.raises(BadInput) as bad:
        Rules.of(TRADER, house(*decks))
    (problem,) = bad.value.problems
    assert problem.key == f"decks.{key}" and cause in problem.cause

"""The stock lines: that there are enough of them, and that each can be read aloud as it stands."""

from collections import Counter

import pytest

from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.black_crusade.words import STOCK_EVENTS
from voidhelm_rules.rogue_trader.steering import STATION_DECKS

LONGEST_LINE = 170


def lines(ruleset):
    phrases = RULESETS[ruleset].phrasebook.phrases
    return {key: words for key, (_, words) in phrases.items() if key.startswith(("telling.", "event."))}


def sizes(ruleset):
    return Counter(key.removeprefix("telling.").rpartition(".")[0] for key in lines(ruleset))


def test_rogue_trader_has_tellings_for_all_that_a_voyage_can_meet():
    tables, decks = plan_of(example("maw")).tables, sizes("rogue-trader")
    assert min(decks[key] for key in tables.encounters) >= 10
    places = [f"region.{key}" for key in tables.regions]
    places += [STATION_DECKS[name] for name in tables.regions["maw"].stations]
    assert min(decks[key] for key in (*places, "omens.good", "omens.bad", "quiet")) >= 6


def test_black_crusade_has_twelve_events_a_row():
    assert [len(events) for events in STOCK_EVENTS.values()] == [12] * 5


def test_star_wars_has_six_tellings_a_mishap():
    decks = sizes("star-wars-d6")
    assert min(decks[key] for key in plan_of(example("star-wars")).tables.mishaps) >= 6


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ending_has_tellings(ruleset):
    decks = sizes(ruleset)
    endings = [key for key in RULESETS[ruleset].phrasebook.phrases if key.startswith("ending.")]
    assert min(decks[key] for key in endings) >= 5


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_line_is_short_whole_and_numbered_without_a_gap(ruleset):
    told = lines(ruleset)
    assert len(set(told.values())) == len(told)
    for key, words in told.items():
        words = words.removeprefix("{who}") if key.startswith("telling.result.") else words
        assert len(words) <= LONGEST_LINE and words[-1] in ".?”" and not set(words) & set("{}'\""), key
    for deck, size in sizes(ruleset).items():
        assert deck.startswith("event.") or all(f"telling.{deck}.{n + 1}" in told for n in range(size))

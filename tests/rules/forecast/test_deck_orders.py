"""Forecasts count the GM's events."""

import pickle

import pytest

from tests.rules.dealing import deck, house
from tests.rules.scripted import RULESETS, plan_of
from tests.rules.star_wars.ship import voyage
from voidhelm_rules.decks import DeckEvent
from voidhelm_rules.forecast.deck_orders import with_queue
from voidhelm_rules.forecast.sampling import sample
from voidhelm_rules.forecast.variants import variants

WARS = RULESETS["star-wars-d6"]
DOOM = {"name": "Doom", "losses": {"damage": 4}}
SURE = voyage({"destination": "Hoth", "difficulty": 1})


def lost(plan):
    return sample(WARS, plan, 500, "decks").share("lost")[0]


@pytest.mark.parametrize(
    ("decks", "share"),
    [
        ([deck("place", "Bespin", DOOM)], 0),
        ([deck("place", "Hoth", DOOM)], 1),
        ([deck("place", "Hoth", DOOM, chance=30)], 0.3),
        ([deck("place", "Hoth", DOOM, {"name": "Calm"})], 0.5),
        # With its Wild Die, 3D misses 11 a little under half of the time.
        (
            [
                deck(
                    "place",
                    "Hoth",
                    {
                        "name": "Mines",
                        "test": {"skill": "repair", "difficulty": 11, "failed": {"losses": {"damage": 4}}},
                    },
                )
            ],
            0.48,
        ),
    ],
)
def test_chances_tests_and_losses_count(decks, share):
    assert lost(plan_of(SURE, house(*decks))) == pytest.approx(share, abs=0.06)


def test_a_rows_event_counts_as_one_among_its_tellings():
    rules = {"mishaps": dict.fromkeys(WARS.tables["mishaps"], False) | {"mynocks": {"low": 2, "high": 12}}}
    risky = voyage({"difficulty": 13})
    alone, mixed = (
        plan_of(risky, rules | house(deck("row", "mynocks", DOOM, stock=s))) for s in (False, True)
    )
    assert lost(alone) > 0.5
    assert lost(mixed) == pytest.approx(
        lost(alone) / (1 + len(WARS.phrasebook.tellings["mynocks"])), abs=0.04
    )


def test_the_queue_counts_and_so_does_a_later_leg():
    assert lost(with_queue(plan_of(SURE), [DeckEvent(**DOOM)])) == 1
    assert lost([plan_of(SURE), plan_of(SURE, house(deck("place", "Hoth", DOOM)))]) == 1


def test_decks_reach_a_worker_and_every_precaution():
    plan = pickle.loads(pickle.dumps(plan_of(SURE, house(deck("place", "Hoth", DOOM)))))
    changed = [each for _, each in variants(plan, WARS.precautions, WARS.phrasebook)]
    assert changed and all(each.own_decks == plan.own_decks != () for each in changed)

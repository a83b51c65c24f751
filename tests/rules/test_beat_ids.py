"""The ids that saves hold. To change one, raise the ruleset's version and give it an `upgrade`."""

from typing import get_args

import pytest

from tests.rules.scripted import RULESETS
from voidhelm_rules import black_crusade, rogue_trader, rogue_trader_core, star_wars

BEATS = {
    "rogue-trader": "distance auguries astronomican storm_round steering_check sickness_cycles outcome "
    "encounter stern_chase fight_round test_of_the_soul leaving convalescence charting broadside long_rest "
    "aftermath mutiny_round duties",
    "black-crusade": "ritual estimate astronomican charting steering passage encounter leaving "
    "encounter_roll duties",
    "star-wars-d6": "plotting astrogation mishap repair rupture airless_round arrival mishap_roll duties",
    "rogue-trader-core": "estimate astronomican charting steering passage encounter_roll encounter duties "
    "leaving",
}


@pytest.mark.parametrize(
    ("key", "package"),
    [
        ("rogue-trader", rogue_trader),
        ("black-crusade", black_crusade),
        ("star-wars-d6", star_wars),
        ("rogue-trader-core", rogue_trader_core),
    ],
)
def test_beats_keep_their_ids(key, package):
    assert (RULESETS[key].version, list(RULESETS[key].beats)) == (1, BEATS[key].split())
    assert set(get_args(package.voyage.Step)) == set(RULESETS[key].beats)


def test_mishaps_keep_the_keys_of_their_rows():
    keys = {"cut_out_damaged", "radiation", "cut_out", "off_course", "mynocks", "close_call", "collision"}
    assert set(star_wars.mishaps.MISHAPS) == set(star_wars.StarWars.tables["mishaps"]) == keys

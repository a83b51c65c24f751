import unicodedata

import pytest

from voidhelm_rules.spelling import fold, hint, identify, is_slip, mentions

REGIONS = {"cauldron": ["The Cauldron"], "ragged": ["Ragged Worlds"], "rugged": ["Rugged Worlds"]}


def test_folding_drops_case_accents_and_punctuation():
    assert fold(" Misère’s ＲＥＡＬＭ-2 ") == "miseresrealm2"  # noqa: RUF001


@pytest.mark.parametrize(
    ("name", "phrase", "found"),
    [
        ("Best-quality WARPS-BANE hull", "warpsbane", True),
        ("Belacane-pattern 90.r Gellar Field", "belecane", True),
        ("Markov Mk. II Warp Engine", "markov 2", True),
        ("Markov 1 Warp Engine", "markov 2", False),
        ("Star chart collection", "starchart", True),
        ("Starcraft hangar", "starchart", False),
        ("Tram depot", "ram", False),
        (unicodedata.normalize("NFD", "Old Bélecane field"), "belecane", True),
        ("", "ram", False),
    ],
)
def test_a_name_mentions_a_phrase_despite_one_slip(name, phrase, found):
    assert mentions(name, phrase) is found


@pytest.mark.parametrize(
    ("name", "key"),
    [("cauldron", "cauldron"), ("the Caldron", "cauldron"), ("Rugged worlds", "rugged"), ("Terra", None)],
)
def test_a_name_is_identified(name, key):
    assert identify(name, REGIONS) == key


def test_a_slip_is_not_guessed_at_between_two_names_or_when_exactness_is_asked():
    assert identify("Rigged Worlds", REGIONS) is None
    assert identify("Caldron", REGIONS, exactly=True) is None


@pytest.mark.parametrize("typed", ["god", "goo", "goods", "agood", "godo", "ogod", "gold", "gooe"])
def test_one_letter_out_is_a_slip(typed):
    assert is_slip(typed, "good")


@pytest.mark.parametrize("typed", ["good", "good2", "go", "verygood", "poor", "doog", ""])
def test_anything_else_is_not_a_slip(typed):
    assert not is_slip(typed, "good")


def test_a_hint_names_the_nearest_or_else_them_all():
    assert hint("Crew Ratng", ["crew", "crew_rating"]) == "did you mean “crew_rating”?"
    assert hint("zzz", ["crew", "hull"]) == "expected one of: crew, hull"
    assert hint("zzz", []) == "none is expected here"

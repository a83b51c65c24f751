from tests.bench.client import LONG
from tests.bridge.tabs import GM
from voidhelm_bridge.state.cards import BRIMMING, FULL_BETWEEN_CLICKS


def headings(gm):
    return [card["lines"][0]["event"]["text"]["en"] for card in gm.foundry.cards.values()]


def test_an_encounter_and_the_ending_each_start_a_card_and_only_the_latest_has_a_turn(gm):
    gm.depart()
    assert [bool(card["turn"]) for card in gm.foundry.cards.values()] == [False, True]
    gm.answer()
    assert headings(gm) == ["Departure", "Into the warp", "Aetheric Breakers", "Safe harbour"]
    assert not any(card["turn"] for card in gm.foundry.cards.values())


def sail_far(gm, pace):
    gm.form("settings", {"rulings.degrees_add_successes": False})
    gm.depart(LONG | {"pace": pace}, GM)
    gm.finish()
    assert gm.foundry.lines("ending")[0]["event"]["figures"]["checks"] > 50
    return [len(card["lines"]) for card in gm.foundry.cards.values()]


def test_a_long_voyage_in_one_click_takes_a_few_cards(gm):
    lengths = sail_far(gm, "orders")
    assert len(lengths) <= 6
    assert max(lengths) <= BRIMMING


def test_a_long_voyage_rolled_by_hand_keeps_its_cards_short(gm):
    lengths = sail_far(gm, "rolls")
    assert max(lengths) <= FULL_BETWEEN_CLICKS + 8
    assert len(lengths) < len(gm.foundry.lines("test")) / 3

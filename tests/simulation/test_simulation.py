import pytest

from tests.simulation.browser import Browser
from tests.simulation.oracle import SheetMismatch
from tests.simulation.ships import BY_THE_BOOK, SHIP_BOXES, ruleset_for
from tests.simulation.voyage import Failure, sail

QUICK_SHARE = 24


@pytest.fixture(scope="module")
def node():
    with Browser() as browser:
        yield browser


def test_nothing_is_lost_doubled_or_leaked(node, tmp_path):
    voyages = [sail(node, tmp_path, seed) for seed in range(QUICK_SHARE)]
    assert sum(voyage.chance.faults.total() for voyage in voyages) >= 10 * QUICK_SHARE
    assert sum(voyage.tally["changes to sheets"] for voyage in voyages) >= QUICK_SHARE
    assert sum(voyage.tally["edits to the chart"] for voyage in voyages) >= QUICK_SHARE
    assert any(voyage.tally["events of the GM's played"] for voyage in voyages)
    assert any(voyage.tally["changes in port"] for voyage in voyages)
    assert any(voyage.tally["changes to escorts"] for voyage in voyages)
    assert any(voyage.tally["secret voyages"] > 1 for voyage in voyages)
    assert any(voyage.tally["port calls between legs"] for voyage in voyages)
    assert any(voyage.tally["legs of journeys"] > 1 for voyage in voyages)


def test_nor_is_it_by_the_core_rulebook(node, tmp_path):
    voyages = [sail(node, tmp_path, seed) for seed in range(24, 30)]
    assert {voyage.ruleset for voyage in voyages} == {BY_THE_BOOK}
    assert any(voyage.tally["changes to sheets"] for voyage in voyages)
    assert any(voyage.tally["legs of journeys"] > 1 for voyage in voyages)


def test_a_seed_plays_the_same_way_in_another_process(node, tmp_path):
    with Browser() as another:
        first, second = (sail(browser, tmp_path, 3) for browser in (node, another))
    assert first.network.trace.digest() == second.network.trace.digest()
    assert first.foundry.documents == second.foundry.documents


def test_without_receipts_it_finds_a_doubled_loss(node, tmp_path):
    # The Rogue Trader house rules' voyages write the most.
    for seed in (seed for seed in range(400) if ruleset_for(seed) == "rogue-trader"):
        try:
            sail(node, tmp_path, seed, keeps_receipts=False)
        except Failure as failure:
            found = failure.__cause__
            on_the_ship = isinstance(found, SheetMismatch) and found.track in SHIP_BOXES
            if on_the_ship and found.shortfall in found.losses:
                assert f"python -m tests.simulation --seed {seed}" in str(failure)
                return
    pytest.fail("No voyage took a loss twice.")

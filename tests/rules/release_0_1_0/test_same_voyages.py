"""The example voyages end as they did in 0.1.0, seed for seed."""

import json

import pytest

from tests.rules.release_0_1_0.record import EXAMPLES, HERE, voyages

RECORDED = json.loads((HERE / "voyages.json").read_text())


@pytest.mark.parametrize("example", EXAMPLES)
def test_200_seeds_give_the_same_endings_and_figures(example):
    assert voyages(example) == RECORDED[example]

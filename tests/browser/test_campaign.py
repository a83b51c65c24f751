"""A whole campaign, with no sheet edited by hand."""

from tests.browser.campaign import SEED, there_and_back, world_with_an_escort


def test_to_footfall_and_beyond_with_an_escort_then_a_refit_and_home_while_a_rival_sails(lay_table, tmp_path):
    table = lay_table(world=world_with_an_escort(tmp_path / "data"), seed=SEED, new_world=True)
    there_and_back(table, table.join_paired(), table.join("Player"), shoot=lambda name, target: None)

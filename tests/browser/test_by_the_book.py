"""The core rulebook's voyage, in the browser."""

from tests.browser.by_the_book import by_the_book, world_by_the_book


def test_a_player_crosses_koronus_while_the_gm_changes_one_loss_and_accepts_another(lay_table, tmp_path):
    table = lay_table(world=world_by_the_book(tmp_path / "data"), seed="seed-1", new_world=True)
    by_the_book(table, table.join_paired(), table.join("Player"))

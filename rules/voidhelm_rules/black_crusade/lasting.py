"""What the ship suffers for its conditions, in Black Crusade's tests and losses."""

from functools import partial

from ..table import Table
from ..voidship.hardship import Hardships
from .losses import take_stock
from .skill_tests import test_with_reroll
from .voyage import Voyage


def hardships(voyage: Voyage, table: Table) -> Hardships:
    def suffer(track: str, amount: int, cause: str) -> None:
        table.change(track, -amount, cause)
        take_stock(table)

    test = partial(test_with_reroll, voyage, table)
    return Hardships(voyage, table, test, suffer, lambda part: table.keep("damaged", part, {}))

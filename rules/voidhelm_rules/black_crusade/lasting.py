"""What the ship suffers for its conditions, in Black Crusade's tests and losses."""

from functools import partial

from ..table import Table
from ..voidship.hardship import Hardships
from ..voidship.stages import suffer
from .skill_tests import test_with_reroll
from .voyage import Voyage


def hardships(voyage: Voyage, table: Table) -> Hardships:
    test, lose = partial(test_with_reroll, voyage, table), partial(suffer, table)
    return Hardships(voyage, table, test, lose, lambda part: table.keep("damaged", part, {}))

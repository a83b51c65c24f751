"""What the ship suffers for its conditions, in the rulebook's tests and losses."""

from functools import partial

from ..table import Table
from ..voidship.hardship import Hardships
from ..voidship.stages import suffer
from .damage import put_out_of_action
from .skill_tests import test_aboard
from .voyage import Voyage


def hardships(voyage: Voyage, table: Table) -> Hardships:
    test, damage = partial(test_aboard, voyage, table), partial(put_out_of_action, voyage, table)
    return Hardships(voyage, table, test, partial(suffer, table), damage)

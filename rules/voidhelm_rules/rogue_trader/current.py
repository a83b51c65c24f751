"""Aetheric Current: time runs long or short outside, and nobody aboard knows by how much."""

from ..dice import D2, D100
from ..table import Table
from .voyage import Step, Voyage


def aetheric_current(voyage: Voyage, table: Table) -> Step:
    was_adrift, voyage.adrift_in_time = voyage.adrift_in_time, True
    direction = 1 if table.roll("current_direction", D2, True) == 2 else -1
    days = roll = table.roll("current_days", D100, True)
    while roll in (1, 100):
        subtracts = roll == 1 and voyage.plan.rulings.current_fury == "signed"
        roll = table.roll("current_days", D100, True)
        days += -roll if subtracts else roll
    shift = direction * days
    voyage.real_days += shift
    table.tell("current.further" if was_adrift else "current.adrift", "bad")
    table.whisper("current.longer" if shift >= 0 else "current.shorter", days=abs(shift))
    return voyage.next_round

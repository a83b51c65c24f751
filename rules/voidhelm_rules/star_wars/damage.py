"""The ship's state of damage, and how one blow stacks on another."""

from ..table import Table, VoyageOver

LEVELS = ("none", "light", "heavy", "severe", "destroyed")
NONE, LIGHT, HEAVY, SEVERE, DESTROYED = range(len(LEVELS))
SPACEWORTHY = LEVELS[:DESTROYED]


def stacked(state: int, blow: int) -> int:
    """No blow in these rules destroys a ship: only its sheet or the GM can."""
    return SEVERE if state == HEAVY and blow else max(state, blow)


def suffer(table: Table, blow: int, cause: str) -> None:
    state = table.level("damage")
    if worse := stacked(state, blow) - state:
        table.change("damage", worse, cause)
        take_stock(table)


def take_stock(table: Table) -> None:
    if table.level("damage") >= DESTROYED:
        raise VoyageOver("lost")

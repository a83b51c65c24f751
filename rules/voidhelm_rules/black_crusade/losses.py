"""Losses that the GM attaches to an event."""

from ..table import LARGEST_LOSS, Question, Table
from ..voidship.stages import take_stock as take_stock

ATTACH = Question("attach", ("morale", "crew", "hull"), gm=True, number=(0, LARGEST_LOSS))


def attach_losses(table: Table, size: int | None) -> None:
    """Ask what a loss comes off. Each answer may bring a further loss."""
    while size:
        answer = table.ask(ATTACH, size=size)
        # The GM has only just typed this figure, so it is not offered to them for editing.
        table.change(answer.option, -size, "attached", follows=True)
        take_stock(table)
        size = answer.number

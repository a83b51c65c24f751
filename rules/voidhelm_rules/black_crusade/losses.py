"""Losses that the GM attaches to an event, and the ending that losses bring."""

from ..table import LARGEST_LOSS, Question, Table, VoyageOver

ATTACH = Question("attach", ("morale", "crew", "hull"), gm=True, number=(0, LARGEST_LOSS))


def attach_losses(table: Table, size: int | None) -> None:
    """Ask what a loss comes off. Each answer may bring a further loss."""
    while size:
        answer = table.ask(ATTACH, size=size)
        # The GM has only just typed this figure, so it is not offered to them for editing.
        table.change(answer.option, -size, "attached", follows=True)
        take_stock(table)
        size = answer.number


def take_stock(table: Table) -> None:
    if table.level("crew") == 0 or table.level("morale") == 0:
        raise VoyageOver("lost")

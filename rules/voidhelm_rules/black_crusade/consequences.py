"""What follows a ship out of the warp. The source gives no figures, so the GM can change each of ours."""

from ..dice import D10
from ..table import LARGEST_LOSS, Question, Table
from .voyage import Voyage

DAEMONSHIP = "daemonship"
"""The key of the stock event that sets one on the ship's trail."""
PURSUIT = Question("pursuit", ("raked", "battle", "shaken_off"), gm=True, number=(0, LARGEST_LOSS))


def notice_pursuit(voyage: Voyage, event: str) -> None:
    if voyage.plan.rulings.consequences and event.rpartition(".")[2] == DAEMONSHIP:
        voyage.pursued = True


def daemonship_follows(voyage: Voyage, table: Table) -> None:
    voyage.pursued = False
    proposed = table.roll("raking", D10, True)
    answer = table.ask(PURSUIT, proposed, size=proposed)
    table.tell(f"consequences.{answer.option}", "good" if answer.option == "shaken_off" else "bad")
    if answer.option == "battle":
        table.hold("daemonship")
    elif answer.option == "raked":
        table.change("hull", -(answer.number or 0), "daemonship", follows=True)

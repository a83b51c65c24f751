"""What follows a ship out of the warp. The source gives no figures, so the GM can change each of ours."""

from ..dice import D10, Dice
from ..table import LARGEST_LOSS, Question, Table
from .voyage import Voyage

DAEMONSHIP = "daemonship"
"""The key of the stock event that sets one on the ship's trail."""
OFF_TARGET = Question("off_target", ("apply",), gm=True, number=(0, LARGEST_LOSS))
PURSUIT = Question("pursuit", ("raked", "battle", "shaken_off"), gm=True, number=(0, LARGEST_LOSS))


def notice_pursuit(voyage: Voyage, event: str) -> None:
    if voyage.plan.rulings.consequences and event.rpartition(".")[2] == DAEMONSHIP:
        voyage.pursued = True


def make_up_the_distance(voyage: Voyage, table: Table, degrees: int) -> None:
    proposed = table.roll("days_astray", Dice(degrees, 5))
    voyage.days_astray = days = table.ask(OFF_TARGET, proposed, days=proposed).number or 0
    if days != proposed:
        table.overrule("consequences.changed", before=proposed, after=days)
    if days:
        table.tell("consequences.long_haul", "bad", days=days)


def daemonship_follows(voyage: Voyage, table: Table) -> None:
    voyage.pursued = False
    proposed = table.roll("raking", D10, True)
    answer = table.ask(PURSUIT, proposed, size=proposed)
    table.tell(f"consequences.{answer.option}", "good" if answer.option == "shaken_off" else "bad")
    if answer.option == "battle":
        table.hold("daemonship")
    elif answer.option == "raked":
        table.change("hull", -(answer.number or 0), "daemonship", follows=True)

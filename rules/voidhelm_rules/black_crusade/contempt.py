"""Contempt of the Warp: what a failed ritual brings down on the ritualist."""

from ..dice import D5, D10, Dice
from ..table import LARGEST_LOSS, Question, Table, officer_track
from .voyage import Voyage

ROWS = {"ignored": 50, "mocked": 80, "struck_down": 90, "assailed": 100}
"""Each with its highest total. Anything higher is Possessed."""
PER_FURTHER_DEGREE = 10
BLAST = Dice(2, 10)
STRUCK_DOWN = Question("struck_down", ("apply",), gm=True, number=(0, LARGEST_LOSS))


def contempt_of_the_warp(voyage: Voyage, table: Table, degrees: int) -> None:
    plan, seat = voyage.plan, voyage.plan.navigator_seat
    total = table.roll("contempt", Dice(1, 100, PER_FURTHER_DEGREE * (degrees - 1)))
    row = next((row for row, highest in ROWS.items() if total <= highest), "possessed")
    table.tell(f"contempt.{row}", "plain" if row == "ignored" else "bad")
    corruption = officer_track("corruption", seat)
    if row == "mocked":
        table.change(corruption, table.roll("taint", D5), "contempt")
    elif row == "struck_down":
        blast = table.roll("blast", BLAST)
        taken = table.ask(STRUCK_DOWN, blast, name=plan.officers[seat].name, damage=blast).number or 0
        table.change(officer_track("wounds", seat), taken, "contempt", True)
        table.change(corruption, table.roll("taint", D10), "contempt")
    elif row != "ignored":
        # A daemon is a scene whatever else holds the voyage: no die here can fight it.
        table.hold(row)

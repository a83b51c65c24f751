"""Holes and fires: what they cost, and how a fire is fought."""

from ..dice import D5, D10, Dice
from ..table import Question, Table
from .components import any_of, put_out_of_action
from .damage import end_if_lost, lose
from .skill_tests import test_aboard
from .voyage import Voyage

DIFFICULT = (("difficult", -10),)
VENTING_MORALE = Dice(2, 10)
VENTS_AT = 3
"""Standing orders fight a fire in two components, and vent the third."""
FIRE = Question("fire", ("fight", "vent"), routine=True)
SPREADING_FIRE = Question("fire", FIRE.options)


def depressurise(table: Table, part: str) -> None:
    table.tell("fire.holed", "bad", part=part)
    _toll(table, D10, D5, "holed")


def burn(voyage: Voyage, table: Table, part: str) -> None:
    burnt: list[str] = []
    while True:
        table.tell("fire.spreads" if burnt else "fire.starts", "bad", part=part)
        _toll(table, D5, D10, "fire")
        burnt.append(part)
        question = SPREADING_FIRE if len(burnt) > 1 else FIRE
        if table.choose(question, "vent" if len(burnt) >= VENTS_AT else "fight", part=part) == "vent":
            table.tell("fire.vented", "bad", part=part)
            _toll(table, D5, VENTING_MORALE, "venting")
            return
        leader = table.pick(voyage.plan.hands["command"])
        if test_aboard(voyage, table, "firefighting", leader, DIFFICULT).passed:
            table.tell("fire.out", "good", part=part)
            return
        table.tell("fire.gutted", "bad", part=part)
        put_out_of_action(voyage, table, part)
        fuel = [each for each in voyage.course.condition.exposed if each not in burnt]
        if not fuel:
            table.tell("fire.burns_out")
            return
        part = any_of(table, fuel)


def _toll(table: Table, crew: Dice, morale: Dice, cause: str) -> None:
    lose(table, "crew", table.roll("crew", crew), cause)
    lose(table, "morale", table.roll("morale", morale), cause)
    end_if_lost(table)

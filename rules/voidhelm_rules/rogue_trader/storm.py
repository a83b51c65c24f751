"""Warp Storm: a Pilot test before every steering check, until it blows out or the ship runs for it."""

from ..dice import D5
from ..table import Question, Table
from .criticals import hit_ship
from .damage import past_armour, warp_damage
from .dropping_out import start_over
from .escorts import weather
from .skill_tests import navigator_awareness, pilot_test
from .voyage import Step, Voyage

RIDE_IT_OUT = Question("storm", ("ride", "leave"), recurs=True)


def warp_storm(voyage: Voyage, table: Table) -> Step:
    if voyage.storm:
        table.tell("storm.already")
        return "storm_round"
    if navigator_awareness(voyage, table).passed and table.choose(RIDE_IT_OUT) == "leave":
        return start_over(voyage, table)
    voyage.storm = True
    return "storm_round"


def storm_round(voyage: Voyage, table: Table) -> Step:
    table.chapter("storm")
    if not pilot_test(voyage, table, "storm").passed:
        hit_ship(voyage, table, past_armour(voyage, table.roll("damage", warp_damage(voyage, 0))), "storm")
    if voyage.plan.escorts:
        weather(voyage, table, warp_damage(voyage, 0), "storm")
    if table.roll("storm", D5) == 1:
        voyage.storm = False
        table.tell("storm.abates", "good")
    elif table.choose(RIDE_IT_OUT) == "leave":
        return start_over(voyage, table)
    return "steering_check"

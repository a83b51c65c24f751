"""Escorts in a dire encounter. The house rule sails one ship, so all of this is our ruling."""

from ..dice import D5
from ..escorts import escort_track, escorts_at, tell_if_ruined
from ..table import Table
from ..voidship.escorts import handling
from .skill_tests import SkillTest
from .voyage import Voyage


def hold_station(voyage: Voyage, table: Table) -> None:
    plan = voyage.plan
    for place in escorts_at(plan, table):
        modifiers = handling(plan.escorts[place], table, place)
        if not table.test(SkillTest("escort", plan.escort_pilot(place, "pilot"), modifiers, False)).passed:
            for track in ("hull", "morale"):
                table.change(escort_track(track, place), -table.roll("loss", D5), "encounter")
            tell_if_ruined(plan, table, place)

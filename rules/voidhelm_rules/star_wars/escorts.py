"""Escorts that jump on the lead ship's course, and so meet whatever it meets. All of this is our ruling."""

from ..escorts import escort_track, escorts_at, tell_if_ruined
from ..table import Table
from .damage import stacked
from .skill_tests import SkillRoll
from .voyage import Voyage


def swerve(voyage: Voyage, table: Table, blow: int) -> None:
    """Each escort makes a Moderate roll, or takes the mishap's `blow` too."""
    plan = voyage.plan
    for place in escorts_at(plan, table):
        roll = SkillRoll("escort", plan.escort_pilot(place, "piloting"), plan.course.moderate)
        roll.weighty = False
        if not table.test(roll).passed:
            state = table.level(track := escort_track("damage", place))
            table.change(track, stacked(state, blow) - state, "encounter")
            tell_if_ruined(plan, table, place)

"""The days in the warp, five at a time, and what they bring."""

from ..dice import D100
from ..encounter_table import roll_losses, row_for
from ..table import REROLL, VETO, Question, Table
from ..voidship.escorts import hold_station
from ..voidship.plan import SHIP_TRACKS
from ..voidship.stages import take_stock
from . import duties
from .events import play_event_of
from .lasting import hardships
from .skill_tests import SkillTest
from .voyage import Step, Voyage


def passage(voyage: Voyage, table: Table) -> Step:
    rulings = voyage.plan.rulings
    if rulings.duties and duties.are_due(voyage):
        return "duties"
    if rulings.supplies:
        hardships(voyage, table).eat(voyage.days_aboard)
    table.chapter("passage")
    voyage.day = min(voyage.day + voyage.days_per_roll, voyage.duration)
    table.tell("passage.day", day=voyage.day)
    return encounter_roll(voyage, table)


def encounter_roll(voyage: Voyage, table: Table) -> Step:
    rows = voyage.plan.tables.encounters
    row = _roll_row(voyage, table)
    verdict = row if rows[row].quiet else table.approve(row, tuple(rows))
    if verdict == REROLL:
        return "encounter_roll"
    if verdict == VETO:
        return _onward(voyage)
    voyage.coming = verdict
    return "encounter"


def _roll_row(voyage: Voyage, table: Table) -> str:
    """The dice are secret, or one that did not match its row would give stage III away."""
    plan, fittings = voyage.plan, voyage.fittings(table)
    bonus = fittings.encounters + (plan.tables.encounter_rolls.charted if voyage.charted else 0)
    totals = [table.roll("encounter", D100, True) + bonus for _ in range(2 if fittings.rolls_twice else 1)]
    if bonus:
        table.whisper("passage.total", total=max(totals))
    rows = plan.tables.encounters
    best, worst = row_for(rows, max(totals)), row_for(rows, min(totals))
    if not fittings.rolls_twice or best == worst or rows[best].quiet:
        return best
    ways = Question("two_ways", (best, worst), named=(best, worst), recurs=True)
    return table.choose(ways, best, plan.navigator_seat, part=fittings.rolls_twice)


def encounter(voyage: Voyage, table: Table) -> Step:
    plan, key = voyage.plan, voyage.coming
    row = plan.tables.encounters[key]
    voyage.met[key] = voyage.met.get(key, 0) + 1
    table.encounter(key)
    play_event_of(voyage, table, key)
    if row.losses:
        roll_losses(table, row, SHIP_TRACKS)
        take_stock(table)
    if row.escorts and plan.escorts:
        hold_station(plan, table, SkillTest, row.escorts)
    return _onward(voyage)


def _onward(voyage: Voyage) -> Step:
    """Only a full five days bring another roll."""
    return "passage" if voyage.duration - voyage.day >= voyage.days_per_roll else "leaving"

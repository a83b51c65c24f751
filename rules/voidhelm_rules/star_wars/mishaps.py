"""The Astrogation Mishap Table, a function to a row."""

from collections.abc import Callable

from ..dice import D2, D6, Dice
from ..table import Question, Table
from .clock import DAY, spoken
from .course import AT_RANDOM
from .damage import LEVELS, suffer
from .escorts import swerve
from .realspace import drop_out, offer_hook
from .systems import knock_out
from .voyage import Step, Voyage

WRONG_SYSTEM = Question("wrong_system", ("roll", "settled", "unsettled"), gm=True, text=True)


def mishap(voyage: Voyage, table: Table) -> Step:
    """A row that house rules have added does its damage and its delay, and the ship arrives."""
    key, voyage.coming = voyage.coming or "", None
    voyage.met[key] = voyage.met.get(key, 0) + 1
    table.encounter(key)
    row = voyage.plan.tables.mishaps[key]
    if row.delay:
        delay = max(0, table.roll("delay", row.delay))
        voyage.hours += delay
        table.tell("mishap.delay", "bad", hours=delay)
    following = MISHAPS[key](voyage, table) if key in MISHAPS else "arrival"
    blow, cause = LEVELS.index(row.damage), key if key in ("close_call", "collision") else "encounter"
    suffer(table, blow, cause)
    if blow and voyage.plan.escorts:
        swerve(voyage, table, blow)
    if following == "repair" and voyage.plan.rulings.holds_for_scenes:
        table.hold("drive_down")
    return following


def cut_out_damaged(voyage: Voyage, table: Table) -> Step:
    drop_out(voyage, table)
    voyage.drive_down, voyage.repairs_tried = True, 0
    return "repair"


def radiation(voyage: Voyage, table: Table) -> Step:
    longer = table.roll("radiation_direction", D2) == 2
    hours = table.roll("radiation_hours", Dice(voyage.missed_by, 6))
    voyage.remaining = max(1, voyage.remaining + (hours if longer else -hours))
    if longer:
        table.tell("mishap.longer", "bad", hours=hours, left=spoken(voyage.remaining))
    else:
        table.tell("mishap.shorter", "good", left=spoken(voyage.remaining))
    return "arrival"


def cut_out(voyage: Voyage, table: Table) -> Step:
    drop_out(voyage, table)
    table.tell("mishap.the_rest", hours=spoken(voyage.remaining))
    offer_hook(table, "deep_space", voyage.plan.rulings.holds_for_scenes)
    voyage.calculating = "cut_out"
    return "astrogation"


def off_course(voyage: Voyage, table: Table) -> Step:
    drop_out(voyage, table)
    answer = table.ask(WRONG_SYSTEM)
    settled = table.roll("settled", D2) == 1 if answer.option == "roll" else answer.option == "settled"
    table.tell("mishap.settled" if settled else "mishap.unsettled")
    if name := answer.text.strip():
        table.tell("realspace.named", name=name)
    offer_hook(table, "settled" if settled else "unsettled", voyage.plan.rulings.holds_for_scenes)
    voyage.remaining, voyage.calculating = voyage.plan.course.hours, "off_course"
    table.tell("mishap.anew", "bad", hours=spoken(voyage.remaining))
    return "astrogation"


def mynocks(voyage: Voyage, table: Table) -> Step:
    days = table.roll("mynock_days", D6)
    voyage.remaining += days * DAY
    table.tell("mishap.mynocks", "bad", days=days)
    return "arrival"


def close_call(voyage: Voyage, table: Table) -> Step:
    question = voyage.plan.course.system_hit
    answer = table.ask(question)
    system = answer.text.strip() if answer.option == AT_RANDOM else answer.option
    system = system or question.named[table.roll("system", Dice(1, len(question.named))) - 1]
    if voyage.plan.rulings.damaged_systems:
        knock_out(voyage, table, system)
    else:
        table.keep("damaged", system, {})
    return "arrival"


def collision(voyage: Voyage, table: Table) -> Step:
    drop_out(voyage, table)
    return "rupture"


MISHAPS: dict[str, Callable[[Voyage, Table], Step]] = {
    "cut_out_damaged": cut_out_damaged,
    "radiation": radiation,
    "cut_out": cut_out,
    "off_course": off_course,
    "mynocks": mynocks,
    "close_call": close_call,
    "collision": collision,
}
"""By the row's key in `tables.toml`, which saves and house rules also use."""

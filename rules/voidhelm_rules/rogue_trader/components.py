"""Components that are struck on the way, and the course that the ship steers without them."""

from collections.abc import Sequence

from ..dice import Dice
from ..table import Table
from .course import Course
from .voyage import Voyage


def course_now(voyage: Voyage, table: Table) -> Course:
    if voyage.damaged:
        undone = table.undone_marks()
        voyage.damaged = [part for part in voyage.damaged if part not in undone]
    elif not voyage.unpowered:
        return voyage.course
    return voyage.plan.course_without({*voyage.damaged, *voyage.unpowered})


def any_of(table: Table, parts: Sequence[str]) -> str:
    return parts[table.roll("component", Dice(1, len(parts))) - 1 if len(parts) > 1 else 0]


def put_out_of_action(voyage: Voyage, table: Table, part: str, destroyed: bool = False) -> None:
    """Mark it for repair. Unless it is destroyed, the crew will have one try at rigging it."""
    course_now(voyage, table)
    if part not in voyage.damaged and part not in voyage.plan.ship.damaged:
        table.keep("damaged", part, {})
        voyage.damaged.append(part)
        if part in voyage.course.condition.missed and part not in voyage.to_rig:
            voyage.to_rig.append(part)
    if destroyed and part in voyage.to_rig:
        voyage.to_rig.remove(part)

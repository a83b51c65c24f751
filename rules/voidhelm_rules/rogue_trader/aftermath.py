"""Once the danger has passed: emergency repairs, a count of heads, and the crew's temper."""

from ..table import Table
from .components import course_now
from .damage import MUTINY_THRESHOLDS, THRESHOLDS
from .fire import DIFFICULT
from .mutiny import crew_rises
from .skill_tests import test_aboard
from .voyage import Step, Voyage

FIGURES = {"crew": THRESHOLDS, "morale": tuple(sorted({*THRESHOLDS, *MUTINY_THRESHOLDS}, reverse=True))}


def has_aftermath(voyage: Voyage, table: Table) -> bool:
    """Asked before each steering check and before leaving, so a loss counts whatever caused it."""
    if voyage.to_rig:
        return True
    if not voyage.course.crew_effects:
        return False
    for track in FIGURES:
        level = table.level(track)
        if _passed(voyage, track, level):
            return True
        voyage.counted[track] = level
    return False


def aftermath(voyage: Voyage, table: Table) -> Step:
    _emergency_repairs(voyage, table)
    if voyage.plan.rulings.crew_effects:
        _count(voyage, table, "crew")
        if _count(voyage, table, "morale") & set(MUTINY_THRESHOLDS) and crew_rises(voyage, table):
            return "mutiny_round"
    return "leaving" if voyage.successes >= voyage.needed else "steering_check"


def _passed(voyage: Voyage, track: str, level: int) -> list[int]:
    """The figures that a track has fallen below since it was last counted."""
    before = voyage.counted.get(track) or getattr(voyage.course, track)
    return [figure for figure in FIGURES[track] if level < figure <= before] if level < before else []


def _count(voyage: Voyage, table: Table, track: str) -> set[int]:
    level = table.level(track)
    passed = _passed(voyage, track, level)
    voyage.counted[track] = level
    for figure in passed:
        if figure in THRESHOLDS:
            table.tell(f"thresholds.{track}.{figure}", "bad")
    return set(passed)


def _emergency_repairs(voyage: Voyage, table: Table) -> None:
    """One try at each part. A jury-rig lasts for this voyage, so the part stays marked for repair."""
    course_now(voyage, table)
    waiting, voyage.to_rig = voyage.to_rig, []
    for part in waiting:
        lists = [each for each in (voyage.damaged, voyage.unpowered) if part in each]
        if not lists:
            continue
        enginseer = table.pick(voyage.plan.hands["tech_use"])
        if test_aboard(voyage, table, "jury_rig", enginseer, DIFFICULT, False).passed:
            table.tell("repairs.rigged", "good", part=part)
            for each in lists:
                each.remove(part)
        else:
            table.tell("repairs.beyond_them", "bad", part=part)

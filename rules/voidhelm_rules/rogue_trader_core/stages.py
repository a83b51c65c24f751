"""The Navigator's five stages. The encounters come between IV and V."""

from ..dice import D2
from ..table import Modifier, Question, Table
from ..voidship.stages import come_out, days_off_target, strays, wrong_figure
from . import beacon
from .duration import days_in_the_warp
from .lasting import hardships
from .skill_tests import NAVIGATION, SkillTest, test_aboard
from .voyage import Step, Voyage
from .voyage_file import NO_CHARTS, STAGE_SKILLS

WAIVER = Question("waiver", ("waive", "steer"), gm=True)
MOST_TYPED = 1_000_000
REAL_TIME = Question("real_time", ("apply",), gm=True, number=(0, MOST_TYPED))


def _stage_test(
    voyage: Voyage, table: Table, stage: str, skill: str, *modifiers: Modifier, secret: bool = False
) -> SkillTest:
    plan = voyage.plan
    difficulty = ("difficulty", getattr(plan.tables.difficulties, stage))
    return test_aboard(voyage, table, stage, plan.navigator[skill], (difficulty, *modifiers), secret)


def estimate(voyage: Voyage, table: Table) -> Step:
    """I: the duration. Players hear a figure, and nothing of whether it is a fair one."""
    plan, base = voyage.plan, voyage.plan.route.base_days
    if plan.rulings.lasting_conditions:
        hardships(voyage, table).embark()
    table.chapter("estimate")
    if plan.charts == NO_CHARTS and not plan.passage.known:
        table.tell("estimate.none")
    else:
        charts = ("charts", plan.tables.charts[plan.charts])
        reckoning = _stage_test(voyage, table, "estimate", NAVIGATION, charts, secret=True)
        # This die is thrown after a pass too, or the count of dice would tell players of a failure.
        too_low = table.roll("error", D2, True) == 1
        voyage.estimate = base if reckoning.passed else wrong_figure(base, reckoning.degrees + 1, too_low)
        table.whisper("estimate.fair" if reckoning.passed else "estimate.wrong", base=base)
        table.tell("estimate.given", days=voyage.estimate)
    voyage.stages_done = 1
    return "astronomican"


def astronomican(voyage: Voyage, table: Table) -> Step:
    """II: locating the Astronomican."""
    plan = voyage.plan
    table.chapter("astronomican")
    sighting = _stage_test(voyage, table, "astronomican", "awareness")
    voyage.beacon = sighting.signed_degrees
    voyage.beacon_lost = beacon.is_lost(plan, voyage.beacon, sighting.passed)
    size = plan.tables.beacon.per_degree * sighting.degrees
    if voyage.beacon_lost:
        penalty = -plan.tables.beacon.lost
        table.tell(f"astronomican.lost.{plan.rulings.lost_beacon}", "bad", penalty=penalty, size=size)
    elif not size:
        table.tell("astronomican.faint")
    elif sighting.passed:
        table.tell("astronomican.clear", "good", size=size)
    else:
        table.tell("astronomican.dim", "bad", size=size)
    voyage.stages_done = 2
    return "charting"


def charting(voyage: Voyage, table: Table) -> Step:
    """III: charting the course. All that players see of it is the same, pass or fail."""
    plan = voyage.plan
    table.chapter("charting")
    if voyage.beacon_lost and plan.rulings.lost_beacon == "charting":
        course = test_aboard(voyage, table, "charting", plan.navigator[NAVIGATION], secret=True)
    else:
        course = _stage_test(voyage, table, "charting", STAGE_SKILLS[plan.rulings.chart_test], secret=True)
    voyage.charted = course.passed
    table.whisper(
        "charting.true" if course.passed else "charting.false", bonus=plan.tables.encounter_rolls.charted
    )
    table.tell("charting.done")
    voyage.stages_done = 3
    return "steering"


def steering(voyage: Voyage, table: Table) -> Step:
    """IV: steering the vessel."""
    plan, passage = voyage.plan, voyage.plan.passage
    table.chapter("steering")
    waived = passage.waivable and plan.rulings.waiver and table.choose(WAIVER) == "waive"
    if waived:
        table.tell("steering.waived", "good")
        percent = 100
    else:
        helm = _stage_test(voyage, table, "steering", NAVIGATION, (passage.name, passage.steering))
        percent = plan.tables.durations.percent(helm.passed, helm.degrees)
        table.colour("pace.quick" if percent < 100 else "pace.slow" if percent > 100 else "pace.even")
        voyage.off_course = not helm.passed and strays(helm.total)
        if voyage.off_course:
            table.whisper("steering.off_course")
    fittings = voyage.fittings(table)
    voyage.duration = days_in_the_warp(plan, fittings, table, percent)
    voyage.days_per_roll = fittings.days_per_roll
    table.whisper("steering.duration", base=plan.route.base_days, percent=percent, days=voyage.duration)
    if fittings.field_penalty and not waived:
        table.tell("steering.weak_field", "bad", size=fittings.field_penalty)
    voyage.stages_done = 4
    return "leaving" if waived else "passage"


def leaving(voyage: Voyage, table: Table) -> Step:
    """V: leaving the warp."""
    rulings = voyage.plan.rulings
    table.chapter("leaving")
    voyage.day, voyage.journeys_end = voyage.duration, True
    fix = _stage_test(voyage, table, "leaving", STAGE_SKILLS[rulings.exit_test])
    if rulings.gm_varies_time:
        _vary_real_time(voyage, table)
    table.tell("leaving.days", days=voyage.day, real=voyage.real_days)
    voyage.off_target = not fix.passed
    # A ship in the wrong system has no target to hit, or to make for.
    if not voyage.off_course:
        table.colour("landfall.on" if fix.passed else "landfall.off", "good" if fix.passed else "bad")
        if voyage.off_target and rulings.consequences:
            voyage.days_astray = days_off_target(table, fix.degrees + 1)
    if rulings.supplies:
        hardships(voyage, table).eat(voyage.days_aboard)
    voyage.stages_done = 5
    come_out(table, voyage.off_course)


def _vary_real_time(voyage: Voyage, table: Table) -> None:
    usual = min(voyage.real_days, MOST_TYPED)
    days = table.ask(REAL_TIME, usual, days=voyage.day, real=voyage.real_days).number
    if days != usual:
        voyage.days_outside = days

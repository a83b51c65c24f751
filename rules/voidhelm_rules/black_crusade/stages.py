"""The Navigator's five stages. The encounters come between IV and V."""

from ..dice import D2, D10
from ..encounter_table import row_for
from ..officers.testing import helped_test
from ..table import Table
from ..voidship.stages import WHERE as WHERE
from ..voidship.stages import come_out, days_off_target, strays, wrong_figure
from .consequences import daemonship_follows
from .lasting import hardships
from .skill_tests import SkillTest, test_with_reroll
from .voyage import Step, Voyage

ORDINARY = (("ordinary", 10),)
HARD = (("hard", -20),)


def estimate(voyage: Voyage, table: Table) -> Step:
    """I: Determining Duration of Passage."""
    plan = voyage.plan
    if plan.rulings.lasting_conditions:
        hardships(voyage, table).embark()
    table.chapter("estimate")
    hand, counts = plan.navigator["navigation_warp"], plan.rulings.duration_test == "estimate"
    reckoning = test_with_reroll(voyage, table, "estimate", hand, (plan.course.charts,), weighty=counts)
    voyage.estimate = base = plan.route.base_days
    if not reckoning.passed:
        voyage.estimate = wrong_figure(base, reckoning.degrees, too_low=table.roll("error", D2, True) == 1)
    voyage.estimate_degrees = reckoning.signed_degrees
    table.tell("estimate.given", days=voyage.estimate)
    voyage.stages_done = 1
    return "astronomican"


def astronomican(voyage: Voyage, table: Table) -> Step:
    """II: Locating the Astronomican."""
    table.chapter("astronomican")
    hand = voyage.plan.navigator["awareness"]
    sighting = test_with_reroll(voyage, table, "astronomican", hand, ORDINARY, "reroll")
    voyage.beacon = 10 * sighting.signed_degrees
    if sighting.passed:
        table.tell("astronomican.found", "good", size=voyage.beacon)
    else:
        table.tell("astronomican.lost", "bad", size=-voyage.beacon)
    voyage.stages_done = 2
    return "charting"


def charting(voyage: Voyage, table: Table) -> Step:
    """III: Charting the Course. All that players see of it is the same, pass or fail."""
    table.chapter("charting")
    scrying = SkillTest("charting", voyage.plan.navigator["perception"], ORDINARY, False, secret=True)
    voyage.forewarned = helped_test(voyage, table, scrying).passed
    table.whisper("charting.forewarned" if voyage.forewarned else "charting.blind")
    table.tell("charting.done")
    voyage.stages_done = 3
    return "steering"


def steering(voyage: Voyage, table: Table) -> Step:
    """IV: Steering the Vessel."""
    plan = voyage.plan
    table.chapter("steering")
    modifiers = (plan.course.charts, ("astronomican", voyage.beacon))
    helm = test_with_reroll(voyage, table, "steering", plan.navigator["navigation_warp"], modifiers, "reroll")
    voyage.off_course = not helm.passed and strays(helm.total)
    if voyage.off_course:
        table.whisper("steering.off_course")

    degrees = helm.signed_degrees if plan.rulings.duration_test == "steering" else voyage.estimate_degrees
    result, base = table.roll("duration", D10, True) + degrees, plan.route.base_days
    durations = plan.tables.durations
    voyage.duration = durations[row_for(durations, result)].days(base)
    table.whisper("steering.duration", result=result, degrees=degrees, base=base, days=voyage.duration)
    voyage.stages_done = 4
    return "passage"


def leaving(voyage: Voyage, table: Table) -> Step:
    """V: Leaving the Warp."""
    table.chapter("leaving")
    voyage.day, voyage.journeys_end = voyage.duration, True
    table.tell("leaving.days", days=voyage.day, real=voyage.real_days)
    fix = test_with_reroll(voyage, table, "leaving", voyage.plan.navigator["perception"], HARD, "reroll")
    voyage.off_target = not fix.passed
    if fix.passed:
        table.tell("leaving.on_target", "good")
    else:
        table.tell("leaving.off_target", "bad", n=fix.degrees)
    if voyage.pursued:
        daemonship_follows(voyage, table)
    # A ship in the wrong system has no target to make for.
    if voyage.plan.rulings.consequences and voyage.off_target and not voyage.off_course:
        voyage.days_astray = days_off_target(table, fix.degrees)
    if voyage.plan.rulings.supplies:
        hardships(voyage, table).eat(voyage.days_aboard)
    voyage.stages_done = 5
    come_out(table, voyage.off_course)

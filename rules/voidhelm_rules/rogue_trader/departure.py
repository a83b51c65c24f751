"""Steps 1 to 3: the distance, the auguries and the Astronomican."""

from ..dice import D10
from ..table import Question, Table, VoyageOver
from ..voidship.percentile import capped
from .components import course_now
from .damage import lose, take_stock
from .dropping_out import start_over
from .lasting import embark
from .skill_tests import SkillTest, test_aboard
from .voyage import Step, Voyage
from .voyage_file import AUGURIES, BAD_OMENS

AUGURY = Question("augury", AUGURIES, routine=True)
AUGURY_WITHOUT_MISSIONARY = Question("augury", ("psyniscience", "deceive"), routine=True)
CREW_UNCONVINCED = Question("bad_omens", BAD_OMENS)
UNSTEERABLE = Question("unsteerable", ("abandon", "start_over"))


def distance(voyage: Voyage, table: Table) -> Step:
    course = voyage.course
    if not course.hull:
        take_stock(voyage, table)
    if course.keeps_conditions and not voyage.embarked:
        embark(voyage, table)
    if course.distance:
        voyage.needed = table.roll("distance", course.distance) * course.multiplier
    else:
        voyage.needed = course.region.successes or 1
    voyage.successes = 0
    table.tell("distance.needed", route=course.route_key, factor=course.multiplier, n=voyage.needed)
    if not voyage.checks:
        table.colour(course.region_deck)
    return "auguries"


def auguries(voyage: Voyage, table: Table) -> Step:
    course = voyage.course
    table.chapter("auguries")
    question = AUGURY if "ecclesiarchy" in course.auguries else AUGURY_WITHOUT_MISSIONARY
    method = table.choose(question, course.augury)
    readers, modifier = course.auguries[method]
    reading = test_aboard(voyage, table, "auguries", table.pick(readers), (modifier,), False)
    if _crew_is_deceived(voyage, table, reading) if method == "deceive" else reading.passed:
        table.colour("omens.good")
        table.tell("auguries.good", "good")
        return "astronomican"

    table.colour("omens.bad")
    table.tell("auguries.bad", "bad")
    portents = ("portents", 0 if reading.passed else -10 * reading.degrees)
    calming = test_aboard(voyage, table, "calming", table.pick(course.authorities), (portents,))
    if calming.passed:
        table.tell("auguries.calmed", "good")
        return "astronomican"

    cost = 10 * (1 + calming.degrees)
    if table.choose(CREW_UNCONVINCED, voyage.plan.orders.bad_omens, cost=cost) == "wait":
        days = table.roll("waiting", D10)
        voyage.wait_days += days
        table.tell("auguries.waited", days=days)
    else:
        table.tell("auguries.pressed_on", "bad", cost=cost)
        lose(table, "morale", cost, "omens")
        voyage.omens = cost
        take_stock(voyage, table)
    return "astronomican"


def _crew_is_deceived(voyage: Voyage, table: Table, lie: SkillTest) -> bool:
    """A lone pass wins. Between two passes, more degrees win, then the lower roll; a tie is the crew's."""
    doubt = test_aboard(voyage, table, "doubt", voyage.plan.the_crew("scrutiny"))
    if lie.passed and doubt.passed:
        return (lie.degrees, -lie.total) > (doubt.degrees, -doubt.total)
    return lie.passed


def astronomican(voyage: Voyage, table: Table) -> Step:
    course = course_now(voyage, table)
    table.chapter("astronomican")
    voyage.in_warp = True
    sighting = test_aboard(
        voyage, table, "astronomican", course.navigator["psyniscience"], course.locating, False
    )
    voyage.beacon = 10 * sighting.signed_degrees

    helm = course.navigator["navigation_warp"]
    skill = helm.value
    added = table.lasting_modifier()
    target = skill + capped(course.steering_total + voyage.beacon - voyage.omens + added)
    if target < 1 and (helped := voyage.plan.steady_bonus("steering", helm)):
        target = skill + capped(course.steering_total + voyage.beacon - voyage.omens + added + helped)
    if target >= 1:
        return "steering_check"
    table.tell(
        "astronomican.unsteerable_modified" if added else "astronomican.unsteerable",
        "bad",
        target=target,
        skill=skill,
        course=course.steering_total,
        beacon=voyage.beacon,
        omens=-voyage.omens,
        added=added,
    )
    if table.choose(UNSTEERABLE) == "abandon":
        raise VoyageOver("abandoned")
    return start_over(voyage, table)

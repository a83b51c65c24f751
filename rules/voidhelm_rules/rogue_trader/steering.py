"""Step 4: steering, a round at a time, and the encounters that failure brings."""

from collections.abc import Callable

from ..dice import D10, Dice
from ..encounter_table import roll_losses
from ..table import REROLL, VETO, Question, Table
from ..voidship.plan import SHIP_TRACKS
from . import duties
from .aftermath import has_aftermath
from .breakers import aetheric_breakers
from .components import course_now
from .current import aetheric_current
from .damage import take_stock, tell_thresholds
from .dropping_out import leave_the_warp
from .horror import warp_horror
from .lasting import hardships
from .sickness import warp_sickness
from .skill_tests import RoutineRound, SkillTest, test_aboard
from .storm import warp_storm
from .voyage import Step, Voyage

REAL_DAYS = Dice(1, 100, 20)
WAY_BY_QUARTER = ("early", "well_out", "past_half", "nearly")
STATION_DECKS = {
    "The Temple": "station.the_temple",
    "The Witch-Cursed World": "station.the_witch_cursed_world",
    "The Battleground": "station.the_battleground",
    "The Hermitage": "station.the_hermitage",
}
SHORT_PASSAGE = 6
"""The most successes that one good check might earn, which makes steering a key roll."""
ENCOUNTERS: dict[str, Callable[[Voyage, Table], Step]] = {
    "current": aetheric_current,
    "breakers": aetheric_breakers,
    "sickness": warp_sickness,
    "storm": warp_storm,
    "horror": warp_horror,
    "incursion": lambda voyage, table: "test_of_the_soul",
}


def steering_check(voyage: Voyage, table: Table) -> Step:
    if voyage.course.eats:
        hardships(voyage, table).eat(voyage.days_aboard)
    if has_aftermath(voyage, table):
        return "aftermath"
    if voyage.course.has_duties and duties.are_due(voyage):
        return "duties"
    table.chapter("steering")
    while not _steer(voyage, table):
        if table.overlong():
            return "steering_check"
    voyage.checks += 1
    voyage.ship_days += table.roll("ship_days", D10)
    voyage.real_days += table.roll("real_days", REAL_DAYS, voyage.adrift_in_time)
    return "sickness_cycles" if voyage.outbreaks else outcome(voyage, table)


def _steer(voyage: Voyage, table: Table) -> bool:
    """Settle what this check will bring at the end of its round. False if the GM wants it rolled again."""
    course = course_now(voyage, table)
    modifiers = (*course.steering, ("astronomican", voyage.beacon))
    kind = SkillTest if voyage.needed <= SHORT_PASSAGE else RoutineRound
    check = test_aboard(voyage, table, "steering", course.navigator["navigation_warp"], modifiers, True, kind)
    if check.passed:
        voyage.earned = (1 + check.degrees * course.degrees_add_successes) * course.success_factor
        return True
    voyage.station = _station(voyage, table) if course.stations else None
    if voyage.station:
        return True
    verdict = table.approve(course.encounter_at[check.degrees], course.encounters)
    voyage.coming = None if verdict in (REROLL, VETO) else verdict
    return verdict != REROLL


def _station(voyage: Voyage, table: Table) -> str | None:
    """The Station of Passage that the Navigator drops out at, if any."""
    left = [name for name in voyage.course.region.stations if name not in voyage.visited]
    if not left:
        return None
    question = Question("station", (*left, "stay"), named=tuple(left))
    choice = table.choose(question, "", voyage.plan.navigator_seat)
    return choice if choice in left else None


def outcome(voyage: Voyage, table: Table) -> Step:
    """The end of a round: progress, a Station, or the new encounter."""
    if voyage.earned:
        voyage.successes += voyage.earned
        if table.is_heard:
            _tell_progress(voyage, table)
        voyage.earned = 0
        return "leaving" if voyage.successes >= voyage.needed else voyage.next_round
    if voyage.station:
        table.chapter("station", station=voyage.station)
        table.colour(STATION_DECKS.get(voyage.station, "station.elsewhere"))
        voyage.visited.append(voyage.station)
        voyage.station = None
        leave_the_warp(voyage, table)
        if voyage.plan.rulings.holds_for_scenes:
            table.hold("station", station=voyage.visited[-1])
        return "astronomican"
    return "encounter" if voyage.coming else voyage.next_round


def _tell_progress(voyage: Voyage, table: Table) -> None:
    done, needed, region = voyage.successes, voyage.needed, voyage.course.region
    if done < needed:
        first = done == voyage.earned and 2 * done < needed
        way = "begun" if first else WAY_BY_QUARTER[4 * done // needed]
        table.tell("steering.progress", "good", way=way, done=done, needed=needed)
        # A line for every round would bury the encounters of a long passage.
        if voyage.checks % 2 and not (voyage.storm or voyage.outbreaks):
            table.colour("quiet")
    elif region.successes:
        table.tell("steering.through_region", "good", region=region.name)
    else:
        table.tell("steering.through", "good")


def encounter(voyage: Voyage, table: Table) -> Step:
    key, voyage.coming = voyage.coming or "", None
    voyage.met[key] = voyage.met.get(key, 0) + 1
    table.encounter(key)
    row = voyage.plan.tables.encounters[key]
    if row.losses:
        before = {track: table.level(track) for track in ("crew", "morale")}
        roll_losses(table, row, SHIP_TRACKS)
        for track, level in before.items():
            tell_thresholds(table, track, level, table.level(track))
        take_stock(voyage, table)
    if key == "incursion" and voyage.plan.rulings.holds_for_scenes:
        table.hold("incursion")
    return ENCOUNTERS[key](voyage, table) if key in ENCOUNTERS else voyage.next_round

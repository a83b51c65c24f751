"""The days in the warp, five at a time, and what they bring."""

from collections.abc import Callable
from functools import cache

from ..dice import D5, D100
from ..encounter_table import roll_losses
from ..table import LARGEST_LOSS, REROLL, VETO, Question, Table
from ..voidship.escorts import hold_station
from ..voidship.plan import SHIP_TRACKS
from . import duties
from .consequences import notice_pursuit
from .course import OWN_WORDS, ROLL_ONE, THREAT_SKILLS
from .lasting import hardships
from .losses import attach_losses, take_stock
from .skill_tests import SkillTest, test_with_reroll
from .tables import WarpEncounter
from .voyage import Step, Voyage

DAYS_PER_ROLL = 5
CHARTED_BONUS = 20
FORESEEN = ("dire", "threat")
ESCORT_LOSSES = {"hull": D5, "morale": D5}

THREAT = Question("threat", THREAT_SKILLS)
OPPORTUNITY = Question("opportunity", ("pass_by", "engage"))
OUTCOME = Question("outcome", ("tell",), gm=True, number=(0, LARGEST_LOSS), text=True)


def passage(voyage: Voyage, table: Table) -> Step:
    if voyage.plan.rulings.duties and duties.are_due(voyage):
        return "duties"
    if voyage.plan.rulings.supplies:
        hardships(voyage, table).eat(voyage.days_aboard)
    table.chapter("passage")
    voyage.day = min(voyage.day + DAYS_PER_ROLL, voyage.duration)
    table.tell("passage.day", day=voyage.day)
    return encounter_roll(voyage, table)


def encounter_roll(voyage: Voyage, table: Table) -> Step:
    while (verdict := _roll_encounter(voyage, table)) == REROLL:
        if table.overlong():
            return "encounter_roll"
    if verdict == VETO:
        return _onward(voyage)

    voyage.met[verdict] = voyage.met.get(verdict, 0) + 1
    row = voyage.plan.tables.encounters[verdict]
    if row.kind == "quiet":
        table.tell("passage.quiet", "good", row=verdict)
        if row.text:
            table.tell("passage.words", words=row.text)
        else:
            table.colour("quiet")
        return _onward(voyage)
    if voyage.forewarned and row.kind in FORESEEN:
        table.tell("passage.warning", "bad")
    voyage.coming = verdict
    return "encounter"


def _roll_encounter(voyage: Voyage, table: Table) -> str:
    plan = voyage.plan
    # Under this ruling the secret test of stage III adds to the roll. So the roll is secret too,
    # or players could tell from a die that does not match its row that the test was passed.
    eases = plan.rulings.charting_eases_encounters
    result = table.roll("encounter", D100, eases)
    if eases and voyage.forewarned:
        result = min(100, result + CHARTED_BONUS)
        table.whisper("passage.eased", bonus=CHARTED_BONUS, result=result)
    key = plan.course.row_at[result]
    return key if plan.tables.encounters[key].kind == "quiet" else table.approve(key, plan.course.encounters)


def _onward(voyage: Voyage) -> Step:
    """Only five full days bring another roll."""
    return "passage" if voyage.duration - voyage.day >= DAYS_PER_ROLL else "leaving"


def encounter(voyage: Voyage, table: Table) -> Step:
    key, voyage.coming = voyage.coming or "", None
    table.encounter(key)
    if told := table.told():
        _throw_spare_die(voyage, table, key)
        notice_pursuit(voyage, told.telling)
        attach_losses(table, told.number)
    else:
        _tell_event(voyage, table, key)
    row = voyage.plan.tables.encounters[key]
    if row.losses:
        roll_losses(table, row, SHIP_TRACKS)
        take_stock(table)
    if row.kind == "dire" and voyage.plan.escorts:
        hold_station(voyage.plan, table, SkillTest, ESCORT_LOSSES)
    if row.kind == "dire" and voyage.plan.rulings.holds_for_scenes:
        table.hold("dire", row=key)
    if row.kind in KINDS:
        KINDS[row.kind](voyage, table, row)
    return "encounter" if voyage.coming else _onward(voyage)


def _throw_spare_die(voyage: Voyage, table: Table, row: str) -> None:
    """A table without decks rolls for the event. This die keeps a seed's later results the same at both."""
    if voyage.plan.course.event_questions[row].named:
        table.roll("spare", voyage.plan.course.event_dice[row], True)


def _tell_event(voyage: Voyage, table: Table, row: str) -> None:
    """With no deck to draw from. Typed words follow a picked event, and replace a rolled one."""
    course = voyage.plan.course
    question = course.event_questions[row]
    answer = table.ask(question, row=row)
    words = answer.text.strip()
    if answer.option == ROLL_ONE:
        if not words:
            rolled = table.roll("event", course.event_dice[row], True)
            table.tell("passage.event", event=question.named[rolled - 1])
            notice_pursuit(voyage, question.named[rolled - 1])
    elif answer.option != OWN_WORDS:
        table.tell("passage.event", event=answer.option)
        notice_pursuit(voyage, answer.option)
    if words:
        table.tell("passage.words", words=words)
    attach_losses(table, answer.number)


def _threat(voyage: Voyage, table: Table, row: WarpEncounter) -> None:
    plan = voyage.plan
    skill = table.choose(THREAT, plan.course.best_against_threats)
    if test_with_reroll(voyage, table, "threat", table.pick(plan.hands[skill])).passed:
        table.tell("threat.averted", "good")
        return
    voyage.threats_escalated += 1
    table.tell("threat.escalated", "bad")
    voyage.coming = table.choose(plan.course.escalation)
    table.preview(voyage.coming)


@cache
def _proposal(size: int) -> Question:
    options = ("morale", "crew", "morale_unless_led", "crew_unless_led")
    return Question("misfortune", options, gm=True, number=(0, size))


def _misfortune(voyage: Voyage, table: Table, row: WarpEncounter) -> None:
    proposed = min(max(0, table.roll("misfortune", row.proposes)), LARGEST_LOSS)
    answer = table.ask(_proposal(proposed), proposed, size=proposed)
    track, _, unless_led = answer.option.partition("_")
    size = answer.number or 0
    if size != proposed:
        table.overrule("misfortune.reduced", before=proposed, after=size)
    if not size:
        return
    if (
        unless_led
        and test_with_reroll(voyage, table, "rally", table.pick(voyage.plan.hands["command"])).passed
    ):
        table.tell("misfortune.averted", "good")
        return
    table.change(track, -size, "misfortune")
    take_stock(table)


def _opportunity(voyage: Voyage, table: Table, row: WarpEncounter) -> None:
    if table.choose(OPPORTUNITY) == "pass_by":
        table.tell("opportunity.passed_by")
        return
    table.tell("opportunity.engaged")
    answer = table.ask(OUTCOME)
    if words := answer.text.strip():
        table.tell("passage.words", words=words)
    attach_losses(table, answer.number)


KINDS: dict[str, Callable[[Voyage, Table, WarpEncounter], None]] = {
    "threat": _threat,
    "misfortune": _misfortune,
    "opportunity": _opportunity,
}

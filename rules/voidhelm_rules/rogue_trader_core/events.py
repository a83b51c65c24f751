"""Plays one of our own events. The book's rows have no figures, so the GM can change each of ours."""

from ..dice import Dice
from ..inputs import spelt
from ..table import LARGEST_LOSS, Question, Table, officer_track
from ..text import signed
from ..voidship.plan import SHIP_TRACKS, SKILLS
from ..voidship.stages import take_stock
from .damage import damage_component
from .event_table import HARDEST, NOTHING, Amount, EventTest, Outcome
from .skill_tests import event_test
from .voyage import Voyage

WAYS = ("as_written", "adjusted", "words_only")
WITH_A_TEST = Question("terms", WAYS, gm=True, number=(-HARDEST, HARDEST), text=True, longest_text=60)
WITH_NO_TEST = Question("terms", WAYS, gm=True)
AT_THE_TABLE = Question("event_test", ("passed", "failed"), gm=True)
FIGURE = Question("figure", ("apply",), gm=True, number=(0, LARGEST_LOSS))
HARM = Question("harm", ("apply", "spare"), gm=True)


def play_event_of(voyage: Voyage, table: Table, row: str) -> None:
    """Everything after `table.encounter`, which has told the event if the table has decks to draw from."""
    tables = voyage.plan.tables
    keys = tables.events_of(row)
    if told := table.told():
        key = told.telling.rpartition(".")[2]
        # Any other is one of the GM's own, which the table has played already.
        if key in keys:
            _play(voyage, table, key)
    elif keys:
        key = keys[table.roll("event", Dice(1, len(keys)), True) - 1]
        table.tell(f"event.{key}")
        _play(voyage, table, key)


def _play(voyage: Voyage, table: Table, key: str) -> None:
    plan = voyage.plan
    event, terms = plan.tables.events[key], plan.tables.terms[key]
    if event.notes:
        table.whisper(f"event_notes.{key}")
    if terms:
        question, difficulty = (WITH_A_TEST, event.test.difficulty) if event.test else (WITH_NO_TEST, 0)
        answer = table.ask(question, difficulty, event=key, terms=terms)
        if answer.option == "words_only":
            table.overrule("event_changed.words_only")
        else:
            adjusting = answer.option == "adjusted"
            _bring(voyage, table, event, None, adjusting)
            if event.test:
                passed, seat = _take(voyage, table, event.test, answer.text.strip(), answer.number or 0)
                outcome = event.test.passed if passed else event.test.failed
                if outcome.text:
                    table.tell(f"event_{'passed' if passed else 'failed'}.{key}", "good" if passed else "bad")
                _bring(voyage, table, outcome, seat, adjusting)
    if event.holds and plan.rulings.holds_for_scenes:
        table.hold("event")


def _take(
    voyage: Voyage, table: Table, test: EventTest, typed: str, difficulty: int
) -> tuple[bool, int | None]:
    """Whether it was passed, and the seat of whoever took it. The GM may have `typed` another skill."""
    skill = spelt(typed, SKILLS) if typed else test.skill
    if (skill, difficulty) != (test.skill, test.difficulty):
        table.overrule("event_changed.test")
    if not skill:
        return table.choose(AT_THE_TABLE, skill=f"{typed} ({signed(difficulty)})") == "passed", None
    thrown = event_test(voyage, table, skill, difficulty)
    return thrown.passed, thrown.hand.seat


def _bring(voyage: Voyage, table: Table, outcome: Outcome, seat: int | None, adjusting: bool) -> None:
    """An officer's track is that of whoever took the test, or else the Navigator's."""
    seat = voyage.plan.navigator_seat if seat is None else seat
    cause = f"row.{voyage.coming}"

    def stands(harm: str) -> bool:
        return not adjusting or table.choose(HARM, harm=harm) == "apply"

    for each in outcome.amounts:
        track = each.what if each.what in SHIP_TRACKS else officer_track(each.what, seat)
        # A figure that the GM has only just set is not offered to them for editing.
        table.change(track, each.sign * _size(table, each, adjusting), cause, follows=adjusting)
    if outcome.losses:
        take_stock(table)
    if outcome.days != NOTHING and (days := _size(table, Amount("delay", "days", outcome.days), adjusting)):
        # Both move, so that the days bring no more encounter rolls.
        voyage.day, voyage.duration = voyage.day + days, voyage.duration + days
        table.tell("passage.delayed", "bad", days=days)
    if outcome.off_course and stands("off_course"):
        voyage.off_course = True
        table.whisper("passage.off_course")
    if outcome.damages != "nothing" and stands(outcome.damages):
        damage_component(voyage, table, outcome.damages)
    if outcome.leaves != "nothing" and stands(outcome.leaves):
        voyage.taints += (outcome.leaves,)


def _size(table: Table, amount: Amount, adjusting: bool) -> int:
    rolled = min(max(0, table.roll(amount.label, amount.dice)), LARGEST_LOSS)
    if not adjusting:
        return rolled
    chosen = table.ask(FIGURE, rolled, verb=amount.verb, what=amount.what, size=rolled).number or 0
    if chosen != rolled:
        table.overrule("event_changed.figure", what=amount.what, before=rolled, after=chosen)
    return chosen

"""What an event of a deck does to a voyage, at a live table and in a forecast alike."""

from typing import Any

from .decks import DeckEvent, EventTest, Outcome
from .inputs import spelt
from .ruleset import AnyRuleset, Track
from .table import Question, Table
from .tracks import TrackKey

AT_THE_TABLE = Question("event_test", ("passed", "failed"), gm=True)


def play_event(ruleset: AnyRuleset, voyage: Any, table: Table, event: DeckEvent) -> None:
    """Everything after its words have been read out."""
    _bring(ruleset, voyage, table, event, None)
    if event.test:
        passed, seat = _take(ruleset, voyage, table, event.test)
        outcome = event.test.passed if passed else event.test.failed
        if outcome.text:
            table.tell("line.words", "good" if passed else "bad", words=outcome.text)
        _bring(ruleset, voyage, table, outcome, seat)
    if event.holds:
        table.hold("event")


def _take(ruleset: AnyRuleset, voyage: Any, table: Table, test: EventTest) -> tuple[bool, int | None]:
    """Whether it was passed, and the seat of whoever took it."""
    if skill := spelt(test.skill, ruleset.event_skills):
        thrown = ruleset.event_test(voyage, table, skill, test.difficulty)
        return thrown.passed, thrown.hand.seat
    asked = test.skill if test.difficulty is None else f"{test.skill} ({test.difficulty})"
    return table.choose(AT_THE_TABLE, skill=asked) == "passed", None


def _bring(ruleset: AnyRuleset, voyage: Any, table: Table, outcome: Outcome, seat: int | None) -> None:
    """An officer's track is that of whoever took the test, or else the navigator's."""
    if not (outcome.losses or outcome.gains):
        return
    plan = voyage.plan
    seat = plan.navigator_seat if seat is None else seat
    keys = (key for key in map(TrackKey, plan.tracks()) if key.escort is None)
    aboard = {key.name: key for key in keys if key.seat in (None, seat) and not key.is_maximum}
    for label, amounts in (("loss", outcome.losses), ("gain", outcome.gains)):
        for typed, dice in amounts.items():
            if name := spelt(typed, aboard):
                size, track = max(0, table.roll(label, dice)), ruleset.tracks.get(name, Track())
                amount = size if (label == "loss") == track.rising_harms else -size
                if track.levels:
                    amount = min(amount, len(track.levels) - 1 - table.level(aboard[name]))
                ruleset.event_change(voyage, table, str(aboard[name]), amount)
    ruleset.take_stock(voyage, table)

"""Checks that a log's entries agree with themselves and with each other, which needs no seed."""

import re
from collections.abc import Iterator, Sequence

from ..events import Changed, Chapter, Ended, Event, Overruled, Rolled, Sealed, Tested
from ..ruleset import AnyRuleset
from ..text import Record
from .ending import is_toll
from .fingerprint import digested, fingerprint

Fault = tuple[int, str]
"""An entry's place in the log, counted from 0, and the rest of a sentence about it."""
NUMBER = re.compile(r"\d+")
UNCOUNTED = ("common.line.rules_changed", "common.line.no_figures")
"""These follow a step that started again or could not finish, whose entries are not all in the figures."""

SECOND_CHANCE = "common.ability.again"


class Marks(Record):
    """What has become of an entry since it was written."""

    struck: bool = False
    undone: bool = False


def faults(log: Sequence[Event], marks: Sequence[Marks], ruleset: AnyRuleset | None) -> Iterator[Fault]:
    """The log must have an ending. Without its `ruleset`, what only the rules know goes unchecked."""
    yield from _order(log)
    yield from _tests(log, ruleset)
    yield from _sentences(log)
    yield from _marks(log, marks)
    yield from _tracks(log, marks, ruleset)
    yield from _fingerprints(log)


def _order(log: Sequence[Event]) -> Iterator[Fault]:
    if not (isinstance(log[0], Chapter) and log[0].key == "departure"):
        yield 0, "is not the departure"
    ended = False
    for place, event in enumerate(log):
        if ended and not isinstance(event, Sealed | Overruled | Changed):
            yield place, "comes after the ending"
        ended = isinstance(event, Ended) or (ended and not isinstance(event, Sealed))


def _tests(log: Sequence[Event], ruleset: AnyRuleset | None) -> Iterator[Fault]:
    last, announced = None, False
    for place, event in enumerate(log):
        announced |= event.text.key == "common.override.dice"
        if not isinstance(event, Rolled | Tested):
            continue
        if any(die.draw is None for die in event.dice) and not (announced and isinstance(event, Tested)):
            yield place, "has a typed die, and no override says so"
        if any(not 1 <= die.value <= die.faces for die in event.dice):
            yield place, "has a die that shows a face it does not have"
        if isinstance(event, Tested):
            afresh = not event.again or event.again.key == SECOND_CHANCE
            if event.again and not (last and (last.label, last.beat) == (event.label, event.beat)):
                yield place, "changes a test that is not in the log"
            elif event.again and afresh and last and last.passed:
                yield place, "rolls again a test that had passed"
            elif ruleset and (fault := ruleset.check_test(event, None if afresh else last)):
                yield place, fault
            if (target := event.base.value + sum(term.value for term in event.modifiers)) != event.target:
                yield place, f"has a target of {event.target}; its modifiers make {target}"
            last, announced = event, False


def _stated(event: Event) -> dict[str, object]:
    """The fields that an event's sentence repeats."""
    match event:
        case Rolled():
            return {"label": event.label, "formula": event.formula, "total": event.total}
        case Tested():
            return {name: getattr(event, name) for name in ("label", "who", "total", "target", "outcome")}
        case Changed():
            before, after = _written(event, event.before), _written(event, event.after)
            return {"track": event.label, "before": before, "after": after}
        case Sealed():
            return {"seal": event.seal}
    return {}


def _sentences(log: Sequence[Event]) -> Iterator[Fault]:
    for place, event in enumerate(log):
        values, stated = event.text.values, _stated(event)
        for name, field in stated.items():
            if name in values and str(values[name]).replace("−", "-") != str(field).replace("−", "-"):
                yield place, f"says that its {name} is {values[name]}, and has {field}"
        if stated:
            numbers = {number for value in values.values() for number in NUMBER.findall(str(value))}
            worded = all(str(value) in event.text.en for value in values.values())
            if not worded or numbers != set(NUMBER.findall(event.text.en)):
                yield place, "has a sentence that differs from its own figures"
        if isinstance(event, Ended) and event.text.key and not event.text.key.endswith(f".{event.ending}"):
            yield place, f"names another ending than “{event.ending}”"


def _marks(log: Sequence[Event], marks: Sequence[Marks]) -> Iterator[Fault]:
    rewound = undone = stands = False
    for place in reversed(range(len(log))):
        event, mark = log[place], marks[place]
        if event.text.key == "common.override.rewind":
            rewound, stands = True, False
        undone |= event.text.key == "common.override.undo"
        is_roll = isinstance(event, Rolled | Tested)
        if mark.struck and (not rewound or (is_roll and stands)):
            yield place, "is struck out, and no rewind went back that far"
        if mark.undone and not undone:
            yield place, "is marked as undone, and no undo follows it"
        stands |= is_roll and not mark.struck


def _tracks(log: Sequence[Event], marks: Sequence[Marks], ruleset: AnyRuleset | None) -> Iterator[Fault]:
    end = max(place for place, event in enumerate(log) if isinstance(event, Ended))
    ending = log[end]
    assert isinstance(ending, Ended)
    # An ending from 0.1.0 has no fingerprint, and takes no account of what came after it.
    summed = len(log) - 1 if ending.fingerprint else end
    starts: dict[str, int] = {}
    latest: dict[str, Changed] = {}
    for place, event in enumerate(log):
        if isinstance(event, Changed):
            corrected = event.cause.key == "common.cause.corrected"
            starts.setdefault(event.track, event.after if corrected else event.before)
            if (last := latest.get(event.track)) and last.after != event.before:
                yield place, f"starts from {event.before}, where the last change left {last.after}"
            latest[event.track] = event
        if place == summed:
            yield from ((end, fault) for fault in _toll(ending, starts, latest))
            standing = [each for each, mark in zip(log[:end], marks, strict=False) if not mark.struck]
            if ruleset and not any(each.text.key in UNCOUNTED for each in standing):
                moved = {track: last.after - starts[track] for track, last in latest.items()}
                yield from ((end, fault) for fault in ruleset.check_ending(ending, standing, moved))


def _toll(ending: Ended, starts: dict[str, int], latest: dict[str, Changed]) -> Iterator[str]:
    logged = {
        last.label.en: f"{_written(last, starts[track])} → {_written(last, last.after)}"
        for track, last in latest.items()
        if last.track.is_any_ships and last.after != starts[track]
    }
    given = {fact.label.en: fact.value.en for fact in ending.facts if is_toll(fact)}
    for label in logged | given:
        if logged.get(label) != given.get(label):
            yield f"does not give {label} as the log’s changes leave it"


def _written(change: Changed, level: int) -> str:
    return str(dict(enumerate(change.levels)).get(level, level))


def _fingerprints(log: Sequence[Event]) -> Iterator[Fault]:
    """An ending's fingerprint covers all that comes before the next seal."""
    digest, pending = "", None
    for place, event in enumerate(log):
        digest = digested(digest, [event])
        if isinstance(event, Ended):
            pending = place, event
        if pending and (place + 1 == len(log) or isinstance(log[place + 1], Sealed)):
            (end, ending), pending = pending, None
            if ending.fingerprint and ending.fingerprint != fingerprint(digest, ending):
                yield end, "has the fingerprint of another log. An entry has been changed, added or taken out"

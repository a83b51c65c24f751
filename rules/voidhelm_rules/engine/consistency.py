"""Checks that a log's entries agree with themselves and with each other, which needs no seed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..events import Changed, Chapter, Ended, Event, Overruled, Rolled, Sealed, Tested
from ..ruleset import AnyRuleset
from ..text import Record
from .ending import is_toll
from .fingerprint import digested, fingerprint

Fault = tuple[int, str]
"""An entry's place in the log, counted from 0, and the rest of a sentence about it."""
NUMBER = re.compile(r"\d+")


class Step(Record):
    before: int
    after: int


class Marks(Record):
    """What has become of an entry since it was written."""

    struck: bool = False
    undone: bool = False
    unwritten: bool = False
    landed: Step | None = None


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
            if event.again and not (last and (last.label, last.beat) == (event.label, event.beat)):
                yield place, "changes a test that is not in the log"
            elif ruleset and (fault := ruleset.check_test(event, last if event.again else None)):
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
            words = dict(enumerate(event.levels))
            steps = {"before": event.before, "after": event.after}
            return {"track": event.label} | {name: words.get(level, level) for name, level in steps.items()}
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


@dataclass
class _Chain:
    """A track's changes so far. A write that failed or landed differently leaves some leeway."""

    first: Changed
    start: int
    level: int
    low: int = 0
    high: int = 0

    def allows(self, level: int) -> bool:
        return self.low <= level - self.level <= self.high

    def follow(self, change: Changed, mark: Marks) -> None:
        step = mark.landed or change
        error = (0 if mark.unwritten else step.after - step.before) - (change.after - change.before)
        self.level, self.low, self.high = change.after, self.low + min(0, error), self.high + max(0, error)


def _tracks(log: Sequence[Event], marks: Sequence[Marks], ruleset: AnyRuleset | None) -> Iterator[Fault]:
    chains: dict[str, _Chain] = {}
    end = max(place for place, event in enumerate(log) if isinstance(event, Ended))
    ending = log[end]
    assert isinstance(ending, Ended)
    # An ending from 0.1.0 has no fingerprint, and takes no account of what came after it.
    summed = len(log) - 1 if ending.fingerprint else end
    for place, event in enumerate(log):
        if isinstance(event, Changed):
            start = event.after if event.cause.key == "common.cause.corrected" else event.before
            chain = chains.setdefault(event.track, _Chain(event, start, event.before))
            if not chain.allows(event.before):
                yield place, f"starts from {event.before}, where the last change left {chain.level}"
            chain.follow(event, marks[place])
        if place == summed:
            standing = [each for each, mark in zip(log[:end], marks, strict=False) if not mark.struck]
            yield from ((end, fault) for fault in _ending(ending, chains, standing, ruleset))


def _ending(
    ending: Ended, chains: dict[str, _Chain], standing: list[Event], ruleset: AnyRuleset | None
) -> Iterator[str]:
    tolls = {fact.label.en: fact.value.en for fact in ending.facts if is_toll(fact)}
    moved = {}
    for track, chain in chains.items():
        change, start, level = chain.first, chain.start, chain.level
        if change.track.is_ships_own:
            toll = tolls.pop(change.label.en, None)
            before, _, after = (toll or "").partition(" → ")
            start, level = (_level(change, before), _level(change, after)) if toll else (start, start)
            if start != chain.start or not chain.allows(level):
                yield f"does not give {change.label} as the log’s changes leave it"
        moved[track] = level - start
    yield from (f"gives a change of {label} that is not in the log" for label in tolls)
    # A step that had to start again, or that the rules could not finish, is not all counted.
    broken = any(
        event.text.key in ("common.line.rules_changed", "common.line.no_figures") for event in standing
    )
    if ruleset and not broken:
        yield from ruleset.check_ending(ending, standing, moved)


def _level(change: Changed, written: str) -> int:
    """The level of that change's track which is written so, or −1."""
    words = [word.en for word in change.levels]
    if written in words:
        return words.index(written)
    return int(written) if re.fullmatch(r"\d{1,9}", written) else -1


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

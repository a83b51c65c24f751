"""Checks a finished voyage's log: its dice against the seed that it sealed, and then the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..dice import D100, Dice, seal, seeded_die
from ..errors import VoidhelmError
from ..events import Ended, Event, Overruled, Rolled, Sealed, Tested
from ..ruleset import AnyRuleset
from .consistency import Marks, faults

__all__ = ["Audit", "Discrepancy", "Marks", "audit"]


class Discrepancy(VoidhelmError):
    """The first thing in a log that its seed, or the rest of it, does not bear out."""


@dataclass
class Audit:
    """There is a seal for the departure, and another for each rewind from an ending."""

    seals: list[str] = field(default_factory=list)
    drawn: int = 0
    typed: int = 0
    overrides: list[tuple[int, str]] = field(default_factory=list)
    fingerprint: str = ""


def audit(log: Sequence[Event], marks: Sequence[Marks] = (), ruleset: AnyRuleset | None = None) -> Audit:
    """Raises `Discrepancy`. Entries are counted from 1. `marks` has one for each entry, if any."""
    found = Audit()
    sealed: list[tuple[int, Rolled | Tested]] | None = None
    for entry, event in enumerate(log, 1):
        if isinstance(event, Overruled):
            found.overrides.append((entry, event.text.en))
        elif isinstance(event, Sealed):
            if sealed is not None:
                raise Discrepancy(f"Entry {entry} seals new dice before the last seed was revealed.")
            found.seals.append(event.seal)
            sealed = []
        elif isinstance(event, Rolled | Tested | Ended) and sealed is None:
            raise Discrepancy(f"Entry {entry} ({event.text}) is under no seal.")
        elif isinstance(event, Rolled | Tested) and sealed is not None:
            sealed.append((entry, event))
        elif isinstance(event, Ended) and sealed is not None:
            if seal(event.seed) != found.seals[-1]:
                raise Discrepancy(f"The seed revealed at entry {entry} is not the one that was sealed.")
            _check_dice(found, sealed, event)
            sealed, found.fingerprint = None, event.fingerprint
    if sealed is not None or not found.seals:
        raise Discrepancy("This log has no ending, so its seed is still secret and nothing can be checked.")
    for place, fault in faults(log, marks or [Marks()] * len(log), ruleset):
        raise Discrepancy(f"Entry {place + 1} ({getattr(log[place], 'label', log[place].text)}) {fault}.")
    return found


def _check_dice(found: Audit, throws: list[tuple[int, Rolled | Tested]], ending: Ended) -> None:
    expected_draw = 0
    for entry, event in throws:
        where = f"Entry {entry} ({event.label})"
        for die in event.dice:
            if die.draw is None:
                found.typed += 1
                continue
            if die.draw != expected_draw:
                raise Discrepancy(f"{where} has die {die.draw}, where die {expected_draw} should come next.")
            expected = seeded_die(ending.seed, die.draw, max(1, die.faces))
            if die.value != expected:
                raise Discrepancy(
                    f"{where}: die {die.draw}, a d{die.faces}, shows {die.value}; the seed gives {expected}."
                )
            expected_draw += 1
        _check_total(where, event)
    if expected_draw != ending.draws:
        raise Discrepancy(f"Die {expected_draw} was thrown, and is missing from the log.")
    found.drawn += expected_draw


def _check_total(where: str, event: Rolled | Tested) -> None:
    """Only plain dice can be added up here. A pool with a Wild Die is left to its ruleset."""
    is_test = isinstance(event, Tested)
    if isinstance(event, Tested) and event.again and not event.dice:
        return
    try:
        dice = Dice.parse(event.formula)
    except ValueError:
        if is_test:
            return
        raise Discrepancy(f"{where} has no readable formula.") from None
    if is_test and dice != D100:
        return
    if [die.faces for die in event.dice] != [dice.faces] * dice.count:
        raise Discrepancy(f"{where} does not have the dice of its formula, {event.formula}.")
    if (total := sum(die.value for die in event.dice) + dice.bonus) != event.total:
        raise Discrepancy(f"{where} gives a total of {event.total}; its dice make {total}.")
    if not is_test and (not event.dice or event.formula != str(dice)):
        raise Discrepancy(f"{where} has a formula that Voidhelm never writes, {event.formula}.")

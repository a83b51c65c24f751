"""Helps a ruleset check its own tests and endings for `verify`."""

from collections.abc import Iterator, Mapping, Sequence

from .decks import OWN_EVENT
from .events import Chapter, Ended, Event, Rolled, Tested
from .table import Test
from .text import Phrasebook

__all__ = ["encounters_met", "labelled", "result_fault", "wrong_figures"]


def result_fault(logged: Tested, replayed: Test, say: Phrasebook) -> str | None:
    """How a logged test differs from the same dice thrown again under the rules."""
    if logged.total != replayed.total:
        return f"gives a total of {logged.total}; its dice make {replayed.total}"
    outcome = replayed.outcome(say)
    told = (logged.passed, logged.degrees, logged.outcome.key)
    if told != (replayed.passed, replayed.degrees, outcome.key):
        return f"has the wrong result; {logged.total} against {logged.target} is “{outcome}”"
    return None


def labelled(log: Sequence[Event], key: str) -> list[Rolled | Tested]:
    """The rolls or tests named by a phrase, such as `roll.damage`."""
    return [e for e in log if isinstance(e, Rolled | Tested) and e.label.key.partition(".")[2] == key]


def encounters_met(log: Sequence[Event]) -> dict[str, int]:
    met: dict[str, int] = {}
    for event in log:
        if isinstance(event, Chapter) and event.encounter and event.key != OWN_EVENT:
            met[event.key] = met.get(event.key, 0) + 1
    return met


def wrong_figures(ending: Ended, counted: Mapping[str, int]) -> Iterator[str]:
    for name, count in counted.items():
        if (figure := ending.figures.get(name, 0)) != count:
            yield f"gives {name} as {figure}; the log makes it {count}"

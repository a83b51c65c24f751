"""Exact chances for a port call's tests, before any point is spent."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...table import Hand, Modifier
from ...text import Phrasebook, Text, signed
from ..percentile import PercentileTest

FACES = 100
Modifiers = tuple[Modifier, ...]


def _every_throw(kind: type[PercentileTest], hand: Hand, modifiers: Modifiers) -> Iterator[PercentileTest]:
    faces = iter(range(1, FACES + 1))
    for _ in range(FACES):
        test = kind("", hand, modifiers, False)
        test.throw(lambda _: next(faces))
        yield test


def chance(kind: type[PercentileTest], hand: Hand, modifiers: Modifiers) -> float:
    return sum(test.passed for test in _every_throw(kind, hand, modifiers)) / FACES


def progress(test: PercentileTest, bare_degrees: int) -> int:
    """What one week's test does for the crew's own repairs."""
    return test.signed_degrees + (bare_degrees if test.passed else -bare_degrees)


def chance_over_weeks(
    kind: type[PercentileTest], hand: Hand, modifiers: Modifiers, weeks: int, bare_degrees: int
) -> float:
    week = Counter(progress(test, bare_degrees) for test in _every_throw(kind, hand, modifiers))
    ways = {0: 1}
    for _ in range(weeks):
        before, ways = ways, defaultdict(int)
        for total, count in before.items():
            for step, faces in week.items():
                ways[total + step] += count * faces
    return sum(count for total, count in ways.items() if total >= 0) / sum(ways.values())


def acquisition(say: Phrasebook, modifiers: Modifiers) -> Text:
    return say("quote.acquisition", modifier=signed(sum(size for _, size in modifiers)))

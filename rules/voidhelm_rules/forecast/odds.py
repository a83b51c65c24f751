"""A forecast as people read it."""

from collections.abc import Iterator
from itertools import accumulate
from math import ceil

from pydantic import Field

from ..escorts import escort_names
from ..ruleset import AnyRuleset
from ..text import Record, Text
from .legs import Plans, legs_of
from .sampling import Tally, escort_figure

MARGIN = 1.96
"""Standard errors in a 95% margin."""
BAD_CASE = 0.95
BARS = 12


class Chance(Record):
    key: str
    label: Text
    share: float
    margin: float


class Spread(Record):
    """`typical` is the median, and 1 voyage in 20 is worse than `bad`.

    Each of `bars` is the share of voyages in the next `bar_width` from `low`; the last takes all the rest.
    """

    key: str
    label: Text
    mean: float
    typical: float
    bad: float
    low: float
    bar_width: int
    bars: list[float]


class Rate(Record):
    """How often an encounter comes: on average, and at least once."""

    key: str
    label: Text
    mean: float
    chance: float


class Forecast(Record):
    """The first ending is the hoped-for one, and the first figure is the time taken.

    `escorts` has each one's chance of sharing that ending.
    """

    runs: int
    endings: list[Chance]
    figures: list[Spread]
    encounters: list[Rate]
    mean: dict[str, float]
    assumptions: list[Text]
    warnings: list[Text]
    escorts: list[Chance] = Field(default_factory=list)


class Effect(Record):
    """A difference that a precaution clearly makes, to an ending's share or to a mean."""

    key: str
    label: Text
    change: float
    is_share: bool


class Worth(Record):
    """What a precaution does to the chance of the hoped-for ending. With no `rank`, that is just noise."""

    label: Text
    rank: int | None
    change: float
    margin: float
    gains: list[Effect]
    costs: list[Effect]


def report(ruleset: AnyRuleset, plan: Plans, tally: Tally) -> Forecast:
    legs = legs_of(plan)
    say, outlook = ruleset.speaking(legs[0].tables), ruleset.outlook
    encounters = list(ruleset.encounters(legs[0].tables))
    assumptions = [text for leg in legs for text in ruleset.assumptions(leg, say)]
    assumptions += [text for leg in legs for text in leg.counted(say)]
    if len(legs) > 1:
        assumptions.append(say("odds.no_repairs"))

    def chance(ending: str) -> Chance:
        share, error = tally.share(ending)
        return Chance(key=ending, label=say.name("ending", ending), share=share, margin=MARGIN * error)

    def escort(place: int, name: str) -> Chance:
        share, error = tally.mean(key := escort_figure(place))
        return Chance(key=key, label=say("odds.escort", name=name), share=share, margin=MARGIN * error)

    def rate(key: str) -> Rate:
        met = sum(count for value, count in tally.spread(key) if value)
        return Rate(
            key=key, label=say.name("encounter", key), mean=tally.mean(key)[0], chance=met / tally.runs
        )

    return Forecast(
        runs=tally.runs,
        endings=[chance(ending) for ending in dict.fromkeys((*ruleset.endings, *tally.endings))],
        figures=[_spread(tally, key, say.name("figure", key)) for key in (outlook.time, *outlook.others)],
        encounters=[rate(key) for key in encounters],
        mean={key: tally.mean(key)[0] for key in sorted({*tally.figures, *encounters})},
        assumptions=list(dict.fromkeys(assumptions)),
        warnings=list(dict.fromkeys(text for leg in legs for text in leg.warnings(say))),
        escorts=[escort(*each) for each in enumerate(escort_names(legs[0]))],
    )


def _spread(tally: Tally, key: str, label: Text) -> Spread:
    counts = tally.spread(key)

    def reached(share: float) -> Iterator[float]:
        running = accumulate(count for _, count in counts)
        return (
            value for (value, _), total in zip(counts, running, strict=True) if total >= share * tally.runs
        )

    low, bad = counts[0][0], next(reached(BAD_CASE))
    width = max(1, ceil((bad - low + 1) / (BARS - 1)))
    bars = [0.0] * BARS
    for value, count in counts:
        bars[min(BARS - 1, int((value - low) // width))] += count / tally.runs
    typical = next(reached(0.5))
    return Spread(
        key=key,
        label=label,
        mean=tally.mean(key)[0],
        typical=typical,
        bad=bad,
        low=low,
        bar_width=width,
        bars=bars,
    )

"""Sails the same plan many times under standing orders, with the same beats that a table plays."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import repeat
from math import sqrt
from random import Random

from ..plan import Plan
from ..ruleset import MOST_BEATS, AnyRuleset
from ..table import VoyageOver
from .standing_orders import StandingOrders

BATCH_RUNS = 500
BATCH_BEATS = 20_000


@dataclass
class Tally:
    """How often each ending and each value of each figure came up. Single runs are not kept."""

    runs: int = 0
    beats: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    figures: defaultdict[str, Counter[float]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.beats += other.beats
        self.endings.update(other.endings)
        for figure, counts in other.figures.items():
            self.figures[figure].update(counts)

    def share(self, ending: str) -> tuple[float, float]:
        """The ending's share of the runs, and its standard error."""
        # The Agresti-Coull adjustment. Without it, an ending that never or always came would have no error.
        eased = (self.endings[ending] + 2) / (self.runs + 4)
        return self.endings[ending] / self.runs, sqrt(eased * (1 - eased) / (self.runs + 4))

    def mean(self, figure: str) -> tuple[float, float]:
        """The figure's mean, and its standard error. A run that lacks the figure counts as 0."""
        counts = self.figures[figure].items()
        mean = sum(value * count for value, count in counts) / self.runs
        square = sum(value * value * count for value, count in counts) / self.runs
        return mean, sqrt(max(0.0, square - mean * mean) / self.runs)

    def spread(self, figure: str) -> list[tuple[float, int]]:
        """Each value with its count, lowest first."""
        counts = self.figures[figure]
        return sorted((counts + Counter({0: self.runs - counts.total()})).items())


def sample(ruleset: AnyRuleset, plan: Plan, runs: int, seed: str) -> Tally:
    """One batch of up to `runs` voyages. It stops early when they are long, so it is always brief."""
    table = StandingOrders(Random(seed).random)
    beats, first, new_voyage, figures = (
        ruleset.beats,
        ruleset.first_beat,
        ruleset.voyage_type,
        ruleset.figures,
    )
    # Python looks a key up fastest in a dict that holds only plain strings, which a `TrackKey` is not.
    start = {str(key): level for key, level in plan.tracks().items()}
    endings, rows, played = [], [], 0
    for _ in range(min(runs, BATCH_RUNS)):
        voyage, beat = new_voyage(plan), first
        table.tracks = tracks = start.copy()
        try:
            for count in range(1, MOST_BEATS + 1):  # noqa: B007
                beat = beats[beat](voyage, table)
            endings.append("abandoned")
        except VoyageOver as over:
            endings.append(over.args[0])
        rows.append(figures(voyage, tracks))
        played += count
        if played >= BATCH_BEATS:
            break

    tally = Tally(len(rows), played, Counter(endings))
    for figure in set().union(*rows):
        tally.figures[figure].update(map(dict.get, rows, repeat(figure), repeat(0)))
    return tally

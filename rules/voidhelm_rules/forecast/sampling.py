"""Sails the same plan many times under standing orders, with the same beats that a table plays."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat, starmap
from math import sqrt
from operator import length_hint
from random import Random

from ..escorts import escort_names, in_company
from ..ruleset import MOST_BEATS, AnyRuleset
from ..table import VoyageOver
from .deck_orders import DeckOrders
from .legs import Plans, legs_of
from .standing_orders import StandingOrders

BATCH_RUNS = 500
BATCH_BEATS = 20_000
BATCH_DICE = 400_000
DICE_A_BEAT = 20
"""A beat takes about as long as this many dice."""


@dataclass
class Tally:
    """How often each ending and each value of each figure came up. Single runs are not kept.

    It `gave_up` if a voyage threw more dice than it was allowed, and then holds no voyages.
    """

    runs: int = 0
    beats: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    figures: defaultdict[str, Counter[float]] = field(default_factory=lambda: defaultdict(Counter))
    dice: int = 0
    gave_up: bool = False

    @property
    def work(self) -> int:
        """What it cost, in dice. Unlike the time taken, this is the same on every computer."""
        return self.dice + self.beats * DICE_A_BEAT

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.beats += other.beats
        self.dice += other.dice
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


class _OutOfDice(Exception):
    pass


def _refuse() -> float:
    raise _OutOfDice


def _rationed(seed: str, most: int) -> tuple[Callable[[], float], Iterator[object]]:
    """A `random` that works `most` times, and what is left of its ration. Python would count too slowly."""
    ration = repeat((), most)
    return chain(starmap(Random(seed).random, ration), iter(_refuse, None)).__next__, ration


def _rebased(tracks: dict[str, int], before: dict[str, int], start: dict[str, int]) -> dict[str, int]:
    """Where a leg would have left the tracks had it begun at `start`, which its plan says that it did.

    A ruleset measures a loss against the plan, and would otherwise count the earlier legs' again.
    """
    return tracks if before == start else {key: start[key] + tracks[key] - before[key] for key in start}


def _summed(so_far: dict[str, float], leg: dict[str, float]) -> dict[str, float]:
    return so_far | {figure: so_far.get(figure, 0) + value for figure, value in leg.items()}


def escort_figure(place: int) -> str:
    """The figure that is 1 when this escort arrives with the lead ship."""
    return f"escort_{place}_arrived"


def sample(ruleset: AnyRuleset, plan: Plans, runs: int, seed: str, most_dice: int = sys.maxsize) -> Tally:
    """One batch of up to `runs` voyages. It stops early when they are long, or throw many dice.

    A journey counts as one voyage: its tracks and conditions carry over, its figures are summed, and any
    ending but the hoped-for one ends it. Even one voyage can take minutes, so with `most_dice` it gives
    up in the middle of one.
    """
    random, ration = _rationed(seed, most_dice)
    table, enough = StandingOrders(random), most_dice - BATCH_DICE
    beats, first, hoped_for = ruleset.beats, ruleset.first_beat, ruleset.endings[0]
    new_voyage, figures = ruleset.voyage_type, ruleset.figures
    first_leg, *later_legs = legs_of(plan)
    if any(leg.own_decks for leg in legs_of(plan)):
        table = DeckOrders(random, ruleset)
        beats = table.beats()
    # Python looks a key up fastest in a dict that holds only plain strings, which a `TrackKey` is not.
    start = {str(key): level for key, level in first_leg.tracks().items()}
    has_escorts = bool(escort_names(first_leg))
    endings, rows, played, every_beat = [], [], 0, range(1, MOST_BEATS + 1)

    def sail(voyage: object) -> str:
        nonlocal played
        beat = first
        try:
            for count in every_beat:  # noqa: B007
                beat = beats[beat](voyage, table)
        except VoyageOver as over:
            ending: str = over.args[0]
            return ending
        finally:
            played += count
        return "abandoned"

    try:
        for _ in range(min(runs, BATCH_RUNS)):
            table.tracks = tracks = start.copy()
            table.damaged = []
            ending = sail(voyage := new_voyage(first_leg))
            row = figures(voyage, tracks)
            for leg in later_legs:
                if ending != hoped_for:
                    break
                before = tracks.copy()
                ending = sail(voyage := ruleset.next_leg(voyage, leg, table.damaged))
                row = _summed(row, figures(voyage, _rebased(tracks, before, start)))
            if has_escorts and ending == hoped_for:
                row |= {escort_figure(n): int(came) for n, came in enumerate(in_company(first_leg, tracks))}
            endings.append(ending)
            rows.append(row)
            if played >= BATCH_BEATS or length_hint(ration) <= enough:
                break
    except _OutOfDice:
        return Tally(beats=played, dice=most_dice, gave_up=True)

    tally = Tally(len(rows), played, Counter(endings), dice=most_dice - length_hint(ration))
    for figure in set().union(*rows):
        tally.figures[figure].update(map(dict.get, rows, repeat(figure), repeat(0)))
    return tally

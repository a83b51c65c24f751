"""The paths that serve each aim, and the reason when there is none."""

from collections.abc import Collection, Sequence

from ..errors import VoidhelmError
from ..text import COMMON, Text, Value
from .costs import AIMS, Cost
from .network import Exits, Network, Path, cheapest

Stages = list[Path]
"""A path to each stop, and one to the goal."""
SAFEST = AIMS.index("safest")


class NoWay(VoidhelmError):
    """Its `text` says why, and reads the same whether a place is hidden or not there at all."""

    def __init__(self, phrase: str, /, **values: Value) -> None:
        self.text: Text = COMMON(f"no_way.{phrase}", **values)
        super().__init__(self.text.en)


class Finder:
    """`stages` are pairs of places. Places go by their numbers in the network."""

    def __init__(
        self,
        network: Network,
        exits: Exits,
        costs: list[Cost],
        stages: Sequence[tuple[int, int]],
        avoid: Collection[int],
    ) -> None:
        self._network, self._exits, self._costs = network, exits, costs
        self._stages, self._avoid = stages, avoid

    def best_for(self, aim: int) -> Stages:
        """Raises `NoWay`."""
        found = self._search(self._exits, aim)
        for path, (start, goal) in zip(found, self._stages, strict=True):
            if not path:
                raise self._why_not(start, goal)
        return found

    def middle_way(self, found: list[Stages]) -> list[Stages]:
        """The safest way round the worst leg of each of those found, if it beats each at something."""
        exits = list(self._exits)
        for stages in found:
            steps = (step for path in stages for step in path)
            start, worst = max(steps, key=lambda step: self._costs[step[1][1]].risk)
            exits[start] = [crossing for crossing in exits[start] if crossing[0] != worst[0]]
        middle = self._search(exits, SAFEST)
        if not all(middle):
            return []
        ours = self._total(middle)
        is_worthwhile = all(
            ours.risk < theirs.risk or ours.time < theirs.time or round(ours.legs) < round(theirs.legs)
            for theirs in map(self._total, found)
        )
        return [middle] if is_worthwhile else []

    def _search(self, exits: Exits, aim: int) -> Stages:
        costs = [cost[aim] for cost in self._costs]
        return [cheapest(exits, costs, start, goal, self._avoid) for start, goal in self._stages]

    def _total(self, stages: Stages) -> Cost:
        costs = (self._costs[kind] for path in stages for _, (_, kind, _) in path)
        return Cost(*map(sum, zip(*costs, strict=True)))

    def _why_not(self, start: int, goal: int) -> NoWay:
        places, alike = self._network.places, [1.0] * len(self._costs)
        both_ways = [list(crossings) for crossings in self._exits]
        for place, crossings in enumerate(self._exits):
            for end, kind, lane in crossings:
                both_ways[end].append((place, kind, lane))
        for place in (start, goal):
            if not both_ways[place]:
                return NoWay("no_lanes", place=places[place].name)
        if cheapest(self._exits, alike, start, goal, ()):
            phrase = "only_through_avoided"
        else:
            phrase = "one_way" if cheapest(both_ways, alike, start, goal, ()) else "apart"
        return NoWay(phrase, start=places[start].name, goal=places[goal].name)

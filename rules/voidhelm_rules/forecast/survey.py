"""Works out a plan's odds, and what each precaution is worth, a brief batch at a time.

A survey is a generator that asks for each batch and is sent its tally. So the caller decides where
batches run, can show progress between them, and drops a survey by no longer driving it.
"""

from collections.abc import Generator
from contextlib import suppress
from math import hypot
from typing import NamedTuple, TypeVar

from ..errors import VoidhelmError
from ..ruleset import AnyRuleset
from ..text import Text
from .legs import Plans, legs_of
from .odds import MARGIN, Effect, Forecast, Worth, report
from .sampling import Tally
from .variants import variants

MOST_RUNS = 10_000_000
# A dozen precautions are each compared on a dozen figures, so the usual 95% bar would let noise in.
CLEAR = 3.5
WORTH_BLAMING = 0.005


class TooLong(VoidhelmError):
    """A batch gave up. The voyages that did end would make the odds look better or worse than they are."""


class Batch(NamedTuple):
    plan: Plans
    runs: int
    seed: str


Result = TypeVar("Result")
Survey = Generator[Batch, Tally, Result]


class Forecasting:
    """With `most_beats` or `most_dice`, a plan whose voyages are very long gets fewer than `runs` of them.

    While `odds` runs, `baseline` holds the plan's voyages so far, from which `report` makes rough odds.
    """

    def __init__(
        self,
        ruleset: AnyRuleset,
        plan: Plans,
        runs: int,
        seed: str,
        most_beats: int | None = None,
        most_dice: int | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.plan = plan
        self.runs = runs
        self.seed = seed
        self.most_beats = most_beats
        self.most_dice = most_dice
        self.tables = legs_of(plan)[0].tables
        self.say = ruleset.speaking(self.tables)
        self.baseline = Tally()

    def odds(self) -> Survey[Forecast]:
        """Raises `TooLong`. A ruling or a precaution that is too long to sail is only left out."""
        self.baseline = Tally()
        yield from self._tally(self.plan, "plan", self.baseline)
        forecast = report(self.ruleset, self.plan, self.baseline)
        for label, plan in self.rulings():
            try:
                tally = yield from self._tally(plan, label.en, Tally())
            except TooLong:
                continue
            change, error = self._difference(tally, self.ruleset.endings[0], True)
            if change > max(CLEAR * error, WORTH_BLAMING):
                forecast.warnings.append(self.say("odds.blamed", ruling=label, points=round(100 * change, 1)))
        return forecast

    def worths(self) -> Survey[list[Worth]]:
        """Run after `odds`. The best come first, and those too close to tell apart share a rank."""
        worths = []
        for label, plan in variants(self.plan, self.ruleset.precautions, self.say):
            with suppress(TooLong):
                worths.append(self._worth(label, (yield from self._tally(plan, label.en, Tally()))))
        worths.sort(key=lambda worth: -worth.change)
        leader = None
        for place, worth in enumerate(each for each in worths if each.rank):
            if (
                leader is None
                or leader.change - worth.change > CLEAR * hypot(leader.margin, worth.margin) / MARGIN
            ):
                leader, worth.rank = worth, place + 1
            worth.rank = leader.rank
        # Those within the noise go by name, so that their order suggests nothing.
        noise = sorted((worth for worth in worths if not worth.rank), key=lambda worth: worth.label.en)
        return [worth for worth in worths if worth.rank] + noise

    def precautions(self) -> list[tuple[Text, Plans]]:
        return list(variants(self.plan, self.ruleset.precautions, self.say))

    def rulings(self) -> list[tuple[Text, Plans]]:
        return list(variants(self.plan, self.ruleset.blamed_rulings, self.say))

    def _tally(self, plan: Plans, name: str, tally: Tally) -> Survey[Tally]:
        while (
            tally.runs < self.runs
            and (self.most_beats is None or tally.beats < self.most_beats)
            and (self.most_dice is None or tally.dice < self.most_dice)
        ):
            batch = yield Batch(plan, self.runs - tally.runs, f"{self.seed} {name} {tally.runs}")
            if batch.gave_up:
                raise TooLong("This voyage throws too many dice to forecast.")
            tally.add(batch)
        return tally

    def _difference(self, tally: Tally, key: str, is_share: bool) -> tuple[float, float]:
        measure = Tally.share if is_share else Tally.mean
        (old, old_error), (new, new_error) = measure(self.baseline, key), measure(tally, key)
        return new - old, hypot(old_error, new_error)

    def _worth(self, label: Text, tally: Tally) -> Worth:
        ruleset, outlook = self.ruleset, self.ruleset.outlook
        hoped_for, *feared = ruleset.endings
        encounters = [key for key in ruleset.encounters(self.tables) if key not in outlook.harmless]
        gains, costs = list[Effect](), list[Effect]()
        for group, keys in (
            ("ending", feared),
            ("figure", (outlook.time, *outlook.others)),
            ("encounter", encounters),
        ):
            for key in keys:
                change, error = self._difference(tally, key, group == "ending")
                if abs(change) > max(CLEAR * error, 1e-9):
                    effect = Effect(
                        key=key, label=self.say.name(group, key), change=change, is_share=group == "ending"
                    )
                    (costs if change > 0 else gains).append(effect)
        change, error = self._difference(tally, hoped_for, True)
        rank = 1 if abs(change) > CLEAR * error else None
        return Worth(label=label, rank=rank, change=change, margin=MARGIN * error, gains=gains, costs=costs)

"""Sums up a voyage that has ended."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from pydantic import ConfigDict, Field

from ..conditions import Ship, condition_set
from ..events import Ended, Fact, Kept
from ..ruleset import AnyRuleset, Status
from ..text import Phrasebook, Record
from ..tracks import TrackKey
from .event_builder import EventBuilder
from .save import Save
from .upgrades import restored, upgraded


class Summary(Record):
    """What the ruleset has to say at the end. `toll` is what the ship's tracks have gained and lost."""

    # `salvaged` relies on this to turn down a part that is not of its type.
    model_config = ConfigDict(validate_assignment=True)

    status: Status
    toll: list[Fact] = Field(default_factory=list)
    figures: dict[str, int | float] = Field(default_factory=dict)
    seconds: int = 0
    conditions: list[Kept] = Field(default_factory=list)

    @classmethod
    def of(cls, ruleset: AnyRuleset, builder: EventBuilder, save: Save, voyage: Any) -> Self:
        return cls(
            status=ruleset.status(voyage, builder.say),
            toll=builder.toll(save.tracks),
            figures=ruleset.figures(voyage, _levels(save)),
            seconds=ruleset.seconds(voyage),
            conditions=_conditions_left(ruleset, builder, voyage),
        )

    @classmethod
    def salvaged(cls, ruleset: AnyRuleset, builder: EventBuilder, save: Save) -> Self:
        """Whichever parts a failing ruleset can still give, as of the last checkpoint. It never raises."""
        summary = cls(status=save.status)
        with suppress(Exception):
            summary.toll = builder.toll(save.tracks)
        try:
            voyage = restored(ruleset, builder.plan, upgraded(ruleset, save.at))
        except Exception:
            return summary
        with suppress(Exception):
            summary.status = ruleset.status(voyage, builder.say)
        with suppress(Exception):
            summary.figures = ruleset.figures(voyage, _levels(save))
        with suppress(Exception):
            summary.seconds = ruleset.seconds(voyage)
        return summary

    def event(self, say: Phrasebook, save: Save, ending: str) -> Ended:
        return Ended(
            text=say.name("ending", ending),
            ending=ending,
            facts=[*self.status.facts, *self.toll],
            figures=self.figures,
            seconds=self.seconds,
            seed=save.seed,
            draws=save.draws,
        )


def _conditions_left(ruleset: AnyRuleset, builder: EventBuilder, voyage: Any) -> list[Kept]:
    if not isinstance(ship := builder.plan.ship, Ship):
        return []
    was, now = ship.conditions.levels(), ruleset.conditions_after(voyage)
    return [condition_set(builder.say, name, was[name], now[name]) for name in now if now[name] != was[name]]


def _levels(save: Save) -> dict[str, int]:
    return {str(key): level for key, level in save.tracks.items()}


def restate(
    ending: Ended, ruleset: AnyRuleset, builder: EventBuilder, save: Save, before: Mapping[TrackKey, int]
) -> None:
    """Bring an ending up to date with tracks that have moved since, from the levels in `before`."""
    ending.facts = [*(fact for fact in ending.facts if not is_toll(fact)), *builder.toll(save.tracks)]
    # The voyage is saved only as its last beat began, so the figures are moved rather than made afresh.
    # A ruleset that cannot give them must not stand in the way of an undo.
    with suppress(Exception):
        voyage, levels = restored(ruleset, builder.plan, upgraded(ruleset, save.at)), _levels(save)
        old = ruleset.figures(voyage, levels | {str(key): level for key, level in before.items()})
        new = ruleset.figures(voyage, levels)
        ending.figures = {
            name: figure + (new.get(name, 0) - old.get(name, 0)) for name, figure in ending.figures.items()
        }


def is_toll(fact: Fact) -> bool:
    return fact.value.key == "common.line.toll"
